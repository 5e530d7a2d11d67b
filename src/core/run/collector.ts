import { broken } from '#core/grading/grader';
import type { Case, CaseId, Output } from '#core/model/dataset';
import type { Verdict } from '#core/model/verdict';
import type { Sink } from './engine';
import type { Grading } from './ask';
import { needsOutput, type Produced, type Source } from './produce';
import { settle } from './repeats';
import { noOutput, resultOf, attemptsOf, type CaseResult } from './results';

export interface CollectedWork extends Grading {
  readonly index: number;
  /** For each of its cases, the list that the verdict goes into. */
  readonly lists: readonly Verdict[][];
}

const notMade: Output = { text: '', error: 'The run stopped before this case.' };
const notGraded = broken('The run stopped before this was graded.');

/** Whether a stopped run left any of it undone. */
export function isUnreached(result: CaseResult): boolean {
  return attemptsOf(result).some(({ verdicts }) => verdicts.includes(notGraded));
}

/** The sink of a run that ends in a report. What a stopped run did not reach is an error. */
export class Collector implements Sink<CollectedWork> {
  private readonly repeats: CaseResult[][] = [];
  private readonly made = new Map<CaseId, Output>();

  constructor(
    private readonly criteria: readonly Omit<Grading, 'cases'>[],
    private readonly source: Source,
  ) {}

  beginRepeat(): void {
    this.repeats.push([]);
  }

  output({ id }: Case, { output }: Produced): void {
    this.made.set(id, output);
  }

  toGrade(batch: readonly Case[]): CollectedWork[] {
    const results = batch.map((each) => this.resultFor(each));
    this.repeats.at(-1)?.push(...results);
    const isMade = (_: unknown, at: number): boolean => (results[at]?.made ?? notMade) !== notMade;
    const cases = batch.filter(isMade);
    const lists = results.filter(isMade).map(({ verdicts }) => verdicts as Verdict[]);
    return this.criteria.map((criterion, index) => ({ ...criterion, cases, index, lists }));
  }

  verdicts({ index, lists }: CollectedWork, start: number, verdicts: readonly Verdict[]): void {
    verdicts.forEach((verdict, at) => ((lists[start + at] as Verdict[])[index] = verdict));
  }

  /** Give it the cases that were to be run. It reads them only if a repeat left some out. */
  results(cases: Iterable<Case>, repeat = 1, isWhole = false): CaseResult[] {
    const repeats = Array.from({ length: repeat }, (_, at) => this.repeats[at] ?? []);
    let place = 0;
    for (const testCase of isWhole ? [] : cases) {
      for (const each of repeats) if (each.length === place) each.push(this.resultFor(testCase));
      place++;
    }
    const [first = []] = repeats;
    if (repeat === 1) return first;
    return first.map((result, place) => {
      const attempts = repeats.flatMap((each) => attemptsOf(each[place] as CaseResult));
      const { output, verdicts } = settle(attempts);
      return { ...result, output: output?.text ?? '', made: output, verdicts, repeats: attempts };
    });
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
