import type { CaseId, RaterId, VariantId } from '../dataset';
import { fingerprint } from '../fingerprint';
import type { Preference } from './questions';

/**
 * The variants that this rater sees as A and B in this case. It is worked out and never stored, so
 * it must not change: feedback speaks of A and B.
 */
export function sidesOf(
  { between }: Preference,
  id: CaseId,
  rater: RaterId,
): [VariantId, VariantId] {
  const [one, other] = between.toSorted() as [VariantId, VariantId];
  return fingerprint(rater, id, one, other) < 2 ** 52 ? [one, other] : [other, one];
}
