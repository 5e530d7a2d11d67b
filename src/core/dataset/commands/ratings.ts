import { counted } from '#core/wording';
import type { Assignment, Edit } from '../change';
import type { Draft } from '../draft';
import { fingerprint } from '../fingerprint';
import type { Case, CaseId, Rating, RatingValue } from '../model';
import { isStale, ratingBy, type Rater } from '../ratings';

function assignRating(
  testCase: Case,
  rater: Rater,
  { value, feedback, judged }: Rating,
): Assignment {
  const after: Rating = {
    ...(value && { value }),
    ...(feedback && { feedback }),
    judged,
    ...(rater.name && { raterName: rater.name }),
  };
  const before = ratingBy(testCase, rater.id);
  const target = { to: 'rating', id: testCase.id, rater: rater.id, before } as const;
  return value || feedback ? { ...target, after } : target;
}

/** Rates the cases that have an output. If all of them have that rating already, clears it. */
export function toggleRating(
  draft: Draft,
  ids: readonly CaseId[],
  rater: Rater,
  value: RatingValue,
): Edit {
  const cases = ids.flatMap((id) => draft.case(id) ?? []).filter(({ output }) => output);
  const clears = cases.every((testCase) => {
    const rating = ratingBy(testCase, rater.id);
    return rating?.value === value && !isStale(rating, testCase);
  });
  return {
    label: `${clears ? 'unrate' : 'rate'} ${counted(cases.length, 'case')}`,
    assignments: cases.map((testCase) =>
      assignRating(testCase, rater, {
        value: clears ? undefined : value,
        feedback: ratingBy(testCase, rater.id)?.feedback,
        judged: fingerprint(testCase.output?.text ?? ''),
      }),
    ),
  };
}

export function writeFeedback(draft: Draft, id: CaseId, rater: Rater, feedback: string): Edit {
  const label = 'edit feedback';
  const testCase = draft.case(id);
  const rating = testCase && ratingBy(testCase, rater.id);
  if (!testCase || (rating?.feedback ?? '') === feedback) return { label, assignments: [] };
  // Rewording the feedback does not make a stale rating current.
  const judged = rating?.value ? rating.judged : fingerprint(testCase.output?.text ?? '');
  const after = { value: rating?.value, feedback, judged };
  return { label, assignments: [assignRating(testCase, rater, after)] };
}
