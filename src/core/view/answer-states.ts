import { currentAnswerBy, shownAnswer } from '#core/model/labels/answers';
import type { Case, RaterId } from '#core/model/dataset';
import type { Question } from '#core/model/labels/questions';

/** What a filter on answers takes besides options. A NUL keeps each apart from a user's option. */
export const answerStates = {
  answered: '\0answered',
  noTags: '\0no tags',
  stale: '\0stale',
  unanswered: '\0unanswered',
  unansweredByMe: '\0unanswered by me',
} as const;

/** The options in the answer on show, as text, and each of `answerStates` that holds. */
export function answerStatesOf(testCase: Case, question: Question, viewer: RaterId): string[] {
  const shown = shownAnswer(testCase, question, viewer);
  const isMine = currentAnswerBy(testCase, question, viewer)?.value !== undefined;
  const states: string[] = isMine ? [] : [answerStates.unansweredByMe];
  if (!shown) return [...states, answerStates.unanswered];
  if (shown.isStale) return [...states, answerStates.stale];
  const options = question.kind === 'text' ? [] : [shown.answer.value].flat().map(String);
  if (question.kind === 'tags' && options.length === 0) states.push(answerStates.noTags);
  return [...states, answerStates.answered, ...options];
}
