import { count, emptyTally, type Tally } from '#core/grading/tally';
import type {
  Case,
  CaseId,
  Output,
  Attempt,
  CriterionId,
  DatasetContent,
} from '#core/model/dataset';
import { filtered, mapped, type List } from '#core/model/lists/list';
import type { Verdict } from '#core/model/verdict';
import { isFlaky, passK } from './repeats';

export const splits = ['dev', 'holdout'] as const;
export type Split = (typeof splits)[number];

export function splitOf({ holdout }: Pick<Case, 'holdout'>): Split {
  return holdout ? 'holdout' : 'dev';
}

export interface CaseResult {
  readonly id: CaseId;
  readonly output: string;
  /** All that is known of the output: its error, model, latency and so on. */
  readonly made?: Output;
  /** Unset in a report that does not say. */
  readonly split?: Split;
  readonly mustPass?: boolean;
  /** One for each criterion, in the suite's order. */
  readonly verdicts: readonly Verdict[];
  /** In a run with repeats, each of them. The output and the verdicts above settle them. */
  readonly repeats?: readonly Attempt[];
}

/** Of a verdict, what the gate and the figures need. Only `noOutput` is sure to keep its reason. */
export type Grade = Pick<Verdict, 'status' | 'score'> & { readonly reason?: string };

/** Of a case's result, likewise. */
export interface Graded extends Pick<CaseResult, 'id' | 'split' | 'mustPass'> {
  readonly verdicts: readonly Grade[];
  readonly repeats?: readonly { readonly verdicts: readonly Grade[] }[];
}

/** A run's results: an array, or a list that is kept in a file and offers ways around reading it. */
export interface Results extends List<CaseResult> {
  readonly grades?: List<Graded>;
  /** No output has a latency, so there is no usage to add up. */
  readonly isUntimed?: boolean;
  /** The cases as a report has them, some lines at a time. */
  written?(): Iterable<string>;
}

export function gradesOf(results: Results): List<Graded> {
  return results.grades ?? results;
}

export interface ResultStore {
  push(result: CaseResult): void;
  readonly results: Results;
}

export function storeInMemory(): ResultStore {
  const results: CaseResult[] = [];
  return { results, push: (result) => void results.push(result) };
}

/** A further variant's results, on the same cases and criteria as the main one's. */
export interface VariantResults {
  readonly name: string;
  readonly cases: Results;
}

export const noOutput: Verdict = { status: 'skip', reason: 'The case has no output' };

/** By value, since it may have been read from a file. */
export function isNoOutput({ status, reason }: Grade): boolean {
  return status === noOutput.status && reason === noOutput.reason;
}

/** `verdicts` has one for each criterion. A sheet's case holds what the run made of it itself. */
export function resultOf(
  testCase: Case,
  verdicts: readonly Verdict[],
  { output, repeats }: Pick<Case, 'output' | 'repeats'> = testCase,
): CaseResult {
  const { id, mustPass } = testCase;
  const split = splitOf(testCase);
  return { id, output: output?.text ?? '', made: output, split, mustPass, verdicts, repeats };
}

/** A run with no repeats is its own only one. */
export function attemptsOf({ made, verdicts, repeats }: CaseResult): readonly Attempt[] {
  return repeats ?? [{ output: made, verdicts }];
}

interface Reliability {
  /** Unset if the criterion graded nothing. */
  readonly passK?: readonly number[];
  readonly flaky: List<CaseId>;
}

/** A criterion's status in each repeat. */
export function statusesOf(
  result: Graded,
  criterionIndex: number,
): (Grade['status'] | undefined)[] {
  return (result.repeats ?? [result]).map(({ verdicts }) => verdicts[criterionIndex]?.status);
}

export function reliabilityOf(
  results: List<Graded>,
  criterionIndex: number,
  repeat: number,
): Reliability {
  const passes: number[] = [];
  const flaky = filtered(results, (result) => {
    const statuses = statusesOf(result, criterionIndex);
    if (result.verdicts[criterionIndex]?.score !== undefined)
      passes.push(statuses.filter((status) => status === 'pass').length);
    return isFlaky(statuses);
  });
  return { passK: passK(passes, repeat), flaky: mapped(flaky, ({ id }) => id) };
}

export function tallyOf(results: Iterable<Graded>, criterionIndex: number): Tally {
  const tally = emptyTally();
  for (const { verdicts } of results) count(tally, verdicts[criterionIndex] as Grade);
  return tally;
}

/** Of each of so many criteria, in one pass. */
export function talliesOf(results: Iterable<Graded>, criteria: number): Tally[] {
  const tallies = Array.from({ length: criteria }, emptyTally);
  for (const { verdicts } of results) {
    for (let index = 0; index < criteria; index++)
      count(tallies[index] as Tally, verdicts[index] as Grade);
  }
  return tallies;
}

export function hasStatus({ verdicts }: Graded, status: Verdict['status']): boolean {
  return verdicts.some((verdict) => verdict.status === status);
}

/** Cases with any pass or fail: those with no fail, and the rest. */
export function countCases(results: Iterable<Graded>): { pass: number; fail: number } {
  const counts = { pass: 0, fail: 0 };
  for (const result of results) {
    if (hasStatus(result, 'fail')) counts.fail++;
    else if (hasStatus(result, 'pass')) counts.pass++;
  }
  return counts;
}

/** A dataset with its verdicts, as a sheet or a stored run has them. */
export interface GradedDataset {
  readonly dataset: DatasetContent;
  readonly verdictOf: (criterion: CriterionId, testCase: CaseId) => Verdict | undefined;
}

export function resultsIn({ dataset, verdictOf }: GradedDataset): CaseResult[] {
  const verdictsOf = (each: Case): Verdict[] =>
    dataset.criteria.map(({ id }) => verdictOf(id, each.id) ?? noOutput);
  return dataset.cases.map((each) => resultOf(each, verdictsOf(each)));
}
