import { writeClipboard, type Copied } from '#core/formats/clipboard/clipboard-copy';
import { answerText } from '#core/model/labels/answer-text';
import { shownAnswer } from '#core/model/labels/answers';
import { cellOf, type CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { limits } from '#core/model/limits';
import { shownRating } from '#core/model/labels/ratings';
import { ratingState } from '#core/view/filters';
import { asSeen } from '#core/view/label-first';
import type { SheetColumn } from '#core/view/sheet-columns';
import { selectionOf, type Selection } from '#workbench/session/selection';
import type { ViewState } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';

const mostCells = 20_000;

/** What a cell is on the clipboard. A stale answer is blank, or a paste would make it a fresh one. */
export function textAt(
  workbench: Workbench,
  id: CaseId,
  column: SheetColumn,
  from = workbench.draft,
): string {
  const own = workbench.of(column.variant);
  const { verdicts, viewer } = own;
  const draft = from.of(column.variant);
  const stored = draft.case(id);
  if (!stored) return '';
  const testCase = asSeen(stored, own);
  switch (column.kind) {
    case 'data':
      return cellOf(testCase, column.key);
    case 'output':
      return testCase.output?.text ?? '';
    case 'rating':
      return shownRating(testCase, viewer) ? ratingState(testCase, viewer) : '';
    case 'criterion':
      return verdicts.get(column.criterion.id, id)?.status.toUpperCase() ?? '';
    case 'question': {
      const shown = shownAnswer(testCase, column.question, viewer);
      return shown?.isStale === false
        ? answerText(column.question, shown.answer.value, draft.settings)
        : '';
    }
  }
}

/** With these of the selected cases. */
export function blockOf(
  workbench: Workbench,
  state: ViewState,
  { ids, columns }: Selection,
  from?: Draft,
): Copied {
  return {
    rows: ids.map((id) => columns.map((column) => textAt(workbench, id, column, from))),
    computed: columns.flatMap((each, place) =>
      each.kind === 'data' && !each.column.retrieval ? [] : place,
    ),
    isWholeRows: state.extent?.whole === 'rows',
  };
}

/** By type, if the selection is small enough to be copied at once. */
export function smallCopy(workbench: Workbench): Record<string, string> | undefined {
  const selection = selectionOf(workbench.state);
  if (selection.ids.length * selection.columns.length > mostCells) return undefined;
  const block = blockOf(workbench, workbench.state, selection);
  if (block.rows.flat().reduce((sum, { length }) => sum + length, 0) > limits.cellLength)
    return undefined;
  const { text, html } = writeClipboard(block);
  return { 'text/plain': text, 'text/html': html };
}
