import { broken } from '#core/grading/grader';
import type { Case, CaseId, Output } from '#core/model/dataset';
import type { Verdict } from '#core/model/verdict';
import type { Sink } from './engine';
import type { Grading } from './ask';
import { needsOutput, type Produced, type Source } from './produce';
import { settle } from './repeats';
import {
  noOutput,
  resultOf,
  attemptsOf,
  storeInMemory,
  type CaseResult,
  type Results,
  type ResultStore,
} from './results';

export interface CollectedWork extends Grading {
  readonly index: number;
  /** For each of its cases, the list that the verdict goes into. */
  readonly lists: readonly Verdict[][];
}

const notMade: Output = { text: '', error: 'The run stopped before this case.' };
const notGraded = broken('The run stopped before this was graded.');

/** Whether a stopped run left any of it undone. */
export function isUnreached(result: CaseResult): boolean {
  return attemptsOf(result).some(({ verdicts }) =>
    verdicts.some(({ status, reason }) => status === 'error' && reason === notGraded.reason),
  );
}

/** The sink of a run that ends in a report. What a stopped run did not reach is an error. */
export class Collector implements Sink<CollectedWork> {
  private readonly repeats: ResultStore[] = [];
  /** The batch whose verdicts are coming in. */
  private open: readonly CaseResult[] = [];
  private readonly made = new Map<CaseId, Output>();

  constructor(
    private readonly criteria: readonly Omit<Grading, 'cases'>[],
    private readonly source: Source,
    private readonly newStore: () => ResultStore = storeInMemory,
  ) {}

  beginRepeat(): void {
    this.endBatch();
    this.repeats.push(this.newStore());
  }

  output({ id }: Case, { output }: Produced): void {
    this.made.set(id, output);
  }

  toGrade(batch: readonly Case[]): CollectedWork[] {
    this.endBatch();
    const results = (this.open = batch.map((each) => this.resultFor(each)));
    const isMade = (_: unknown, at: number): boolean => (results[at]?.made ?? notMade) !== notMade;
    const cases = batch.filter(isMade);
    const lists = results.filter(isMade).map(({ verdicts }) => verdicts as Verdict[]);
    return this.criteria.map((criterion, index) => ({ ...criterion, cases, index, lists }));
  }

  verdicts({ index, lists }: CollectedWork, start: number, verdicts: readonly Verdict[]): void {
    verdicts.forEach((verdict, at) => ((lists[start + at] as Verdict[])[index] = verdict));
  }

  /** A stopped run tells of no batch's end, so whatever comes next also calls this. */
  endBatch(): void {
    for (const result of this.open) this.repeats.at(-1)?.push(result);
    this.open = [];
  }

  /** Give it the cases that were to be run. It reads them only if a repeat left some out. */
  results(cases: Iterable<Case>, repeat = 1, isWhole = false): Results {
    this.endBatch();
    const repeats = Array.from({ length: repeat }, (_, at) => this.repeats[at] ?? this.newStore());
    this.repeats.length = 0;
    let place = 0;
    for (const testCase of isWhole ? [] : cases) {
      for (const each of repeats)
        if (each.results.length === place) each.push(this.resultFor(testCase));
      place++;
    }
    const { results: first } = repeats[0] as ResultStore;
    if (repeat === 1) return first;
    const settled = this.newStore();
    for (let at = 0; at < first.length; at++) {
      const each = repeats.map(({ results }) => results.at(at) as CaseResult);
      const attempts = each.flatMap(attemptsOf);
      const { output: made, verdicts } = settle(attempts);
      const result = each[0] as CaseResult;
      settled.push({ ...result, output: made?.text ?? '', made, verdicts, repeats: attempts });
    }
    return settled.results;
  }

  /** An output that was made goes into one result only. */
  private resultFor(testCase: Case): CaseResult {
    const made = this.made.get(testCase.id);
    if (made) this.made.delete(testCase.id);
    const output = made ?? (needsOutput(this.source, testCase) ? notMade : testCase.output);
    const verdicts = this.criteria.map(() => (output ? notGraded : noOutput));
    return resultOf(testCase, verdicts, { output });
  }
}
