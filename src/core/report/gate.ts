import type { CriterionConfig } from '#core/grading/criterion';
import { isOwnRival, type Contest } from '#core/grading/rival';
import { meanScore, passRate, type Tally } from '#core/grading/tally';
import type { GateRules } from '#core/model/dataset';
import { FirstFew } from '#core/model/lists/first-few';
import { mapped, type List } from '#core/model/lists/list';
import { counted, formatCount } from '#core/model/wording';
import { countCases, hasStatus, talliesOf, type Grade, type Graded } from '#core/run/results';
import type { BaselineComparison } from './baseline';
import type { GateDecision } from './report';

interface Gate {
  readonly criteria: readonly CriterionConfig[];
  readonly gate?: GateRules;
  /** The variants, as the output that is judged sees them. */
  readonly settings?: Contest;
}

/** Above the rounding error of a sum of scores, and far below one case in the largest dataset. */
const tolerance = 1e-10;

const baselineRules = ['maxDrop', 'maxScoreDrop', 'maxBroken'] as const;

const drops = [
  { rule: 'maxDrop', what: 'pass rate', figureOf: passRate },
  { rule: 'maxScoreDrop', what: 'mean score', figureOf: meanScore },
] as const;

function hasRule({ minPassRate, minMeanScore }: CriterionConfig): boolean {
  return minPassRate !== undefined || minMeanScore !== undefined;
}

export function decideGate(
  { criteria, gate = {}, settings }: Gate,
  graded: List<Graded>,
  comparison?: BaselineComparison,
): GateDecision {
  const results = asCounted(graded, gate);
  const tallied = withTallies(criteria, results);
  const hasCriterionRule = criteria.some(hasRule);
  // One that compares the variants with the output skips it. The gate must still judge something.
  const judged = tallied.filter((each) => hasRule(each) || !isOwnRival(each, settings));
  const blocks = [
    ...(judged.length > 0 ? judged : tallied).flatMap(whyUntrusted),
    ...(comparison?.blocks ?? []),
  ];
  const failures = [
    ...mustPassFailures(results),
    ...(comparison
      ? baselineFailures(gate, tallied, comparison, asCounted(comparison.earlier, gate))
      : []),
    ...(gate.minPassRate === undefined && !hasCriterionRule && !comparison
      ? anyFailures(results)
      : belowPassRate('', countCases(results), gate.minPassRate)),
    ...tallied.flatMap(({ name, tally, minPassRate, minMeanScore }) => [
      ...belowPassRate(`${name}: `, tally, minPassRate),
      ...belowMeanScore(name, tally, minMeanScore),
    ]),
  ];
  const leftOut = baselineRules
    .filter((rule) => gate[rule] !== undefined)
    .map((rule) => `gate.${rule} is left out: there is no baseline to compare with.`);
  return decision(blocks, failures, comparison?.notices ?? leftOut);
}

/** A shard answers only for what holds whatever the other shards find. */
export function decideShard({ criteria, gate = {} }: Gate, graded: List<Graded>): GateDecision {
  const results = asCounted(graded, gate);
  const blocks = withTallies(criteria, results)
    .filter(({ tally }) => tally.error > 0)
    .flatMap(whyUntrusted);
  return decision(blocks, mustPassFailures(results), [
    'A shard applies no threshold. Join the shards’ reports with goldsheet gate to apply them.',
  ]);
}

function withTallies(
  criteria: readonly CriterionConfig[],
  results: List<Graded>,
): (CriterionConfig & { tally: Tally })[] {
  const tallies = talliesOf(results, criteria.length);
  return criteria.map((each, index) => ({ ...each, tally: tallies[index] as Tally }));
}

function decision(blocks: string[], failures: string[], notices: readonly string[]): GateDecision {
  const outcome = blocks.length > 0 ? 'blocked' : failures.length > 0 ? 'failed' : 'passed';
  return { outcome, reasons: [...blocks, ...failures], notices };
}

function asCounted(results: List<Graded>, { errors }: GateRules): List<Graded> {
  return errors === 'fail' ? mapped(results, withErrorsAsFailures) : results;
}

