import type { Case } from './dataset';

/** How many cases have each label. Counting again asks only about those that have changed or moved. */
export class CaseCounts<Label> {
  private readonly cases: (Case | undefined)[] = [];
  private readonly labels: (readonly Label[])[] = [];
  private readonly counts = new Map<Label, number>();

  constructor(private readonly labelsOf: (testCase: Case) => readonly Label[]) {}

  of(label: Label): number {
    return this.counts.get(label) ?? 0;
  }

  /** It yields after each case that it asks about, and may be dropped there. */
  *counting(cases: readonly Case[]): Generator<undefined> {
    for (let at = 0; at < cases.length || at < this.cases.length; at++) {
      const testCase = cases[at];
      if (testCase === this.cases[at]) continue;
      this.add(this.labels[at], -1);
      this.add((this.labels[at] = testCase ? this.labelsOf(testCase) : []), 1);
      this.cases[at] = testCase;
      yield;
    }
  }

  count(cases: readonly Case[]): void {
    Array.from(this.counting(cases));
  }

  private add(labels: readonly Label[] = [], step: number): void {
    for (const label of labels) this.counts.set(label, this.of(label) + step);
  }
}
