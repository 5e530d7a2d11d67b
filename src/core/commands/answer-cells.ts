import { readAnswer } from '#core/model/labels/answer-text';
import type { Assignment, Edit } from '#core/model/change';
import type { CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { checkCellLength } from '#core/model/limits';
import { messageOf, Problem } from '#core/model/problem';
import { questionWith, type AnswerValue, type Question } from '#core/model/labels/questions';
import type { Rater } from '#core/model/labels/ratings';
import { gather, type Steps } from '#core/model/lists/steps';
import { firstVariant } from '#core/model/variants';
import type { SheetColumn } from '#core/view/sheet-columns';
import { answerCases, checkAnswer } from './answers';

export type QuestionColumn = SheetColumn & { readonly kind: 'question' };

export const blindOnly = 'A preference is answered blind, in review mode.';

function valueOf(draft: Draft, question: Question, text: string): AnswerValue | undefined {
  checkCellLength(text, 'The answer');
  const value = readAnswer(question, text, draft.settings);
  if (value === undefined) return undefined;
  if (question.kind === 'preference') throw new Problem(blindOnly);
  checkAnswer(question, value);
  return value;
}

/**
 * Takes each text as the rater's answer, and a blank as clearing it. One that does not fit its
 * question refuses them all. `textAt` gives nothing for a cell that is to stay as it is.
 * A refusal numbers the texts from `firstRow`.
 */
export function* writeAnswers(
  draft: Draft,
  ids: readonly CaseId[],
  columns: readonly QuestionColumn[],
  rater: Rater,
  textAt: (row: number, column: QuestionColumn) => string | undefined,
  label: string,
  firstRow = 1,
): Steps<Edit> {
  let assignments: Assignment[] = [];
  for (const column of columns) {
    const question = questionWith(draft.settings, column.question.id);
    if (!question) continue;
    const values = new Map<string, AnswerValue | undefined>();
    const valueIn = (text: string, row: number): AnswerValue | undefined => {
      try {
        if (!values.has(text)) values.set(text, valueOf(draft, question, text));
        return values.get(text);
      } catch (error) {
        const isOnly = ids.every((_, other) => (textAt(other, column) ?? text) === text);
        if (isOnly || !(error instanceof Problem)) throw error;
        throw new Problem(`Row ${row + firstRow} of the pasted text: ${messageOf(error)}`);
      }
    };
    const answer = (id: CaseId, row: number): readonly Assignment[] => {
      const text = textAt(row, column);
      if (text === undefined) return [];
      return draft.editIn(column.variant ?? firstVariant, (own) =>
        answerCases(own, [id], question, rater, valueIn(text, row)),
      ).assignments;
    };
    assignments = assignments.concat(yield* gather(ids, answer));
  }
  return { label, assignments };
}
