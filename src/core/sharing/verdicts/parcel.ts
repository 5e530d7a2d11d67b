import { z } from 'zod';
import { verdictSchema } from '#core/backup/schemas';
import type { Verdict, VerdictBatch } from '#core/model/verdict';
import { textOf } from './cells';
import type { StoredBatch } from './store';

const parcelSize = 20_000;
const parcelCharacters = 4_000_000;
const batchSize = 2000;

/** The content of one entry of the log: verdicts under one key, each distinct one once. */
export const parcelSchema = z
  .object({
    criterionKey: z.string(),
    model: z.string().optional(),
    caseIds: z.array(z.string()),
    fingerprints: z.array(z.number()),
    distinct: z.array(verdictSchema.extend({ repeat: z.int().optional() })),
    picks: z.array(z.int().min(0)),
  })
  .refine(
    ({ caseIds, fingerprints, distinct, picks }) =>
      caseIds.length === fingerprints.length &&
      caseIds.length === picks.length &&
      picks.every((pick) => pick < distinct.length),
    'its lists do not match',
  );
type Parcel = z.infer<typeof parcelSchema>;

/** Groups batches of one verdict key into parcels, in their order. */
export function* parcelsOf(stored: readonly StoredBatch[]): Generator<StoredBatch[]> {
  let group: StoredBatch[] = [];
  let [size, characters] = [0, 0];
  for (const each of stored) {
    const isFull = size >= parcelSize || characters >= parcelCharacters;
    if (group[0] && (isFull || group[0].batch.model !== each.batch.model)) {
      yield group;
      [group, size, characters] = [[], 0, 0];
    }
    group.push(each);
    size += each.batch.caseIds.length;
    for (const verdict of new Set(each.batch.verdicts)) characters += textOf(verdict).length;
  }
  if (group.length > 0) yield group;
}

export function packParcel(batches: readonly VerdictBatch[]): Parcel {
  const { criterionKey, model } = batches[0] as VerdictBatch;
  const indexes = new Map<string, number>();
  const distinct: Verdict[] = [];
  const pickOf = (verdict: Verdict): number => {
    const text = textOf(verdict);
    if (!indexes.has(text)) indexes.set(text, distinct.push(verdict) - 1);
    return indexes.get(text) as number;
  };
  return {
    criterionKey,
    model,
    caseIds: batches.flatMap(({ caseIds }) => caseIds),
    fingerprints: batches.flatMap(({ fingerprints }) => fingerprints),
    picks: batches.flatMap(({ verdicts }) => verdicts.map(pickOf)),
    distinct: distinct as Parcel['distinct'],
  };
}

export function unpackParcel(parcel: Parcel): VerdictBatch {
  const { criterionKey, model, caseIds, fingerprints, distinct, picks } = parcel;
  const verdicts = picks.map((pick) => distinct[pick] as Verdict);
  return { criterionKey, model, caseIds, fingerprints, verdicts };
}

/** Small enough for a page to take one without a pause. */
export function inPieces(batch: VerdictBatch): VerdictBatch[] {
  return Array.from({ length: Math.ceil(batch.caseIds.length / batchSize) }, (_, piece) => {
    const range = [piece * batchSize, (piece + 1) * batchSize] as const;
    return {
      ...batch,
      caseIds: batch.caseIds.slice(...range),
      fingerprints: batch.fingerprints.slice(...range),
      verdicts: batch.verdicts.slice(...range),
    };
  });
}
