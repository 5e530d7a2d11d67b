import { answerText, noTags } from '#core/model/labels/answer-text';
import { answersGiven } from '#core/model/labels/answers';
import { categoricalColumns } from '#core/model/categories';
import {
  cellOf,
  holdsOutputs,
  type Case,
  type Column,
  type RaterId,
  type Settings,
} from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { optionsOf, questionsOf, type Question } from '#core/model/labels/questions';
import { answerStates, answerStatesOf } from '#core/view/answer-states';
import type { Filter } from '#core/view/filters';

/** What cases can be counted by: a data column, or the column of a question. */
export type Countable = Column | Question;

const mostProposed = 4;

export function isQuestion(column: Countable): column is Question {
  return 'about' in column;
}

/** The user's choice, else the first few categorical columns that tell cases apart. */
export function dimensionsOf(draft: Draft): Column[] {
  const { dimensions } = draft.settings;
  const chosen = dimensions?.flatMap((id) => draft.column(id) ?? []);
  if (chosen) return chosen;
  const { cases, columns } = draft;
  const varies = ({ id }: Column): boolean =>
    cases.some(({ cells }) => cells[id] !== cases[0]?.cells[id]);
  return categoricalColumns(cases, columns)
    .filter((column) => !holdsOutputs(draft.settings, column.id) && varies(column))
    .slice(0, mostProposed);
}

/** With the questions: those chosen, else the first few with options that anyone has answered. */
export function countablesOf(draft: Draft): Countable[] {
  const questions = questionsOf(draft.settings);
  const chosen = draft.settings.dimensions?.flatMap(
    (id): Countable | [] => draft.column(id) ?? questions.find((each) => each.id === id) ?? [],
  );
  if (chosen) return chosen;
  const isAnswered = (question: Question): boolean =>
    question.kind !== 'text' && draft.cases.some((each) => answersGiven(each, question).length > 0);
  return [...dimensionsOf(draft), ...questions.filter(isAnswered).slice(0, mostProposed)];
}

/** Telling whether an answer is stale hashes the output, too slow to repeat after every edit. */
const counted = new WeakMap<Question, { viewer: RaterId; values: WeakMap<Case, string[]> }>();

/** A case has one, but for tags. A question's are those of the answer that the sheet shows. */
export function valuesOf(testCase: Case, column: Countable, viewer: RaterId): string[] {
  if (!isQuestion(column)) return [cellOf(testCase, column.id)];
  let known = counted.get(column);
  if (known?.viewer !== viewer) counted.set(column, (known = { viewer, values: new WeakMap() }));
  const values =
    known.values.get(testCase) ??
    answerStatesOf(testCase, column, viewer).filter(
      (state) =>
        state !== answerStates.unansweredByMe &&
        (state !== answerStates.answered || column.kind === 'text'),
    );
  known.values.set(testCase, values);
  return values;
}

/** The values that are listed even with no case, in their order. */
export function listedValues(column: Countable): string[] {
  if (!isQuestion(column)) return [];
  return column.kind === 'text' ? [answerStates.answered] : optionsOf(column).map(String);
}

export function isMissing(value: string): boolean {
  return value === '' || value === answerStates.unanswered || value === answerStates.stale;
}

export function filterFor(column: Countable, value: string): Filter {
  if (!isQuestion(column)) return { by: 'value', column: column.id, values: [value] };
  const option = optionsOf(column).find((each) => String(each) === value);
  return { by: 'answer', question: column.id, values: [option ?? value] };
}

const stateLabels = new Map<string, string>([
  [answerStates.answered, '(answered)'],
  [answerStates.noTags, noTags],
  [answerStates.stale, '(stale)'],
  [answerStates.unanswered, '(no answer)'],
]);

export function answerLabel(question: Question, value: string, settings: Settings): string {
  return stateLabels.get(value) ?? answerText(question, value, settings);
}
