import type { Case, RaterId, Rating, RatingValue } from '#core/model/dataset';
import { fingerprint } from '#core/model/fingerprint';
import { isObject, parsed } from '#core/model/json-text';
import {
  isEarlyFeedback,
  isOfEarlierOutput,
  ratingsOf,
  rebound,
  settlement,
  shownRating,
  type RatingOf,
} from '#core/model/labels/ratings';

type Ratings = Readonly<Record<RaterId, Rating>>;

/** The first three hold one rating, for people; `output_ratings` holds all, where they cannot. */
interface RatingCells {
  readonly output_rating?: string;
  readonly output_feedback?: string;
  readonly output_rater?: string;
  readonly output_ratings?: string;
}

export function ratingCells(testCase: Case, viewer: RaterId): RatingCells {
  if (!testCase.ratings) return {};
  const all = { output_ratings: JSON.stringify(testCase.ratings) };
  const ratings = ratingsOf(testCase);
  // Beside an output that it did not judge, a rating would mislead whoever reads the file.
  const shown = [shownRating(testCase, viewer), ...ratings.filter(isFeedbackAlone)].find(
    (each) => each && !isOfEarlierOutput(each.rating, testCase),
  );
  if (!shown) return all;
  const { rater, rating } = shown;
  const cells = {
    output_rating: rating.value,
    output_feedback: feedbackBeside(shown, ratings) || undefined,
    output_rater: raterText(rater, rating),
  };
  const readBack = raterOf(cells.output_rater);
  const saysAll =
    testCase.output?.text &&
    Object.keys(testCase.ratings).length === 1 &&
    rating.time === undefined &&
    !isEarlyFeedback(rating) &&
    readBack.id === rater &&
    readBack.name === rating.raterName;
  return saysAll ? cells : { ...cells, ...all };
}

function isFeedbackAlone({ rating }: RatingOf): boolean {
  return !rating.value;
}

/** Its own feedback, then any that came with no rating. A settlement with no reason has everyone's. */
function feedbackBeside(shown: RatingOf, ratings: readonly RatingOf[]): string {
  const { feedback, judged } = shown.rating;
  const takesAll = shown.rater === settlement && !feedback;
  const others = ratings.filter(
    (each) =>
      isEarlyFeedback(each.rating) ||
      (each.rating.judged === judged && (takesAll || isFeedbackAlone(each))),
  );
  return [...new Set([shown, ...others].flatMap(({ rating }) => rating.feedback ?? []))].join('\n');
}

export interface RatedOutput {
  /** The text that the file's ratings judged. */
  readonly text: string;
  /** The file calls it the case's output; otherwise it only looks like one. */
  readonly isDeclared: boolean;
}

export function ratingsFrom(
  cells: RatingCells,
  output: RatedOutput,
  unnamedRater: RaterId,
): Ratings | undefined {
  const all = cells.output_ratings ? parseRatings(cells.output_ratings) : undefined;
  const { output_rater: rater } = cells;
  const ratings = ratingsOf({ ratings: all });
  const known = ratings.find((each) => raterText(each.rater, each.rating) === rater);
  // An emptied cell clears what it held. A column that the file lacks says nothing.
  const value =
    'output_rating' in cells ? parseRatingValue(cells.output_rating ?? '') : known?.rating.value;
  const { output_feedback: written = '' } = cells;
  if (!value && !written && !known) return all;
  const isAsExported =
    known && (!('output_feedback' in cells) || written === feedbackBeside(known, ratings));
  const feedback = isAsExported ? known.rating.feedback : written;
  const isUnedited =
    known && known.rating.value === value && (known.rating.feedback ?? '') === (feedback ?? '');
  // A sole rating is of the output beside it, though a spreadsheet may have made 1.5 of its 1.50.
  const isSole =
    known && ratings.length === 1 && output.isDeclared && !isEarlyFeedback(known.rating);
  const current = isSole ? rebound(all, known.rating.judged, fingerprint(output.text)) : all;
  if (isUnedited) return current;
  const { id, name } = rater ? raterOf(rater) : { id: unnamedRater };
  const rating: Rating = {
    ...(value && { value }),
    ...(feedback && { feedback }),
    judged: fingerprint(output.text),
    // When it was edited is not known, only that it was not before this.
    ...(known?.rating.time !== undefined && { time: known.rating.time }),
    ...(name && { raterName: name }),
  };
  return { ...current, [id]: rating };
}

export function raterText(rater: RaterId, { raterName }: Pick<Rating, 'raterName'>): string {
  return raterName ? `${raterName} <${rater}>` : rater;
}

export function raterOf(text: string): { id: RaterId; name?: string } {
  const [, name, id] = /^(.+) <([^<>]+)>$/.exec(text) ?? [];
  return id ? { id, name } : { id: text };
}

export function parseRatingValue(text: string): RatingValue | undefined {
  const value = text.trim().toLowerCase();
  return value === 'good' || value === 'bad' ? value : undefined;
}

export function parseRatings(text: string): Ratings | undefined {
  const value = parsed(text);
  return isObject(value) && Object.values(value).every(isRating) ? (value as Ratings) : undefined;
}

function isTime(time: unknown): boolean {
  return typeof time === 'number' && time >= 0 && !Number.isNaN(new Date(time).getTime());
}

function isRating(rating: unknown): boolean {
  return (
    isObject(rating) &&
    typeof rating.judged === 'number' &&
    (rating.value === undefined || rating.value === 'good' || rating.value === 'bad') &&
    (rating.time === undefined || isTime(rating.time)) &&
    [rating.feedback, rating.raterName, rating.settledBy].every(
      (text) => text === undefined || typeof text === 'string',
    )
  );
}
