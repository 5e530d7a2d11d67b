import { createHash } from 'node:crypto';
import type { Case } from '#core/model/dataset';
import { batchesOf } from '#core/model/lists/sequence';
import type { SuiteDataset } from '#core/report/suite-dataset';
import { linesToHash, outputPlaces } from '#core/suite/case-identity';

/** Few enough that their text is short-lived, however long the cells. */
const hashedAtOnce = 100;

/** Reading a large file's cases is dear, so the first whole pass also makes a report's snapshot. */
export class CaseReader implements Iterable<Case> {
  /** How many cases the first pass has given so far. */
  private reached = 0;
  private hash?: string;

  constructor(
    private readonly dataset: SuiteDataset,
    private isHashing: boolean,
  ) {}

  *[Symbol.iterator](): Generator<Case> {
    const { columns, cases, settings } = this.dataset;
    const hash = this.isHashing && this.hash === undefined ? createHash('sha256') : undefined;
    const places = outputPlaces(settings);
    let given = 0;
    for (const batch of batchesOf(cases, hashedAtOnce)) {
      hash?.update([...linesToHash({ columns, cases: batch }, ...places)].join(''));
      this.reached = Math.max(this.reached, (given += batch.length));
      yield* batch;
    }
    this.hash ??= hash?.digest('hex');
  }

  /** From 0 to 1: how far any pass has come. */
  get share(): number {
    return this.reached / this.dataset.cases.length;
  }

  get snapshot(): string {
    this.isHashing = true;
    if (this.hash === undefined) for (const pass = this[Symbol.iterator](); !pass.next().done;);
    return this.hash as string;
  }
}
