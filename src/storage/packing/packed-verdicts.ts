import { packList, unpackList, type PackedList } from '#core/grading/verdicts/verdict-list';
import type { VerdictBatch } from '#core/model/verdict';

/** A batch as a few long values, which IndexedDB copies far faster than thousands of short ones. */
export interface PackedVerdicts extends PackedList {
  readonly criterionKey: string;
  readonly model?: string;
  /** JSON. */
  readonly caseIds: string;
  readonly fingerprints: Float64Array;
}

export function packVerdicts(batch: VerdictBatch): PackedVerdicts {
  return {
    criterionKey: batch.criterionKey,
    ...(batch.model && { model: batch.model }),
    caseIds: JSON.stringify(batch.caseIds),
    fingerprints: new Float64Array(batch.fingerprints),
    ...packList(batch.verdicts),
  };
}

export function unpackVerdicts(packed: PackedVerdicts): VerdictBatch {
  const caseIds = JSON.parse(packed.caseIds) as string[];
  return {
    criterionKey: packed.criterionKey,
    ...(packed.model && { model: packed.model }),
    caseIds,
    fingerprints: caseIds.map((_, index) => packed.fingerprints[index] as number),
    verdicts: unpackList(packed),
  };
}
