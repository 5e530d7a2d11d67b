import { formatRate } from '#core/evals/figures';
import type { CriterionSummary, Report } from '#core/evals/report';
import { countCases, hasStatus, type CaseResult } from '#core/evals/results';
import { passRate } from '#core/grading/tally';
import type { Usage } from '#core/prompt/usage';
import { counted, formatCount } from '#core/wording';
import { oneLine } from './terminal';

const casesListed = 50;
const outcomes = { passed: 'Gate passed.', failed: 'Gate failed.', blocked: 'Gate blocked.' };

/** The failures come first, so that the figures and the decision end the log. */
export function summaryOf(report: Report, describeCase: (index: number) => string): string {
  const { name, split, cases, criteria, gate, usage } = report;
  const title = `${name === undefined ? '' : `${oneLine(name)}: `}${counted(cases.length, 'case')}`;
  const paragraphs = [
    [`${title}${split ? ` (${split})` : ''}, ${counted(criteria.length, 'criterion', 'criteria')}`],
    ...failureParagraphs(report, describeCase),
    criteriaTable(criteria),
    [...usageLine('Outputs', usage?.outputs), ...usageLine('Judges', usage?.judges)],
    [
      ...overallLine(cases),
      outcomes[gate.outcome],
      ...gate.reasons.map((reason) => `  ${oneLine(reason, 500)}`),
    ],
  ];
  return `${paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
}

function failureParagraphs(
  { cases, criteria }: Report,
  describeCase: (index: number) => string,
): string[][] {
  // The list is cut short, so what most needs mending leads it.
  const urgency = (result: CaseResult): number =>
    hasStatus(result, 'error') ? 0 : result.mustPass ? 1 : 2;
  const failing = [...cases.entries()]
    .filter(([, result]) => hasStatus(result, 'fail') || hasStatus(result, 'error'))
    .sort(([, a], [, b]) => urgency(a) - urgency(b));
  const paragraphs = failing
    .slice(0, casesListed)
    .map(([index, { id, mustPass, verdicts }]) => [
      `Case ${oneLine(id)}${mustPass ? ' (must pass)' : ''}  ${oneLine(describeCase(index))}`.trimEnd(),
      ...verdicts.flatMap(({ status, reason }, position) =>
        status === 'fail' || status === 'error'
          ? `  ${status.toUpperCase()} ${oneLine(criteria[position]?.name ?? '')}: ${oneLine(reason, 300)}`
          : [],
      ),
    ]);
  const unlisted = failing.length - paragraphs.length;
  if (unlisted === 0) return paragraphs;
  return [
    ...paragraphs,
    [`…and ${formatCount(unlisted)} more. --report FILE holds every verdict.`],
  ];
}

function criteriaTable(criteria: readonly CriterionSummary[]): string[] {
  const header = [
    'Criterion',
    'Pass',
    'Fail',
    'Error',
    'Skip',
    'Mean',
    '95% interval',
    'Pass rate',
  ];
  const rows = criteria.map((each) => [
    oneLine(each.name),
    ...[each.pass, each.fail, each.error, each.skip].map(formatCount),
    each.meanScore?.toFixed(3) ?? '-',
    each.interval?.map(formatRate).join(' to ') ?? '-',
    each.passRate === null ? '-' : rateText(each.passRate, each.incomplete),
  ]);
  const table = [header, ...rows];
  const widths = header.map((_, column) =>
    Math.max(...table.map((row) => row[column]?.length ?? 0)),
  );
  const padded = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[0] ?? 0) : cell.padStart(widths[column] ?? 0);
  return table.map((row) => row.map(padded).join('  '));
}

function usageLine(label: string, usage: Usage | undefined): string[] {
  if (!usage) return [];
  const { measured, medianLatencyMs = 0, inputTokens, outputTokens, cost } = usage;
  const parts = [
    counted(measured, 'reply', 'replies'),
    `median ${formatCount(Math.round(medianLatencyMs))} ms`,
    inputTokens + outputTokens > 0 &&
      `${counted(inputTokens, 'token')} in, ${formatCount(outputTokens)} out`,
    cost !== undefined && `cost ${cost.toLocaleString('en-US', { maximumSignificantDigits: 4 })}`,
  ];
  return [`${label}: ${parts.filter(Boolean).join(', ')}`];
}

function overallLine(cases: readonly CaseResult[]): string[] {
  const counts = countCases(cases);
  const rate = passRate(counts);
  if (rate === undefined) return [];
  const graded = counted(counts.pass + counts.fail, 'graded case');
  const isIncomplete = cases.some((result) => hasStatus(result, 'error'));
  return [`${formatCount(counts.pass)} of ${graded} passed: ${rateText(rate, isIncomplete)}`];
}

function rateText(rate: number, isIncomplete = false): string {
  return `${formatRate(rate)}${isIncomplete ? ' (incomplete)' : ''}`;
}
