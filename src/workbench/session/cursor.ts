import type { Assignment } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { stepThrough, type Steps } from '#core/model/lists/steps';
import { hasVariants, keyIn, splitKey, variantAssigned } from '#core/model/variants';
import { columnWith, sheetColumns, type SheetShape } from '#core/view/sheet-columns';
import {
  ghostRow,
  outputColumn,
  ratingColumn,
  type CellAddress,
  type ColumnKey,
  type ViewState,
} from './state';

export { shownColumns } from '#core/view/sheet-columns';

type Shape = SheetShape & Pick<ViewState, 'viewIds'>;

export function columnKeys(shape: SheetShape): ColumnKey[] {
  return sheetColumns(shape).map(({ key }) => key);
}

/** While the cursor is in a variant's group, that variant has the focus: either brings the other. */
export function withFocus(before: ViewState, changes: Partial<ViewState>): Partial<ViewState> {
  const { active, focus } = changes;
  if (!active && !focus) return changes;
  const state = { ...before, ...changes };
  const variant = hasVariants(state.settings) && columnWith(state, state.active.column)?.variant;
  if (!variant || variant === state.focus) return changes;
  if (!focus) return { ...changes, focus: variant };
  const column = keyIn(splitKey(state.active.column).key, focus);
  if (!columnWith(state, column)) return changes;
  // For a hidden variant the cursor leaves the groups, or its own would take the focus back.
  const keys = columnKeys(state);
  const shown = keys.includes(column) ? column : (keys[0] as ColumnKey);
  return { ...changes, active: { ...state.active, column: shown }, extent: undefined };
}

/**
 * Keeps the cursor on its cell, or where that cell has gone, at the same place on screen. For the
 * last case that is the ghost row: moving up would put the next typing over another case.
 */
export function cursorAfterChange(
  before: ViewState,
  after: Shape,
): Pick<ViewState, 'active' | 'extent'> {
  const keys = columnKeys(after);
  const isRowKept = ({ row }: CellAddress): boolean =>
    before.viewIds === after.viewIds || row === ghostRow || after.viewIds.includes(row);
  const isKept = (cell: CellAddress): boolean => isRowKept(cell) && keys.includes(cell.column);
  const { active, extent } = before;
  if (isKept(active)) return { active, extent: extent && isKept(extent) ? extent : undefined };

  const rowIndex = before.viewIds.indexOf(active.row);
  const row = isRowKept(active) ? active.row : (after.viewIds[rowIndex] ?? ghostRow);
  const earlier = columnKeys(before);
  // A whole group may have gone, so it is the nearest column on the left that is still there.
  const column =
    earlier
      .slice(0, earlier.indexOf(active.column) + 1)
      .concat(active.column)
      .findLast((key) => keys.includes(key)) ??
    keys[0] ??
    outputColumn;
  return { active: { row, column }, extent: undefined };
}

function placeOf(assignment: Assignment): Partial<CellAddress> {
  switch (assignment.to) {
    case 'setting':
      return {};
    case 'variant':
      return { column: keyIn(outputColumn, assignment.id) };
    case 'answer':
      return {
        row: assignment.id,
        column: keyIn(assignment.question, variantAssigned(assignment)),
      };
    case 'cell':
      return { row: assignment.id, column: assignment.column };
    case 'rating':
      return { row: assignment.id, column: keyIn(ratingColumn, assignment.variant) };
    case 'case':
      return { row: assignment.id };
    case 'caseField':
      if (assignment.field === 'output')
        return { row: assignment.id, column: keyIn(outputColumn, assignment.variant) };
      return assignment.field === 'order' ? { row: assignment.id } : {};
    default:
      return { column: assignment.id };
  }
}

interface ChangedCell {
  readonly cell?: CellAddress;
  /** The search, the filters or hidden columns keep every changed cell off screen. */
  readonly isOutOfSight?: boolean;
}

/** The topmost, leftmost cell in view that an undo or a redo changed, or else one out of sight. */
export function* changedCell(
  assignments: readonly Assignment[],
  state: ViewState,
  draft: Draft,
): Steps<ChangedCell> {
  const { active, viewIds, focus } = state;
  const keys = columnKeys(state);
  /** Whether it has a change in a column on show. */
  const rows = new Map<string, boolean>();
  /** Whether the sheet has it. */
  const columns = new Map<ColumnKey, boolean>();
  let first: CellAddress | undefined;
  let isShared = false;
  yield* stepThrough(assignments, (each) => {
    const { row, column } = placeOf(each);
    if (column && !columns.has(column)) columns.set(column, !!columnWith(state, column));
    if (!row) return (isShared ||= /^(criterion|question)/.test(each.to));
    if (!first && draft.case(row) && (!column || columns.get(column)))
      first = { row, column: column ?? active.column };
    return rows.get(row) || rows.set(row, keys.includes(column ?? active.column));
  });
  if (first && !viewIds.some((id) => rows.get(id))) return { cell: first, isOutOfSight: true };

  const row = viewIds.find((id) => rows.has(id));
  // A criterion or a question has a column in each group, and the cursor stays in its own.
  const own = [...columns.keys()].map((key) => keyIn(key, focus));
  const column =
    keys.find((key) => isShared && own.includes(key)) ?? keys.find((key) => columns.has(key));
  return (row ?? column)
    ? { cell: { row: row ?? active.row, column: column ?? active.column } }
    : {};
}
