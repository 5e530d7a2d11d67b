import { addCases, deleteCases } from '#core/dataset/commands/cases';
import { writeCells } from '#core/dataset/commands/cells';
import { addColumns, deleteColumn } from '#core/dataset/commands/columns';
import type { Column } from '#core/dataset/model';
import { columnsRead } from '#core/grading/columns';
import { counted } from '#core/wording';
import { fillOutputsFromColumn } from './column-outputs';
import { evaluate } from './evaluate';
import { selectionOf } from './selection';
import { outputColumn, type CellAddress, type ColumnKey } from './state';
import type { Workbench } from './workbench';

export function moveCursor(workbench: Workbench, active: CellAddress): void {
  workbench.set({ active, extent: undefined });
}

export function appendCase(workbench: Workbench, column: ColumnKey): void {
  const added = workbench.dispatch((draft) =>
    addCases(draft, [{ cells: {}, provenance: { source: 'typed' } }]),
  );
  const [row] = added?.ids ?? [];
  if (row) moveCursor(workbench, { row, column });
}

export function deleteSelectedCases(workbench: Workbench): void {
  const { ids } = selectionOf(workbench.state);
  if (workbench.dispatch((draft) => deleteCases(draft, ids))) {
    workbench.offerUndo(`Deleted ${counted(ids.length, 'case')}.`);
  }
}

export function clearSelection(workbench: Workbench): void {
  const { ids, keys } = selectionOf(workbench.state);
  workbench.dispatch((draft) => {
    const columns = keys.filter((key) => draft.column(key));
    const writes = ids.flatMap((id) => columns.map((column) => ({ id, column, text: '' })));
    return writeCells(draft, writes, { label: 'clear cells' });
  });
}

/** The new column's header is then ready for its name. */
export function appendColumn(workbench: Workbench): void {
  const [column] = workbench.dispatch((draft) => addColumns(draft, ['']))?.columns ?? [];
  if (!column) return;
  moveCursor(workbench, { row: workbench.state.active.row, column: column.id });
  workbench.set({ renaming: column.id });
}

export function removeColumn(workbench: Workbench, column: Column): void {
  if (!workbench.dispatch((draft) => deleteColumn(draft, column))) return;
  const readers = workbench.draft.criteria
    .filter(({ config }) => columnsRead(config).includes(column.name))
    .map(({ config }) => `“${config.name}”`);
  const warning = readers.length > 0 ? ` Choose another column for ${readers.join(', ')}.` : '';
  workbench.offerUndo(`Deleted the column “${column.name}”.${warning}`);
}

/** What a cell's play button does: makes the outputs again, or grades them. */
export async function runCells(
  workbench: Workbench,
  ids: readonly string[],
  column: ColumnKey,
): Promise<void> {
  const source = workbench.draft.settings.outputSource;
  if (column === outputColumn && source) await fillOutputsFromColumn(workbench, source, ids);
  else if (workbench.draft.criterion(column)) {
    await evaluate(workbench, { criterionIds: [column], caseIds: ids });
  }
}
