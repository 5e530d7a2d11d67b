import {
  answerIn,
  saysNothing,
  withAnswerSets,
  withEachAnswer,
  type AnswerSet,
} from '#core/model/labels/answer-sets';
import type { Case, RaterId } from '#core/model/dataset';

/** Gives one rater's settlements to another, and each answer too unless that would replace one. */
export function withRatingMoved(testCase: Case, from: RaterId, to: RaterId): Case {
  return withAnswerSets(testCase, (given): AnswerSet => {
    const answers = withEachAnswer(given, (answer) =>
      answer.settledBy === from ? { ...answer, settledBy: to } : answer,
    );
    const [answer, present] = [answerIn(answers, from), answerIn(answers, to)];
    if (!answer || (present && !saysNothing(present))) return answers;
    const { [from]: moved, ...others } = answers;
    return { ...others, [to]: answer };
  });
}
