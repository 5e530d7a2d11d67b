import { storedAnswers } from '#core/model/labels/answers';
import type { Assignment, Edit } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { newId } from '#core/model/ids';
import { orderBetween } from '#core/model/lists/order';
import { Problem } from '#core/model/problem';
import { questionsOf, type Question } from '#core/model/labels/questions';
import { gather, type Steps } from '#core/model/lists/steps';
import { counted, listSome, quoted } from '#core/model/wording';
import { storeAnswer } from './answers';
import { carryAnswers, type Carried, type Misfit, type Renamed } from './incoming/carry-answers';
import { objectionToQuestion, type NewQuestion, type Surroundings } from './question-rules';

export { objectionToQuestion, type NewQuestion };

export interface QuestionSaved extends Edit {
  readonly question: Question;
}

interface Revision {
  readonly renamed?: Renamed;
  /** The user has agreed to lose the answers that no longer fit. */
  readonly clearsMisfits?: boolean;
}

export function describeMisfits(misfits: readonly Misfit[]): string {
  const places = misfits.map(({ row, text }) => `${quoted(text)} in row ${row}`);
  return `${counted(misfits.length, 'answer')} would no longer fit: ${listSome(places, 4)}.`;
}

/** In the place of the one with that id, or after the others. It throws what the rules object to. */
export function newQuestion(draft: Surroundings, asked: NewQuestion, id = newId()): Question {
  const objection = objectionToQuestion(draft, asked, id);
  if (objection) throw new Problem(objection);
  const all = questionsOf(draft.settings);
  const order = all.find((each) => each.id === id)?.order ?? orderBetween(all.at(-1));
  return { ...asked, name: asked.name.trim(), id, order };
}

/** Replaces the question with that id and carries its answers along, or adds it after the others. */
export function* saveQuestion(
  draft: Draft,
  asked: NewQuestion,
  id = newId(),
  { renamed, clearsMisfits }: Revision = {},
): Steps<QuestionSaved & Pick<Carried, 'misfits'>> {
  const question = newQuestion(draft, asked, id);
  const before = questionsOf(draft.settings).find((each) => each.id === id);
  const carried = before && (yield* carryAnswers(draft, before, question, renamed));
  if (carried?.misfits.length && !clearsMisfits)
    throw new Problem(describeMisfits(carried.misfits));
  return {
    label: `${before ? 'edit' : 'add'} a question`,
    assignments: [{ to: 'question', id, before, after: question }, ...(carried?.assignments ?? [])],
    question,
    misfits: carried?.misfits ?? [],
  };
}

/** Its answers go too, so that none lingers in storage or backups. */
export function* deleteQuestion(draft: Draft, question: Question): Steps<Edit> {
  const clear = ({ cases }: Draft): Steps<Assignment[]> =>
    gather(cases, (testCase) =>
      Object.keys(storedAnswers(testCase, question)).map((rater) =>
        storeAnswer(testCase, question, rater, undefined),
      ),
    );
  const answers = yield* question.about === 'output'
    ? draft.assignInEachInSteps(clear)
    : clear(draft);
  const assignments = answers.concat({ to: 'question', id: question.id, before: question });
  return { label: 'delete a question', assignments };
}
