// What clearing, filling and pasting do in the columns of questions.
import { writeAnswers, type QuestionColumn } from '#core/commands/answer-cells';
import type { ClipboardContent, PastedBlock } from '#core/formats/clipboard/clipboard';
import { widthOf, type Block } from '#core/formats/clipboard/clipboard-rows';
import { subjectOf } from '#core/model/labels/answers';
import type { Edit } from '#core/model/change';
import type { CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import type { Rater } from '#core/model/labels/ratings';
import { gather, type Steps } from '#core/model/lists/steps';
import { counted } from '#core/model/wording';
import { sheetColumns, type SheetColumn } from '#core/view/sheet-columns';
import type { Job } from '#workbench/session/jobs';
import { notify } from '#workbench/session/notices';
import { boundsOf, selectionOf, type Selection } from '#workbench/session/selection';
import type { ViewState } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';
import { textAt } from './copy';
import { isLong, readLater, readNow } from './paste-reading';

const isQuestion = (column?: SheetColumn): column is QuestionColumn => column?.kind === 'question';

/** Gives the selected questions one text each. With `source`, it is that case's answer. */
export function fillAnswers(
  workbench: Workbench,
  { ids, columns }: Selection,
  label: string,
  source?: CaseId,
): void {
  const questions = columns.filter(isQuestion);
  const texts = new Map(
    questions.map((each) => [each, source ? textAt(workbench, source, each) : '']),
  );
  void workbench.perform(source ? 'Filling' : 'Clearing', (draft) =>
    writeAnswers(
      draft,
      ids,
      questions,
      workbench.rater,
      (row, column) => (ids[row] === source ? undefined : texts.get(column)),
      label,
    ),
  );
}

/** Tags and sentences have commas of their own. */
function isMisread({ readAs }: PastedBlock, [first, next]: readonly SheetColumn[]): boolean {
  const hasCommas =
    !isQuestion(next) || (isQuestion(first) && /tags|text/.test(first.question.kind));
  return readAs === 'CSV' && hasCommas;
}

/** Less a row of headers, after which `firstRow` is 2. */
function withoutHeaders(
  rows: Block,
  columns: readonly SheetColumn[],
): { rows: Block; firstRow: number } {
  const isHeader = (cell: string, place: number): boolean => {
    const column = columns[place];
    const names = [column?.name, column?.title, isQuestion(column) && column.question.name];
    return names.includes(cell.trim());
  };
  const headerRows = rows.length > 1 && rows[0]?.every(isHeader) ? 1 : 0;
  return { rows: rows.slice(headerRows), firstRow: headerRows + 1 };
}

interface AnswersPasted extends Edit {
  /** What was left out, as a sentence to follow another. */
  readonly note: string;
}

/** A block lies over the sheet from the selection's first cell, and one value fills the selection. */
function* layAnswers(
  draft: Draft,
  state: ViewState,
  block: Block,
  rater: Rater,
): Steps<AnswersPasted> {
  const { top, left } = boundsOf(state);
  const onwards = sheetColumns(state).slice(left);
  const { rows, firstRow } = withoutHeaders(block, onwards);
  const width = widthOf(rows);
  const isOneValue = rows.length === 1 && width === 1;
  const { ids, columns } = isOneValue
    ? selectionOf(state)
    : { ids: state.viewIds.slice(top, top + rows.length), columns: onwards.slice(0, width) };
  const questions = columns.filter(isQuestion);
  const textIn = (row: number, column: SheetColumn): string | undefined =>
    isOneValue ? rows[0]?.[0] : rows[row]?.[columns.indexOf(column)];
  const edit = yield* writeAnswers(draft, ids, questions, rater, textIn, 'paste', firstRow);

  const unjudged = yield* gather(ids, (id, row) =>
    questions.filter((column) => {
      const testCase = textIn(row, column)?.trim() && draft.of(column.variant).case(id);
      return testCase && subjectOf(testCase, column.question) === undefined;
    }),
  );
  const leftOut = [
    rows.length > ids.length && `${counted(rows.length - ids.length, 'row')} past the last case`,
    width > questions.length &&
      `${counted(width - questions.length, 'column')} with no question under`,
    unjudged.length > 0 && `${counted(unjudged.length, 'answer')} with no output to judge`,
  ].filter(Boolean);
  return { ...edit, note: leftOut.length > 0 ? ` Left out ${leftOut.join(', and ')}.` : '' };
}

export function pasteAnswers(
  workbench: Workbench,
  state: ViewState,
  content: ClipboardContent,
): void {
  const onwards = sheetColumns(state).slice(boundsOf(state).left);
  const asLines = { ...content, readAs: 'lines' } as const;
  let block = isLong(content) ? undefined : readNow(content);
  if (block && isMisread(block, onwards)) block = readNow(asLines);
  const prepare = async (job: Job): Promise<void> => {
    block = await readLater(content, job);
    if (isMisread(block, onwards)) block = await readLater(asLines, job);
  };
  let note = '';
  notify(undefined);
  void workbench.perform(
    'Pasting',
    function* (draft) {
      const edit = yield* layAnswers(draft, state, block?.rows ?? [], workbench.rater);
      ({ note } = edit);
      return edit;
    },
    (edit) => {
      if (edit) workbench.offerUndo(`Pasted ${counted(edit.assignments.length, 'answer')}.${note}`);
      else workbench.notify({ text: `No answer changed.${note}` });
    },
    block ? {} : { prepare },
  );
}
