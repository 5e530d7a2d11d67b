import { fillCells } from '#core/commands/cells';
import { addColumns, deleteColumn, readersOf } from '#core/commands/columns';
import { moveColumn, type Side } from '#core/commands/layout';
import { inverseOf } from '#core/model/change';
import { cellOf, type Case, type Column, type ColumnId } from '#core/model/dataset';
import { titleOf } from '#core/model/names';
import { renameNamesakes } from '#core/model/edits/namesakes';
import { isStillOwn } from '#core/model/edits/take-back';
import { counted } from '#core/model/wording';
import { columnKeys } from '#workbench/session/cursor';
import type { Interruption } from '#workbench/session/interruption';
import { notifyFailure } from '#workbench/session/notices';
import { boundsOf, holdsAnswers, selectionOf, type Selection } from '#workbench/session/selection';
import type { Command } from '#workbench/session/sheet';
import type { ColumnKey } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';

/** With the cells of `source`, or else with nothing. */
function fillSelection(
  workbench: Workbench,
  label: string,
  source?: Case,
  selection = selectionOf(workbench.state),
): void {
  if (holdsAnswers(selection)) {
    import('./answer-cells')
      .then(({ fillAnswers }) => fillAnswers(workbench, selection, label, source?.id))
      .catch(notifyFailure);
    return;
  }
  const columns = selection.columns.flatMap(({ kind, key }) => (kind === 'data' ? key : []));
  const textFor = (column: ColumnId): string => (source ? cellOf(source, column) : '');
  void workbench.perform(source ? 'Filling' : 'Clearing', (draft) =>
    fillCells(draft, selection.ids, columns, textFor, label),
  );
}

export function clearSelection(
  workbench: Workbench,
  label = 'clear cells',
  selection?: Selection,
): void {
  fillSelection(workbench, label, undefined, selection);
}

/** Copies the selection's first row over the rest; with one row selected, the row above it. */
export function fillDown(workbench: Workbench): void {
  const { top, bottom } = boundsOf(workbench.state);
  const source = workbench.draft.case(
    workbench.state.viewIds[top === bottom ? top - 1 : top] ?? '',
  );
  if (source) fillSelection(workbench, 'fill down', source);
}

/** One place left or right. */
export function nudgeColumn(workbench: Workbench, key: ColumnKey, side: Side): void {
  const keys = columnKeys(workbench.state);
  const target = keys[keys.indexOf(key) + (side === 'before' ? -1 : 1)] ?? '';
  workbench.dispatch((draft) => moveColumn(draft, key, target, side));
  workbench.moveCursor({ row: workbench.state.active.row, column: key });
}

/** The new column's header is then ready for its name. */
export function appendColumn(workbench: Workbench): void {
  const [column] = workbench.dispatch((draft) => addColumns(draft, ['']))?.columns ?? [];
  if (!column) return;
  workbench.moveCursor({ row: workbench.state.active.row, column: column.id });
  workbench.set({ renaming: column.id });
}

export function removeColumn(workbench: Workbench, column: Column): void {
  void workbench.perform(
    'Deleting the column',
    (draft) => deleteColumn(draft, column),
    (edit) => {
      const readers = readersOf(workbench.draft, column);
      const warning = readers.length > 0 ? ` Choose another column for ${readers.join(', ')}.` : '';
      if (edit) workbench.offerUndo(`Deleted the column “${titleOf(column)}”.${warning}`);
    },
  );
}

/** Brings back what the other tab took away and stores the text in it, as one undo step. */
export async function resumeTyping(
  workbench: Workbench,
  interruption: Interruption,
  text: string,
): Promise<void> {
  const { field, findRemoval } = interruption;
  const removal = findRemoval ? await findRemoval() : interruption.removal;
  const { typing } = workbench;
  // The other tab's changes are as they are stored, and the text is of the variant that it was typed in.
  const stored = workbench.of();
  const assignments = inverseOf(removal).filter((each) => isStillOwn(stored.draft, each));
  const steps: [Workbench, Command][] = [
    [stored, () => ({ label: 'bring back', assignments })],
    [stored, (draft) => renameNamesakes(draft, assignments)],
    [workbench, (draft) => field.store(draft, text)],
  ];
  typing.finish();
  for (const [own, command] of steps) {
    own.autosave(command);
    typing.flush();
  }
  typing.finish();
  const { row = workbench.state.active.row, column = workbench.state.active.column } = field;
  workbench.showCell({ row, column });
}

export async function spreadIntoColumns(
  workbench: Workbench,
  ids: readonly ColumnId[],
): Promise<void> {
  const { spreadColumns } = await import('#core/commands/spread');
  await workbench.perform(
    'Spreading',
    (draft) =>
      spreadColumns(
        draft,
        ids.flatMap((id) => draft.column(id) ?? []),
      ),
    (made) => made && workbench.offerUndo(`Spread into ${counted(made.columns.length, 'column')}.`),
    { key: `spread ${ids.join()}` },
  );
}
