import type { Verdicts } from '#core/grading/verdicts/verdict-book';
import { inputsIn } from '#core/grading/verdicts/verdict-keys';
import type { Draft } from '#core/model/draft';
import { isSame } from '#core/model/entries';
import type { Verdict, VerdictBatch } from '#core/model/verdict';

const batchSize = 2000;

/**
 * The verdicts of a variant whose outputs were kept, for the variant that now holds them. The draft
 * may be edited between two batches, so each takes only what is still a verdict on the same output.
 */
export function* carriedVerdicts(
  from: Verdicts,
  source: Draft,
  kept: Draft,
): Generator<VerdictBatch> {
  const { caseIds: all, criteria } = kept;
  for (const criterion of criteria) {
    for (let start = 0; start < all.length; start += batchSize) {
      const now = kept.criterion(criterion.id);
      // A verdict on a pair may say that the outputs were compared with themselves.
      if (!now || 'against' in now.config) break;
      const { key, fingerprintOf } = inputsIn(kept, now);
      const cases = kept
        .casesWith(all.slice(start, start + batchSize))
        .filter(
          ({ id, output }) => from.get(now.id, id) && isSame(output, source.case(id)?.output),
        );
      if (cases.length === 0) continue;
      yield {
        criterionKey: key,
        caseIds: cases.map(({ id }) => id),
        fingerprints: cases.map((each) => fingerprintOf(each)),
        verdicts: cases.map(({ id }) => from.get(criterion.id, id) as Verdict),
      };
    }
  }
}
