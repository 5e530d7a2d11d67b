import { keptAfterDeletionMs } from '#core/evals/model';
import { VerdictBook } from '#core/grading/verdicts/verdict-book';
import type { Draft } from '#core/model/draft';
import { splitKey } from '#core/model/variants';
import type { VerdictBatch } from '#core/model/verdict';
import { cellsOf } from './cells';
import type { Receipt, StoredBatch } from './store';

const namesOf = (batch: VerdictBatch): string[] =>
  cellsOf(batch).map((cell) => `${batch.criterionKey} ${cell}`);

export function gradesEveryOutput(
  batches: readonly VerdictBatch[],
  criterionKey: string,
  draft: Draft,
): boolean {
  const graded = new Set(batches.flatMap(({ caseIds }) => caseIds));
  const { cases } = draft.of(splitKey(criterionKey).variant);
  return cases.every(({ id, output }) => !output || graded.has(id));
}

/**
 * The receipts that change when entries are checked against the dataset. One with no verdict on show
 * or in a judge's archive is dropped a day after that was first seen, as a teammate may yet undo.
 */
export function ageReceipts(
  receipts: readonly Receipt[],
  stored: readonly StoredBatch[],
  draft: Draft,
  now: number,
): Receipt[] {
  const book = new VerdictBook(draft);
  for (const { batch } of stored) book.add(batch);
  const wanted = new Set(book.asBatches().flatMap(namesOf));
  const ofUse = new Set<number>();
  for (const { key, batch } of stored)
    if (namesOf(batch).some((name) => wanted.has(name))) ofUse.add(key);
  return receipts.flatMap(({ staleSince, ...receipt }) => {
    if (receipt.keys.some((key) => ofUse.has(key))) return staleSince === undefined ? [] : receipt;
    if (staleSince === undefined) return { ...receipt, staleSince: now };
    return now - staleSince > keptAfterDeletionMs ? { ...receipt, isDropped: true } : [];
  });
}
