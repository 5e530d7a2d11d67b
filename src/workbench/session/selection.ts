import type { CaseId } from '#core/model/dataset';
import { sheetColumns, type SheetColumn, type SheetShape } from '#core/view/sheet-columns';
import { columnKeys } from './cursor';
import { ghostRow, type ViewState } from './state';

/** Places on screen, ends included. The ghost row's index is the number of cases in view. */
interface Bounds {
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
}

type Selecting = SheetShape & Pick<ViewState, 'viewIds' | 'active' | 'extent'>;

let lastFound = 0;

export function rowIndexOf(viewIds: readonly CaseId[], row: CaseId): number {
  if (row === ghostRow) return viewIds.length;
  // The cursor seldom goes far, so looking near the last answer spares a pass over every case.
  const found = viewIds.indexOf(row, Math.max(0, lastFound - 100));
  lastFound = found >= 0 ? found : viewIds.indexOf(row);
  return lastFound >= 0 ? lastFound : viewIds.length;
}

export function boundsOf(state: Selecting): Bounds {
  const { viewIds, active, extent } = state;
  const keys = columnKeys(state);
  const corners = extent ? [active, extent] : [active];
  const whole = extent?.whole;
  const rows =
    whole === 'columns' || whole === 'sheet'
      ? [0, Math.max(0, viewIds.length - 1)]
      : corners.map(({ row }) => rowIndexOf(viewIds, row));
  const columns =
    whole === 'rows' || whole === 'sheet'
      ? [0, keys.length - 1]
      : corners.map(({ column }) => Math.max(0, keys.indexOf(column)));
  return {
    top: Math.min(...rows),
    bottom: Math.max(...rows),
    left: Math.min(...columns),
    right: Math.max(...columns),
  };
}

export interface Selection {
  /** Without the ghost row. */
  readonly ids: readonly CaseId[];
  readonly columns: readonly SheetColumn[];
}

/** Answers are edited apart from the data that they judge, as ratings are. */
export function holdsAnswers({ columns }: Selection): boolean {
  return columns[0]?.kind !== 'data' && columns.some(({ kind }) => kind === 'question');
}

export function selectionOf(state: Selecting): Selection {
  const { top, bottom, left, right } = boundsOf(state);
  return {
    ids: state.viewIds.slice(top, bottom + 1),
    columns: sheetColumns(state).slice(left, right + 1),
  };
}
