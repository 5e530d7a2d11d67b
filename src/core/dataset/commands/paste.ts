import { widthOf, type Block } from '#core/formats/clipboard';
import { joinEdits, type Edit } from '../change';
import type { Draft } from '../draft';
import { limits } from '../limits';
import type { CaseId, Cells, ColumnId } from '../model';
import { addCases, checkCaseCount } from './cases';
import { checkCellLength, writeCells } from './cells';
import { addColumns } from './columns';

/** The cases and data columns on screen, from the cell pasted at onwards. */
export interface PasteTarget {
  readonly ids: readonly CaseId[];
  readonly columns: readonly ColumnId[];
}

export interface Pasted extends Edit, PasteTarget {
  readonly addedCases: number;
  readonly addedColumns: number;
}

/** Overwrites in place, and adds cases and columns for what does not fit. */
export function pasteBlock(draft: Draft, target: PasteTarget, rows: Block): Pasted {
  const width = widthOf(rows);
  const keptIds = target.ids.slice(0, rows.length);
  checkCaseCount(draft.caseCount + rows.length - keptIds.length);
  const missingColumns = Math.max(0, width - target.columns.length);
  const newColumns = addColumns(draft, Array<string>(missingColumns).fill(''));
  const columns = [...target.columns.slice(0, width), ...newColumns.columns.map(({ id }) => id)];
  rows.forEach((row, y) => {
    const x = row.findIndex((text) => text.length > limits.cellLength);
    if (x >= 0) checkCellLength(row[x] ?? '', `Row ${y + 1}, column ${x + 1} of the pasted text`);
  });

  const writes = keptIds.flatMap((id, y) =>
    (rows[y] ?? []).map((text, x) => ({ id, column: columns[x] as ColumnId, text })),
  );
  const provenance = { source: 'pasted' } as const;
  const newCases = addCases(
    draft,
    rows.slice(keptIds.length).map((row) => ({ cells: cellsOf(row, columns), provenance })),
  );
  return {
    ...joinEdits('paste', [newColumns, writeCells(draft, writes), newCases]),
    ids: keptIds.concat(newCases.ids),
    columns,
    addedCases: newCases.ids.length,
    addedColumns: missingColumns,
  };
}

function cellsOf(row: readonly string[], columns: readonly ColumnId[]): Cells {
  const cells: Record<ColumnId, string> = {};
  row.forEach((text, x) => {
    if (text !== '') cells[columns[x] as ColumnId] = text;
  });
  return cells;
}