function withErrorsAsFailures(result: Graded): Graded {
  if (!hasStatus(result, 'error')) return result;
  const asFailure = (verdict: Grade): Grade =>
    verdict.status === 'error' ? { ...verdict, status: 'fail', score: 0 } : verdict;
  return { ...result, verdicts: result.verdicts.map(asFailure) };
}

function whyUntrusted({ name, tally }: { name: string; tally: Tally }): string[] {
  if (tally.error > 0) return [`${name}: ${counted(tally.error, 'case')} could not be graded.`];
  if (tally.pass + tally.fail > 0) return [];
  return [`${name} graded nothing: ${counted(tally.skip, 'case')} skipped.`];
}

function mustPassFailures(results: List<Graded>): string[] {
  const ids = new FirstFew();
  for (const each of results) if (each.mustPass && hasStatus(each, 'fail')) ids.add(each.id);
  return ids.count > 0 ? [`${counted(ids.count, 'must-pass case')} failed: ${ids.listed}.`] : [];
}

function anyFailures(results: List<Graded>): string[] {
  const { fail } = countCases(results);
  if (fail === 0) return [];
  return [`${counted(fail, 'case')} failed, and with no threshold set every case must pass.`];
}

function belowPassRate(
  prefix: string,
  counts: Pick<Tally, 'pass' | 'fail'>,
  minimum: number | undefined,
): string[] {
  const rate = passRate(counts);
  if (rate === undefined || minimum === undefined || rate >= minimum - tolerance) return [];
  // 0.57 * 100 is 56.99999999999999.
  const limit = Number((minimum * 100).toPrecision(12));
  const passed = `${formatCount(counts.pass)} of ${counted(counts.pass + counts.fail, 'case')}`;
  return [
    `${prefix}${passed} passed (${formatPast(rate * 100, limit, 1)}%), below the minimum of ${limit}%.`,
  ];
}

function belowMeanScore(name: string, tally: Tally, minimum: number | undefined): string[] {
  const mean = meanScore(tally);
  if (mean === undefined || minimum === undefined || mean >= minimum - tolerance) return [];
  return [
    `${name}: the mean score is ${formatPast(mean, minimum)}, below the minimum of ${minimum}.`,
  ];
}

function tooManyBroken({ broken, missing }: BaselineComparison, limit?: number): string[] {
  if (limit === undefined || broken.size <= limit) return [];
  const gone = missing.length > 0 ? ` (${formatCount(missing.length)} missing)` : '';
  return [
    `${counted(broken.size, 'case')} broke since the baseline${gone}, above the maximum of ${formatCount(limit)}: ${new FirstFew(broken).listed}.`,
  ];
}

/** `earlier` is the comparison's cases, with errors counted as they are in `criteria`. */
function baselineFailures(
  gate: GateRules,
  criteria: readonly { readonly name: string; readonly tally: Tally }[],
  comparison: BaselineComparison,
  earlier: List<Graded>,
): string[] {
  const hasLimit = baselineRules.some((rule) => gate[rule] !== undefined);
  const earlierTallies = talliesOf(earlier, earlier.at(0)?.verdicts.length ?? 0);
  const fallen = criteria.flatMap(({ name, tally }, index) => {
    const partner = comparison.partners[index];
    const earlierTally = partner?.isSame && earlierTallies[partner.index];
    if (!earlierTally) return [];
    return drops.flatMap(({ rule, what, figureOf }) => {
      const [before, after, limit] = [figureOf(earlierTally), figureOf(tally), gate[rule]];
      if (before === undefined || after === undefined || limit === undefined) return [];
      if (before - after <= limit + tolerance) return [];
      return `${name}: the ${what} fell by ${formatPast(before - after, limit)}, from ${before.toFixed(3)} to ${after.toFixed(3)}, above the maximum of ${limit}.`;
    });
  });
  return [...tooManyBroken(comparison, hasLimit ? gate.maxBroken : 0), ...fallen];
}

/** A figure past a limit, with as many decimals as it takes to read as on its side of it. */
function formatPast(figure: number, limit: number, decimals = 3): string {
  const side = Math.sign(figure - limit);
  while (Math.sign(Number(figure.toFixed(decimals)) - limit) !== side && decimals < 12) decimals++;
  return figure.toFixed(decimals);
}
