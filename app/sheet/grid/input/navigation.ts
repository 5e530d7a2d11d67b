import { answersGiven } from '#core/model/labels/answers';
import { ratingsOf } from '#core/model/labels/ratings';
import { caseSeen } from '#core/view/label-first';
import { columnWith } from '#core/view/sheet-columns';
import { columnKeys } from '#workbench/session/cursor';
import { rowIndexOf } from '#workbench/session/selection';
import { ghostRow, type CellAddress } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';

export interface Step {
  readonly rows?: number;
  readonly columns?: number;
}

const clamp = (value: number, max: number): number => Math.max(0, Math.min(max, value));

/** The cell a step away, within the sheet. Only a step of one row reaches the ghost row. */
export function stepFrom(
  { state }: Workbench,
  from: CellAddress,
  { rows = 0, columns = 0 }: Step,
): CellAddress {
  const keys = columnKeys(state);
  const lastRow = state.viewIds.length - (Math.abs(rows) > 1 ? 1 : 0);
  const row = clamp(rowIndexOf(state.viewIds, from.row) + rows, lastRow);
  const column = clamp(keys.indexOf(from.column) + columns, keys.length - 1);
  return { row: state.viewIds[row] ?? ghostRow, column: keys[column] ?? from.column };
}

function isFilled(workbench: Workbench, { row, column: key }: CellAddress): boolean {
  const column = columnWith(workbench.state, key);
  const own = workbench.of(column?.variant);
  const testCase = caseSeen(own, row);
  if (!testCase || !column) return false;
  if (column.kind === 'output') return !!testCase.output;
  if (column.kind === 'rating') return ratingsOf(testCase).length > 0;
  if (column.kind === 'question') return answersGiven(testCase, column.question).length > 0;
  return !!(column.kind === 'criterion'
    ? own.verdicts.get(column.criterion.id, row)
    : testCase.cells[key]);
}

/** Ctrl+arrow: to the end of a run of filled cells, else to the next filled one, else the edge. */
export function jumpFrom(
  workbench: Workbench,
  from: CellAddress,
  { rows = 0, columns = 0 }: Step,
): CellAddress {
  const { state } = workbench;
  const line = rows ? state.viewIds : columnKeys(state);
  const direction = rows || columns;
  const at = (index: number): CellAddress => ({ ...from, [rows ? 'row' : 'column']: line[index] });
  const has = (index: number): boolean => line[index] !== undefined;
  const filled = (index: number): boolean => has(index) && isFilled(workbench, at(index));
  let index = rows ? rowIndexOf(line, from.row) : line.indexOf(from.column);
  if (!has(index + direction)) return from;
  const isInRun = filled(index) && filled(index + direction);
  do index += direction;
  while (isInRun ? filled(index + direction) : !filled(index) && has(index + direction));
  return at(index);
}
