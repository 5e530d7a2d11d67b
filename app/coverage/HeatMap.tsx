import { addCases } from '#core/commands/cases';
import type { Crossing, Dimension } from '#core/coverage/coverage';
import { filterFor, isQuestion } from '#core/coverage/dimensions';
import { byValue } from '#core/model/categories';
import type { Cells } from '#core/model/dataset';
import { titleOf } from '#core/model/names';
import { counted, formatCount } from '#core/model/wording';
import { shownColumns } from '#workbench/session/cursor';
import type { Workbench } from '#workbench/session/workbench';
import { ChevronLeft, ChevronRight, Sparkles } from 'lucide-react';
import { useState, type CSSProperties, type ReactNode } from 'react';
import { IconButton } from '../kit/Button';
import { focusSheet } from '../kit/focus';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { FilterButton } from './FilterButton';
import { useRovingFocus } from './use-roving-focus';
import { labelIn } from './value-label';

/** A page of a dimension's values, the most frequent ones first, and the control that turns it. */
function usePage({ column, values }: Dimension, size: number): [string[], ReactNode] {
  const [wanted, setWanted] = useState(0);
  const last = Math.max(0, Math.ceil(values.length / size) - 1);
  const page = Math.min(wanted, last);
  const start = page * size;
  const shown = values.slice(start, start + size).map(({ value }) => value);
  // Sorted by value, so that filling a gap does not move the cells around.
  if (!isQuestion(column)) shown.sort(byValue);
  const pager = last > 0 && (
    <div className="coverage-note row">
      <span className="truncate spacer">
        {titleOf(column)}: {formatCount(start + 1)}–{formatCount(start + shown.length)} of{' '}
        {formatCount(values.length)}
      </span>
      <IconButton
        icon={ChevronLeft}
        label={`${isQuestion(column) ? 'Earlier' : 'Commoner'} ${titleOf(column)} values`}
        onClick={() => setWanted(Math.max(0, page - 1))}
      />
      <IconButton
        icon={ChevronRight}
        label={`${isQuestion(column) ? 'Later' : 'Rarer'} ${titleOf(column)} values`}
        onClick={() => setWanted(Math.min(last, page + 1))}
      />
    </div>
  );
  return [shown, pager];
}

function generateHere(workbench: Workbench, fixed: Cells): void {
  workbench.set({ dialog: { kind: 'generate', fixed } });
}

function fillGap(workbench: Workbench, cells: Cells, name: string): void {
  const added = workbench.dispatch((draft) =>
    addCases(draft, [{ cells, provenance: { source: 'typed' } }]),
  );
  const row = added?.ids[0];
  if (row === undefined) return;
  const { columns, active } = workbench.state;
  const column = shownColumns(columns).find(({ id }) => !(id in cells))?.id ?? active.column;
  workbench.moveCursor({ row, column });
  const generateInstead = (): void => {
    workbench.undo();
    generateHere(workbench, cells);
  };
  workbench.offerUndo(`Added a case for ${name}.`, [
    { label: 'Generate here', run: generateInstead },
  ]);
  focusSheet();
}

export function HeatMap({ crossing }: { readonly crossing: Crossing }): ReactNode {
  const workbench = useWorkbench();
  const { rows, columns, counts, enough } = crossing;
  const settings = useView((state) => state.settings);
  // An answer is someone's to give, so a new case cannot be made with one.
  const canFill = !workbench.limitedTo && !isQuestion(rows.column) && !isQuestion(columns.column);
  const [rowValues, rowPager] = usePage(rows, 30);
  const [columnValues, columnPager] = usePage(columns, 10);
  const width = columnValues.length;
  const { onKeyDown, propsAt } = useRovingFocus(rowValues.length * width, width);
  const countOf = (row: string, column: string): number => counts.get(row)?.get(column) ?? 0;
  const most = Math.max(
    1,
    ...rowValues.flatMap((row) => columnValues.map((column) => countOf(row, column))),
  );
  const title = `${titleOf(rows.column)} × ${titleOf(columns.column)}`;

  function combination(row: string, column: string, index: number): ReactNode {
    const count = countOf(row, column);
    const name = `${labelIn(rows.column, row, settings)} × ${labelIn(columns.column, column, settings)}`;
    const cells = { [rows.column.id]: row, [columns.column.id]: column };
    const label = `${name}: ${count === 0 && canFill ? 'no case, add one' : counted(count, 'case')}${count > 0 && count < enough ? ', thin' : ''}`;
    const shared = { 'aria-label': label, title: label, ...propsAt(index) };
    return count === 0 && canFill ? (
      <>
        <button
          type="button"
          className="gap"
          // The second click of a double click arrives before the recount.
          onClick={({ detail }) => (detail > 1 ? focusSheet() : fillGap(workbench, cells, name))}
          {...shared}
        >
          +
        </button>
        <IconButton
          className="generate-here"
          icon={Sparkles}
          label={`Generate here: ${name}`}
          tabIndex={-1}
          onClick={() => generateHere(workbench, cells)}
        />
      </>
    ) : (
      <FilterButton
        className={count === 0 ? 'gap' : count < enough ? 'thin' : undefined}
        style={{ '--heat': count / most } as CSSProperties}
        filters={[filterFor(rows.column, row), filterFor(columns.column, column)]}
        {...shared}
      >
        {formatCount(count)}
      </FilterButton>
    );
  }

  const header = (value: string, scope: 'row' | 'col'): ReactNode => {
    const label = labelIn((scope === 'row' ? rows : columns).column, value, settings);
    return (
      <th key={value} scope={scope} className="truncate" title={label}>
        {label}
      </th>
    );
  };
  return (
    <div className="heat-map">
      <h2 className="coverage-heading eyebrow truncate">{title}</h2>
      <div className="row">
        {rowPager}
        {columnPager}
      </div>
      <div className="heat-map-cells">
        <table aria-label={title} onKeyDown={onKeyDown}>
          <thead>
            <tr>
              <td />
              {columnValues.map((value) => header(value, 'col'))}
            </tr>
          </thead>
          <tbody>
            {rowValues.map((row, y) => (
              <tr key={row}>
                {header(row, 'row')}
                {columnValues.map((column, x) => (
                  <td key={column}>{combination(row, column, y * width + x)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="coverage-note">
        {canFill && '+ adds a missing case · '}◤ thin: under {counted(enough, 'case')}
      </p>
    </div>
  );
}
