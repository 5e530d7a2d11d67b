import { answerCases } from '#core/commands/answers';
import { type NewQuestion } from '#core/commands/questions';
import { saveQuestion } from '#core/commands/testing/at-once';
import { perform } from '#core/commands/testing/labelled';
import { draftOf } from '#core/coverage/testing/draft';
import type { Draft } from '#core/model/draft';
import type { AnswerValue, Question } from '#core/model/labels/questions';
import { surveyAgreement } from '../survey';

export function finish<Result>(steps: Generator<undefined, Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** The cases `c0`, `c1` and so on, each with an output. */
export function outputs(count: number): Draft {
  const rows = Array.from({ length: count }, (_, at) => ({
    input: `in ${at}`,
    output: `out ${at}`,
  }));
  return draftOf(['input'], rows);
}

export function ask(draft: Draft, form: object): Question {
  const asked = { name: 'Tone', about: 'output', ...form } as NewQuestion;
  return perform(draft, (it) => saveQuestion(it, asked)).question;
}

export function answer(
  draft: Draft,
  id: string,
  question: Question,
  rater: string,
  value: AnswerValue,
) {
  perform(draft, (it) => answerCases(it, [id], question, { id: rater }, value));
}

/** The agreement on a question, given a row of answers for each rater. */
export function surveyOf(form: object, rows: (AnswerValue | undefined)[][]) {
  const draft = outputs(rows[0].length);
  const question = ask(draft, form);
  for (const [rater, row] of rows.entries()) {
    for (const [at, value] of row.entries())
      if (value !== undefined) answer(draft, `c${at}`, question, `r${rater}`, value);
  }
  return finish(surveyAgreement(draft)).topics[1].tally;
}
