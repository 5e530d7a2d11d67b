import { fingerprint } from './fingerprint';
import type { Case, RaterId, Rating } from './model';

/** Whoever uses this browser profile. */
export interface Rater {
  readonly id: RaterId;
  readonly name?: string;
  readonly email?: string;
}

export function ratingBy(testCase: Case, rater: RaterId): Rating | undefined {
  const { ratings } = testCase;
  return ratings && Object.hasOwn(ratings, rater) ? ratings[rater] : undefined;
}

/** The one rating that stands for a case: the viewer's own, else another rater's. */
export function shownRating(
  testCase: Case,
  viewer: RaterId,
): { rater: RaterId; rating: Rating } | undefined {
  if (!testCase.ratings) return undefined;
  const own = ratingBy(testCase, viewer);
  if (own) return { rater: viewer, rating: own };
  const [other] = Object.entries(testCase.ratings).sort(([a], [b]) => (a < b ? -1 : 1));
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
