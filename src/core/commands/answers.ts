import { expectedAnswer } from '#core/model/labels/answer-text';
import { answerField, currentAnswerBy, storedAnswers, subjectOf } from '#core/model/labels/answers';
import type { Assignment, Edit } from '#core/model/change';
import type { Case, CaseId, RaterId, RatingValue } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { ownIn } from '#core/model/entries';
import { Problem } from '#core/model/problem';
import {
  fits,
  ratingQuestion,
  type Answer,
  type AnswerValue,
  type Question,
} from '#core/model/labels/questions';
import type { Rater } from '#core/model/labels/ratings';
import { assignRating, signature } from './ratings';

export function checkAnswer(question: Question, value: AnswerValue): void {
  if (fits(question, value)) return;
  throw new Problem(
    `“${question.name}” takes ${expectedAnswer(question)}, not “${String(value)}”.`,
  );
}

/** Stores an answer as it is given, for the built-in question too. */
export function storeAnswer(
  testCase: Case,
  question: Question,
  rater: RaterId,
  after: Answer | undefined,
): Assignment {
  const before = ownIn(storedAnswers(testCase, question), rater);
  const target =
    question.id === ratingQuestion.id
      ? { to: 'rating' }
      : { to: 'answer', field: answerField(question), question: question.id };
  return { ...target, id: testCase.id, rater, before, after } as Assignment;
}

/** As `assignRating`. With no value it clears the answer; with nothing to judge it does nothing. */
export function assignAnswer(
  testCase: Case,
  question: Question,
  author: Rater,
  { value, feedback }: Pick<Answer, 'value' | 'feedback'>,
  rater: RaterId = author.id,
): Assignment[] {
  if (value !== undefined) checkAnswer(question, value);
  const judged = subjectOf(testCase, question);
  if (judged === undefined) return [];
  if (question.id === ratingQuestion.id)
    return assignRating(testCase, author, { value: value as RatingValue, feedback }, rater);
  const after = {
    ...(value !== undefined && { value }),
    ...(feedback && { feedback }),
    judged,
    ...signature(author, rater, storedAnswers(testCase, question)[rater]),
  };
  return [storeAnswer(testCase, question, rater, after)];
}

/** With no value, clears the rater's answers. Their feedback on the present subject stays. */
export function answerCases(
  draft: Draft,
  ids: readonly CaseId[],
  question: Question,
  rater: Rater,
  value: AnswerValue | undefined,
): Edit {
  const assignments = draft.casesWith(ids).flatMap((testCase) => {
    const present = currentAnswerBy(testCase, question, rater.id);
    const replaced = value === undefined ? storedAnswers(testCase, question)[rater.id] : present;
    if (JSON.stringify(replaced?.value) === JSON.stringify(value)) return [];
    return assignAnswer(testCase, question, rater, { value, feedback: present?.feedback });
  });
  return { label: `${value === undefined ? 'clear' : 'answer'} ${question.name}`, assignments };
}

/** The rater's reason for their answer, which may come before the answer does. */
export function writeAnswerFeedback(
  draft: Draft,
  id: CaseId,
  question: Question,
  rater: Rater,
  feedback: string,
): Edit {
  const assignments = draft.casesWith([id]).flatMap((testCase) => {
    const present = currentAnswerBy(testCase, question, rater.id);
    if ((present?.feedback ?? '') === feedback) return [];
    return assignAnswer(testCase, question, rater, { value: present?.value, feedback });
  });
  return { label: 'edit feedback', assignments };
}
