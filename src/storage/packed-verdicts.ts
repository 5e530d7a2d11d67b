import type { Verdict, VerdictBatch } from '#core/grading/verdict';

/** A batch as a few long values, which IndexedDB copies far faster than thousands of short ones. */
export interface PackedVerdicts {
  readonly criterionKey: string;
  /** JSON. */
  readonly caseIds: string;
  readonly fingerprints: Float64Array;
  /** JSON: each shared verdict once. */
  readonly distinct: string;
  /** For each case, its verdict's index in `distinct`. */
  readonly picks: Uint32Array;
}

export function packVerdicts(batch: VerdictBatch): PackedVerdicts {
  const indexes = new Map<Verdict, number>();
  const picks = batch.verdicts.map((verdict) => {
    if (!indexes.has(verdict)) indexes.set(verdict, indexes.size);
    return indexes.get(verdict) as number;
  });
  return {
    criterionKey: batch.criterionKey,
    caseIds: JSON.stringify(batch.caseIds),
    fingerprints: new Float64Array(batch.fingerprints),
    distinct: JSON.stringify([...indexes.keys()]),
    picks: new Uint32Array(picks),
  };
}

export function unpackVerdicts(packed: PackedVerdicts): VerdictBatch {
  const caseIds = JSON.parse(packed.caseIds) as string[];
  const distinct = JSON.parse(packed.distinct) as Verdict[];
  return {
    criterionKey: packed.criterionKey,
    caseIds,
    fingerprints: caseIds.map((_, index) => packed.fingerprints[index] as number),
    verdicts: caseIds.map((_, index) => distinct[packed.picks[index] as number] as Verdict),
  };
}
