import { assignAnswer, storeAnswer } from '#core/commands/answers';
import { signature } from '#core/commands/ratings';
import { currentAnswerBy, storedAnswers } from '#core/model/labels/answers';
import type { Edit } from '#core/model/change';
import type { Case, CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { ratingQuestion, type AnswerValue, type Question } from '#core/model/labels/questions';
import { settlement, type Rater } from '#core/model/labels/ratings';

export function settledValue(
  testCase: Case | undefined,
  question: Question = ratingQuestion,
): AnswerValue | undefined {
  return testCase && currentAnswerBy(testCase, question, settlement)?.value;
}

/** With no value, reopens the case. */
export function settle(
  draft: Draft,
  id: CaseId,
  author: Rater,
  value?: AnswerValue,
  reason?: string,
  question: Question = ratingQuestion,
): Edit {
  const testCase = draft.case(id);
  const label = value === undefined ? 'reopen a case' : 'settle a case';
  const before = testCase && storedAnswers(testCase, question)[settlement];
  const feedback = (value !== undefined && reason) || undefined;
  const replaced = value === undefined ? before?.value : settledValue(testCase, question);
  const isSame = JSON.stringify([value, feedback]) === JSON.stringify([replaced, before?.feedback]);
  if (!testCase || isSame) return { label, assignments: [] };
  const assignments = assignAnswer(testCase, question, author, { value, feedback }, settlement);
  if (assignments.length > 0 || !before || value !== undefined) return { label, assignments };
  // The output is gone, and its settlement can still be taken away.
  const cleared = { judged: before.judged, ...signature(author, settlement, before) };
  return { label, assignments: [storeAnswer(testCase, question, settlement, cleared)] };
}
