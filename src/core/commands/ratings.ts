import type { Assignment, Edit } from '#core/model/change';
import type { Case, CaseId, RaterId, Rating, RatingValue } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { pinFailureMode } from '#core/model/labels/failure-label';
import { fingerprint } from '#core/model/fingerprint';
import { presentRating, storedRating, type Rater } from '#core/model/labels/ratings';
import { gather, type Steps } from '#core/model/lists/steps';
import { counted } from '#core/model/wording';

export function signature(
  author: Rater,
  rater: RaterId,
  replaced: Pick<Rating, 'time'> | undefined,
): Pick<Rating, 'time' | 'raterName' | 'settledBy'> {
  return {
    // Later than the one that it replaces, even if that came from a clock that runs ahead.
    time: Math.max(Date.now(), (replaced?.time ?? 0) + 1),
    ...(author.name && { raterName: author.name }),
    ...(rater !== author.id && { settledBy: author.id }),
  };
}

/** Dates and signs what `author` says. It is stored under `rater`: their own id, or `settlement`. */
export function assignRating(
  testCase: Case,
  author: Rater,
  { value, feedback, judged = fingerprint(testCase.output?.text ?? '') }: Partial<Rating>,
  rater: RaterId = author.id,
): Assignment[] {
  const before = storedRating(testCase, rater);
  const after: Rating = {
    ...(value && { value }),
    ...(feedback && { feedback }),
    judged,
    ...signature(author, rater, before),
  };
  return [{ to: 'rating', id: testCase.id, rater, before, after }, ...pinFailureMode(testCase)];
}

/** Rates the cases that have an output. If all of them have that rating already, clears it. */
export function* toggleRating(
  draft: Draft,
  ids: readonly CaseId[],
  rater: Rater,
  value: RatingValue,
): Steps<Edit> {
  let clears = true as boolean;
  const cases = yield* gather(ids, (id) => {
    const testCase = draft.case(id);
    if (!testCase?.output) return [];
    clears &&= presentRating(testCase, rater.id)?.value === value;
    return [testCase];
  });
  return {
    label: `${clears ? 'unrate' : 'rate'} ${counted(cases.length, 'case')}`,
    assignments: yield* gather(cases, (testCase) =>
      assignRating(testCase, rater, {
        value: clears ? undefined : value,
        feedback: presentRating(testCase, rater.id)?.feedback,
      }),
    ),
  };
}

/** Like a rating, it replaces what the rater said of an earlier output. */
export function writeFeedback(draft: Draft, id: CaseId, rater: Rater, feedback: string): Edit {
  const label = 'edit feedback';
  const testCase = draft.case(id);
  const rating = testCase && presentRating(testCase, rater.id);
  if (!testCase || (rating?.feedback ?? '') === feedback) return { label, assignments: [] };
  const judged = testCase.output ? undefined : rating?.judged;
  return { label, assignments: assignRating(testCase, rater, { ...rating, feedback, judged }) };
}
