import { extendFingerprint, fingerprint } from '../fingerprint';
import type { Case, Output, RaterId, Rating } from '../dataset';
import { ownIn } from '../entries';
import { callsBesideText } from '../outputs';

/** Whoever uses this browser profile. */
export interface Rater {
  readonly id: RaterId;
  readonly name?: string;
  readonly email?: string;
}

export interface RatingOf {
  readonly rater: RaterId;
  readonly rating: Rating;
}

/** A settlement is kept as this rater's rating, so it travels as ratings do and replaces none. */
export const settlement: RaterId = '#settled';

/** A cleared rating keeps its place and time, so that clearing it reaches the other copies. */
function isCleared({ value, feedback }: Rating): boolean {
  return !value && !feedback;
}

/** Cleared or not. */
export function storedRating({ ratings }: Case, rater: RaterId): Rating | undefined {
  return ownIn(ratings, rater);
}

export function ratingBy(testCase: Case, rater: RaterId): Rating | undefined {
  const rating = storedRating(testCase, rater);
  return rating && !isCleared(rating) ? rating : undefined;
}

/** The settlement among them, in an order that is the same in every copy. */
export function ratingsOf({ ratings = {} }: Pick<Case, 'ratings'>): RatingOf[] {
  return Object.entries(ratings)
    .filter(([, rating]) => !isCleared(rating))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([rater, rating]) => ({ rater, rating }));
}

/** The one rating that stands for a case: its settlement, else the viewer's own, else another's. */
export function shownRating(testCase: Case, viewer: RaterId): RatingOf | undefined {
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

/** Neither feedback alone nor a stale rating hides anybody's good or bad of the present output. */
function personalRating(testCase: Case, viewer: RaterId): RatingOf | undefined {
  const own = ratingBy(testCase, viewer);
  if (own && Object.keys(testCase.ratings ?? {}).length === 1)
    return { rater: viewer, rating: own };
  const people = ratingsOf(testCase).filter(({ rater }) => rater !== settlement);
  if (people.length < 2) return people[0];
  people.sort((a, b) => Number(b.rater === viewer) - Number(a.rater === viewer));
  return (
    people.find(({ rater }) => isRatedBy(testCase, rater)) ??
    people.find(({ rating }) => rating.value) ??
    people[0]
  );
}

/** What a rating has judged when its case had no output. */
export const noOutput = fingerprint('');

/** Feedback that was written before there was an output. It is of the first one to arrive. */
export function isEarlyFeedback({ value, feedback, judged }: Rating): boolean {
  return !value && !!feedback && judged === noOutput;
}

/**
 * Tells apart outputs with one text and different tool calls. A file holds only the text, so a
 * rating goes by that until its output is replaced, and by this from then on.
 */
export function exactFingerprint(output: Output, ofText = fingerprint(output.text)): number {
  return extendFingerprint(ofText, JSON.stringify(callsBesideText(output)));
}

export function isFingerprintOf(judged: number | undefined, output: Output): boolean {
  const ofText = fingerprint(output.text);
  return judged === ofText || judged === exactFingerprint(output, ofText);
}

/** A rating belongs to the output that it judged. */
export function isStale(rating: Rating, { output }: Case): boolean {
  return !output || (!isEarlyFeedback(rating) && !isFingerprintOf(rating.judged, output));
}

/** Stale because another output is there, rather than none yet. */
export function isOfEarlierOutput(rating: Rating, testCase: Case): boolean {
  return !!testCase.output && isStale(rating, testCase);
}

/** What this rater has said of the case as it stands. */
export function presentRating(testCase: Case, rater: RaterId): Rating | undefined {
  const rating = ratingBy(testCase, rater);
  return rating && !isOfEarlierOutput(rating, testCase) ? rating : undefined;
}

/** Whether this rater has called the present output good or bad. */
export function isRatedBy(testCase: Case, rater: RaterId): boolean {
  const rating = ratingBy(testCase, rater);
  return rating?.value !== undefined && !isStale(rating, testCase);
}

/** The ratings of the output with the fingerprint `from` become ratings of `judged`. */
export function rebound(ratings: Case['ratings'], from: number, judged: number): Case['ratings'] {
  if (!ratings || judged === from) return ratings;
  return Object.fromEntries(
    Object.entries(ratings).map(([rater, rating]) => [
      rater,
      rating.judged === from ? { ...rating, judged } : rating,
    ]),
  );
}
