import { fingerprint } from './fingerprint';
import type { Case, RaterId, Rating } from './model';

/** Whoever uses this browser profile. */
export interface Rater {
  readonly id: RaterId;
  readonly name?: string;
  readonly email?: string;
}

/** A settlement is kept as this rater's rating, so it travels as ratings do and replaces none. */
export const settlement: RaterId = '#settled';

export function ratingBy(testCase: Case, rater: RaterId): Rating | undefined {
  const { ratings } = testCase;
  return ratings && Object.hasOwn(ratings, rater) ? ratings[rater] : undefined;
}

/** The one rating that stands for a case: its settlement, else the viewer's own, else another's. */
export function shownRating(
  testCase: Case,
  viewer: RaterId,
): { rater: RaterId; rating: Rating } | undefined {
  if (!testCase.ratings) return undefined;
  const personal = personalRating(testCase, viewer);
  const settled = ratingBy(testCase, settlement);
  if (!settled) return personal;
  // A file's cases have no outputs until these are filled, so there the ratings are compared.
  const isCurrent = testCase.output
    ? !isStale(settled, testCase)
    : settled.judged === personal?.rating.judged;
  return isCurrent || !personal ? { rater: settlement, rating: settled } : personal;
}

function personalRating(testCase: Case, viewer: RaterId): ReturnType<typeof shownRating> {
  const own = ratingBy(testCase, viewer);
  if (own) return { rater: viewer, rating: own };
  const others = Object.entries(testCase.ratings ?? {})
    .filter(([rater]) => rater !== settlement)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const current =
    others.length > 1 ? others.find(([rater]) => isRatedBy(testCase, rater)) : undefined;
  const other = current ?? others[0];
  return other && { rater: other[0], rating: other[1] };
}

/** A rating belongs to the output that it judged. */
export function isStale(rating: Rating, testCase: Case): boolean {
  return !testCase.output || rating.judged !== fingerprint(testCase.output.text);
}

/** Whether this rater has called the present output good or bad. */
export function isRatedBy(testCase: Case, rater: RaterId): boolean {
  const rating = ratingBy(testCase, rater);
  return rating?.value !== undefined && !isStale(rating, testCase);
}
