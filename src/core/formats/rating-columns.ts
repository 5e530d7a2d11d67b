import { fingerprint } from '#core/dataset/fingerprint';
import type { Case, RaterId, Rating, RatingValue } from '#core/dataset/model';
import { isStale, shownRating } from '#core/dataset/ratings';
import { isObject, parsed } from './json-text';

type Ratings = Readonly<Record<RaterId, Rating>>;

/** The first three hold one rating, for people; `output_ratings` holds all, where they cannot. */
export interface RatingCells {
  readonly output_rating?: string;
  readonly output_feedback?: string;
  readonly output_rater?: string;
  readonly output_ratings?: string;
}

export function ratingCells(testCase: Case, viewer: RaterId): RatingCells {
  const shown = shownRating(testCase, viewer);
  if (!shown) return {};
  const { rater, rating } = shown;
  const all = { output_ratings: JSON.stringify(testCase.ratings) };
  // Beside an output that it did not judge, a rating would mislead whoever reads the file.
  if (testCase.output && isStale(rating, testCase)) return all;
  const cells = {
    output_rating: rating.value,
    output_feedback: rating.feedback,
    output_rater: raterText(rater, rating),
  };
  const readBack = raterOf(cells.output_rater);
  const saysAll =
    testCase.output?.text &&
    Object.keys(testCase.ratings ?? {}).length === 1 &&
    (rating.value ?? rating.feedback) &&
    readBack.id === rater &&
    readBack.name === rating.raterName;
  return saysAll ? cells : { ...cells, ...all };
}

/** `output` is the text that the file's ratings judged. */
export function ratingsFrom(
  cells: RatingCells,
  output: string,
  unnamedRater: RaterId,
): Ratings | undefined {
  const all = cells.output_ratings ? parseRatings(cells.output_ratings) : undefined;
  const value = parseRatingValue(cells.output_rating ?? '');
  const feedback = cells.output_feedback ?? '';
  if (!value && !feedback) return all;
  const { output_rater: rater } = cells;
  const [, known] = Object.entries(all ?? {}).find((each) => raterText(...each) === rater) ?? [];
  // Where the two disagree, someone has edited the readable columns.
  if (known && known.value === value && (known.feedback ?? '') === feedback) return all;
  const { id, name } = rater ? raterOf(rater) : { id: unnamedRater };
  const rating: Rating = {
    ...(value && { value }),
    ...(feedback && { feedback }),
    judged: fingerprint(output),
    ...(name && { raterName: name }),
  };
  return { ...all, [id]: rating };
}

function raterText(id: RaterId, { raterName }: Rating): string {
  return raterName ? `${raterName} <${id}>` : id;
}

function raterOf(text: string): { id: RaterId; name?: string } {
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

function isRating(rating: unknown): boolean {
  return (
    isObject(rating) &&
    typeof rating.judged === 'number' &&
    (rating.value === undefined || rating.value === 'good' || rating.value === 'bad') &&
    [rating.feedback, rating.raterName].every(
      (text) => text === undefined || typeof text === 'string',
    )
  );
}
