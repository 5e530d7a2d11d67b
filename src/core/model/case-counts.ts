import type { Case } from './dataset';

/** How many cases have each label. Counting again asks only about those that have changed or moved. */
export class CaseCounts<Label> {
  private readonly cases: (Case | undefined)[] = [];
  private readonly labels: (readonly Label[])[] = [];
  private readonly counts = new Map<Label, number>();
  /** The list that the counts are of, if it was counted in one go. */
  private counted: readonly Case[] | undefined;

  constructor(private readonly labelsOf: (testCase: Case) => readonly Label[]) {}

  of(label: Label): number {
    return this.counts.get(label) ?? 0;
  }

  /** It yields after each case that it asks about, and may be dropped there. */
  *counting(cases: readonly Case[]): Generator<undefined> {
    for (let at = 0; (at = this.countNext(cases, at));) yield;
  }

  count(cases: readonly Case[]): void {
    for (let at = 0; (at = this.countNext(cases, at)););
    this.counted = cases;
  }

  /** Counts the next case that has changed, and returns the place after it, or 0 if none has. */
  private countNext(cases: readonly Case[], from: number): number {
    if (cases === this.counted) return 0;
    const known = this.cases;
    for (let at = from; at < cases.length || at < known.length; at++) {
      const testCase = cases[at];
      // In V8, `===` reads each object from memory, which makes this loop ten times as slow.
      if (Object.is(testCase, known[at])) continue;
      this.add(this.labels[at], -1);
      this.add((this.labels[at] = testCase ? this.labelsOf(testCase) : []), 1);
      known[at] = testCase;
      this.counted = undefined;
      return at + 1;
    }
    return 0;
  }

  private add(labels: readonly Label[] = [], step: number): void {
    for (const label of labels) this.counts.set(label, this.of(label) + step);
  }
}
