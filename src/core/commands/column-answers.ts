// "Use as answers": a data column of scores or labels becomes one rater's answers to a question.
import { answerText, expectedAnswer, folded, readAnswer } from '#core/model/labels/answer-text';
import { currentAnswerBy } from '#core/model/labels/answers';
import type { Assignment } from '#core/model/change';
import { cellOf, type Column, type Settings } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { parsed } from '#core/model/json-text';
import { titleOf } from '#core/model/names';
import { Problem } from '#core/model/problem';
import { fits, type AnswerValue, type Question } from '#core/model/labels/questions';
import type { Rater } from '#core/model/labels/ratings';
import { stepThrough, type Steps } from '#core/model/lists/steps';
import { counted, listSome, quoted } from '#core/model/wording';
import { assignAnswer } from './answers';
import { deleteColumn, readersOf } from './columns';
import { newQuestion, type NewQuestion, type QuestionSaved } from './questions';

interface AnswerSource {
  readonly column: Column;
  readonly rater: Rater;
  /** The answers that cells stand for, by their `folded` text: for a preference's 1 and 2. */
  readonly meanings?: ReadonlyMap<string, AnswerValue>;
  readonly keepsColumn?: boolean;
}

interface ColumnAnswered extends QuestionSaved {
  readonly count: number;
  /** Cells of a column that stays, whose cases have no output to answer about. */
  readonly leftOut: number;
}

/** The texts of a cell that is a JSON list of them, as other tools write tags. */
export function listIn(cell: string): string[] | undefined {
  const list = cell.trimStart().startsWith('[') ? parsed(cell) : undefined;
  return Array.isArray(list) && list.every((each) => typeof each === 'string') ? list : undefined;
}

function readCell(question: Question, cell: string, settings: Settings): AnswerValue | undefined {
  const list = question.kind === 'tags' ? listIn(cell) : undefined;
  if (!list) return readAnswer(question, cell, settings);
  // A comma inside one of them must not make two tags of it.
  if (list.some((tag) => tag.includes(','))) return list;
  return readAnswer(question, list.join(','), settings) ?? [];
}

/** It is all or nothing: whatever could not become an answer is refused with its row. */
export function* answersFromColumn(
  draft: Draft,
  target: Question | NewQuestion,
  { column, rater, meanings, keepsColumn }: AnswerSource,
): Steps<ColumnAnswered> {
  const { settings } = draft;
  const title = `“${titleOf(column)}”`;
  const readers = keepsColumn ? [] : readersOf(draft, column);
  if (readers.length > 0)
    throw new Problem(`${title} is used by ${listSome(readers)}. Keep the column.`);
  if (target.about === 'case' && target.columns.includes(column.id))
    throw new Problem(`A question cannot be about ${title}, which holds its answers.`);
  const columns = draft.columns.filter((each) => keepsColumn === true || each.id !== column.id);
  const question =
    'id' in target ? target : newQuestion({ settings, columns, criteria: draft.criteria }, target);

  const answers: Assignment[] = [];
  const misfits: string[] = [];
  const unjudged: number[] = [];
  const clashes: number[] = [];
  const read = new Map<string, AnswerValue | undefined>();
  let count = 0;
  yield* stepThrough(draft.cases, (testCase, index) => {
    const cell = cellOf(testCase, column.id);
    if (!read.has(cell))
      read.set(cell, meanings?.get(folded(cell)) ?? readCell(question, cell, settings));
    const value = read.get(cell);
    if (value === undefined) return;
    const present = currentAnswerBy(testCase, question, rater.id);
    if (!fits(question, value)) misfits.push(`${quoted(cell)} in row ${index + 1}`);
    else if (present?.value === undefined) {
      const given = assignAnswer(testCase, question, rater, { value, feedback: present?.feedback });
      answers.push(...given);
      if (given.length > 0) count++;
      else unjudged.push(index + 1);
    } else if (
      answerText(question, present.value, settings) === answerText(question, value, settings)
    )
      count++;
    else clashes.push(index + 1);
  });

  const rows = (list: readonly number[]): string =>
    `${list.length > 1 ? 'rows' : 'row'} ${listSome(list)}`;
  if (misfits.length > 0)
    throw new Problem(
      `“${question.name}” takes ${expectedAnswer(question)}, not ${listSome(misfits, 6)}.`,
    );
  if (clashes.length > 0)
    throw new Problem(
      `That rater has given other answers in ${rows(clashes)}. Name another rater, or clear those.`,
    );
  if (unjudged.length > 0 && (!keepsColumn || count === 0))
    throw new Problem(
      `There is no output to answer about in ${rows(unjudged)}. ` +
        (count > 0
          ? 'Fill the outputs first, or keep the column.'
          : 'Fill the outputs first, or ask about the case.'),
    );
  if (count === 0) throw new Problem(`${title} is empty.`);

  const added: Assignment[] =
    question === target ? [] : [{ to: 'question', id: question.id, after: question }];
  return {
    label: `use ${counted(count, 'cell')} as answers`,
    assignments: added.concat(
      answers,
      keepsColumn ? [] : (yield* deleteColumn(draft, column)).assignments,
    ),
    question,
    count,
    leftOut: unjudged.length,
  };
}
