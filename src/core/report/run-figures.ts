import { passRate } from '#core/grading/tally';
import { counted, formatCount } from '#core/model/wording';
import { describeFlaws, type Usage } from '#core/prompt/usage';
import { shownKs } from '#core/run/repeats';
import { countCases, gradesOf } from '#core/run/results';
import type { Change, CriterionSummary, Report } from './report';

// The words and figures that the log and the Markdown share. None of them is users' text.

export function outcomeLine({ gate, shard }: Report): string {
  if (!shard || shard.count === 1) return `Gate ${gate.outcome}.`;
  const outcome = gate.outcome === 'passed' ? 'graded' : gate.outcome;
  return `Shard ${shard.index}/${shard.count} ${outcome}.`;
}

export function sizeLine({ cases, criteria, split, only, repeat = 1 }: Report): string {
  const repeats = repeat > 1 ? `, ${repeat} repeats` : '';
  return `${counted(cases.length, 'case')}${split ? ` (${split})` : ''}, ${counted(criteria.length, 'criterion', 'criteria')}${repeats}${only ? ' (a part of the suite)' : ''}`;
}

/** The header, then a row for each criterion. */
export function criteriaRows(
  criteria: readonly CriterionSummary[],
  nameAsText: (name: string) => string,
): string[][] {
  const isCompared = criteria.some(({ baseline }) => baseline);
  const counts = ['Pass', 'Fail', 'Error', 'Skip'];
  const changes = isCompared ? ['Fixed', 'Broken', 'p'] : [];
  const rows = criteria.map(({ baseline, ...each }) => [
    nameAsText(each.name),
    ...[each.pass, each.fail, each.error, each.skip].map(formatCount),
    each.meanScore?.toFixed(3) ?? '-',
    each.interval?.map(formatRate).join(' to ') ?? '-',
    rateText(each.passRate, each.incomplete),
    ...(isCompared ? changeCells(baseline) : []),
  ]);
  return [['Criterion', ...counts, 'Mean', '95% interval', 'Pass rate', ...changes], ...rows];
}

/** The header, then a row for each criterion. No rows for a run without repeats. */
export function reliabilityRows(
  { criteria, repeat = 1 }: Report,
  nameAsText: (name: string) => string,
): string[][] {
  if (repeat === 1) return [];
  const ks = shownKs(repeat);
  const rows = criteria.map(({ name, passK, flaky }) => [
    nameAsText(name),
    ...ks.map((k) => (passK ? formatRate(passK[k - 1] as number) : '-')),
    formatCount(flaky?.length ?? 0),
  ]);
  return [['Criterion', ...ks.map((k) => `pass^${k}`), 'Flaky'], ...rows];
}

export function usageLines({ usage }: Report): string[] {
  return [...usageLine('Outputs', usage?.outputs), ...usageLine('Judges', usage?.judges)];
}

function usageLine(label: string, usage: Usage | undefined): string[] {
  if (!usage) return [];
  const { measured, medianLatencyMs = 0, inputTokens, outputTokens, cost } = usage;
  const parts = [
    counted(measured, 'reply', 'replies'),
    ...describeFlaws(usage),
    `median ${formatCount(Math.round(medianLatencyMs))} ms`,
    inputTokens + outputTokens > 0 &&
      `${counted(inputTokens, 'token')} in, ${formatCount(outputTokens)} out`,
    cost !== undefined && `cost ${costText(cost)}`,
  ];
  return [`${label}: ${parts.filter(Boolean).join(', ')}`];
}

export function overallLine({ cases, criteria }: Report): string[] {
  const counts = countCases(gradesOf(cases));
  const rate = passRate(counts);
  if (rate === undefined) return [];
  const graded = counted(counts.pass + counts.fail, 'graded case');
  const isIncomplete = criteria.some(({ incomplete }) => incomplete);
  return [`${formatCount(counts.pass)} of ${graded} passed: ${rateText(rate, isIncomplete)}`];
}

export function unlistedLine(count: number): string[] {
  return count > 0 ? [`…and ${formatCount(count)} more. --report FILE holds every verdict.`] : [];
}

export function rateText(rate: number | null, isIncomplete = false): string {
  return rate === null ? '-' : `${formatRate(rate)}${isIncomplete ? ' (incomplete)' : ''}`;
}

export function costText(cost: number): string {
  return cost.toLocaleString('en-US', { maximumSignificantDigits: 4 });
}

/** Fixed, broken and p. */
export function changeCells(change: Change | undefined): string[] {
  if (!change) return ['-', '-', '-'];
  return [formatCount(change.fixed), formatCount(change.broken), pText(change.pValue)];
}

function pText(pValue: number): string {
  return pValue < 0.0001 ? '< 0.0001' : pValue.toFixed(4);
}

/** To one decimal, and 0% or 100% only when it is exactly that. */
export function formatRate(share: number): string {
  const percent = share > 0 && share < 1 ? Math.min(99.9, Math.max(0.1, share * 100)) : share * 100;
  return `${percent.toFixed(1)}%`;
}
