import { widthOf, type Block } from '#core/formats/clipboard/clipboard-rows';
import { joinEdits, type Edit } from '#core/model/change';
import type { CaseId, Cells, Column, ColumnId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { limits, checkCellLength } from '#core/model/limits';
import { namingFor, namingsFor, type Naming } from '#core/model/names';
import { inParts, stepThrough, type Steps } from '#core/model/lists/steps';
import { matchColumns } from './incoming/match-columns';
import { addingCases, checkCaseCount } from './cases';
import { writeRows, type CellWrite } from './cells';
import { addColumns, renameColumns } from './columns';

/** The cases and data columns on screen, from the cell pasted at onwards. */
export interface PasteTarget {
  readonly ids: readonly CaseId[];
  readonly columns: readonly ColumnId[];
}

export interface Pasted extends Edit, PasteTarget {
  readonly addedCases: number;
  readonly addedColumns: number;
  /** The cells went to the columns that their headers name, wherever the cursor was. */
  readonly isByHeader: boolean;
}

/** Where each column of a block goes, and the edits that make room for it. */
interface Placing {
  /** Nothing for one that is left out. */
  readonly columns: readonly (ColumnId | undefined)[];
  readonly addedColumns: number;
  readonly edits: readonly Edit[];
}

/** The sheet's column that each cell of a row names, if any. */
function columnsNamedBy(
  draft: Pick<Draft, 'columns'>,
  row: readonly string[],
): (Column | undefined)[] {
  // A row this wide is refused anyway, and naming its cells would take long.
  if (row.length > limits.columns) return [];
  const namings = namingsFor(row.map((cell) => cell.trim()));
  const filled = namings.filter((_, x) => row[x]?.trim());
  const matches = matchColumns(draft.columns, filled);
  return namings.map((each) => matches.get(each));
}

/** Whether the block's first row is the sheet's own headers, at least for half of its cells. */
export function repeatsHeaders(
  draft: Pick<Draft, 'columns'>,
  target: Pick<PasteTarget, 'columns'>,
  block: Block,
): boolean {
  const [first = []] = block;
  if (block.length < 2) return false;
  const named = columnsNamedBy(draft, first);
  const count = named.filter(Boolean).length;
  const most = Math.min(first.filter((cell) => cell.trim()).length, draft.columns.length);
  // One word may be a value that happens to name a column, and must not redirect the paste.
  const isInPlace = named.some((column, x) => column && column.id === target.columns[x]);
  return count * 2 >= most && (count > 1 || isInPlace);
}

/** Side by side from the cursor. Headers, if there are any, rename the columns under them. */
function placeInOrder(draft: Draft, target: PasteTarget, headers: readonly string[]): Placing {
  const kept = target.columns.slice(0, headers.length);
  const renamed = kept.flatMap((id, x) => {
    const [column, wanted] = [draft.column(id), headers[x]?.trim()];
    return column && wanted ? [{ column, wanted }] : [];
  });
  const others: Naming[] = draft.columns.filter((each) =>
    renamed.every(({ column }) => column !== each),
  );
  const names = new Map<Column, Naming>();
  for (const { column, wanted } of renamed) {
    const naming = namingFor(wanted, others);
    names.set(column, naming);
    others.push(naming);
  }
  const added = addColumns(draft, headers.slice(kept.length), others);
  return {
    columns: kept.concat(added.columns.map(({ id }) => id)),
    addedColumns: added.columns.length,
    edits: [renameColumns(draft, names), added],
  };
}

/** Each under the column that its header names, or in a new one. */
function placeByHeader(
  draft: Draft,
  headers: readonly string[],
  named: readonly (Column | undefined)[],
  rows: Block,
): Placing {
  const unknown = [...headers.keys()].filter(
    (x) => !named[x] && (headers[x]?.trim() || rows.some((row) => row[x])),
  );
  const newHeaders = unknown.map((x) => headers[x] ?? '');
  const added = addColumns(draft, newHeaders);
  const columns = headers.map((_, x) => named[x] ?? added.columns[unknown.indexOf(x)]);
  return {
    columns: columns.map((column) => (column?.retrieval ? undefined : column?.id)),
    addedColumns: unknown.length,
    edits: [added],
  };
}

/** Overwrites in place, and adds cases and columns for what does not fit. */
export function* pasteBlock(
  draft: Draft,
  target: PasteTarget,
  block: Block,
  hasHeaders = false,
): Steps<Pasted> {
  const first = (hasHeaders && block[0]) || [];
  const headers = Array.from({ length: widthOf(block) }, (_, x) => first[x] ?? '');
  const rows = hasHeaders ? block.slice(1) : block;
  const keptIds = target.ids.slice(0, rows.length);
  checkCaseCount(draft.caseCount + rows.length - keptIds.length);
  const named = columnsNamedBy(draft, first);
  const isByHeader = named.some(Boolean);
  const { columns, addedColumns, edits } = isByHeader
    ? placeByHeader(draft, headers, named, rows)
    : placeInOrder(draft, target, headers);
  yield* stepThrough(rows, (row, y) => {
    const x = row.findIndex((text) => text.length > limits.cellLength);
    if (x >= 0) checkCellLength(row[x] ?? '', `Row ${y + 1}, column ${x + 1} of the pasted text`);
  });

  const writesIn = (id: CaseId, y: number): CellWrite[] =>
    (rows[y] ?? []).flatMap((text, x) => (columns[x] ? { id, column: columns[x], text } : []));
  const written = yield* writeRows(draft, keptIds, columns.length, writesIn, { label: 'paste' });
  const provenance = { source: 'pasted' } as const;
  const added = yield* inParts(
    rows.slice(keptIds.length),
    (part) => part.map((row) => ({ cells: cellsOf(row, columns), provenance })),
    columns.length,
  );
  const newCases = yield* addingCases(draft, added);
  return {
    ...joinEdits('paste', [...edits, written, newCases]),
    ids: keptIds.concat(newCases.ids),
    columns: columns.filter((id) => id !== undefined),
    addedCases: newCases.ids.length,
    addedColumns,
    isByHeader,
  };
}

function cellsOf(row: readonly string[], columns: Placing['columns']): Cells {
  const cells: Record<ColumnId, string> = {};
  row.forEach((text, x) => {
    if (text !== '' && columns[x]) cells[columns[x]] = text;
  });
  return cells;
}
