import type { Share } from '#core/sharing/link/status';
import type { PersonHere } from '#core/sharing/people/people-here';
import { columnKeys } from '#workbench/session/cursor';
import type { ViewState } from '#workbench/session/state';
import { useLayoutEffect, type ReactNode } from 'react';
import { useWorkbench } from '../sheet/workbench-context';
import { colourOf, usePeopleHere } from './use-presence';
import './presence.css';

/** The drawn cells that have somebody's cursor. */
function cellsOf(
  people: readonly PersonHere[],
  state: ViewState,
): Map<HTMLElement, Set<PersonHere>> {
  const found = new Map<HTMLElement, Set<PersonHere>>();
  const grid = people.length > 0 && document.querySelector('.grid');
  if (!grid) return found;
  const rows = new Map(
    Array.from(grid.querySelectorAll('.grid-rows > *'), (row) => [
      state.viewIds[Number(row.getAttribute('aria-rowindex')) - 2],
      row,
    ]),
  );
  const keys = columnKeys(state);
  for (const person of people) {
    for (const { row, column } of person.cells) {
      const drawn = rows.get(row);
      const header = drawn && grid.querySelector(`[data-header-button="${keys.indexOf(column)}"]`);
      const position = header?.closest('[aria-colindex]')?.getAttribute('aria-colindex');
      const cell = position && drawn?.querySelector<HTMLElement>(`[aria-colindex="${position}"]`);
      if (cell) found.set(cell, (found.get(cell) ?? new Set<PersonHere>()).add(person));
    }
  }
  return found;
}

/**
 * Marks the cells that others are on. It is drawn whenever the grid is, and sets the marks on the
 * cells' elements, so that no row is drawn again for a cursor that moves.
 */
export function OthersCursors({ share }: { readonly share: Share }): ReactNode {
  const workbench = useWorkbench();
  const people = usePeopleHere(share);
  useLayoutEffect(() => {
    const cells = cellsOf(people, workbench.state);
    for (const [cell, those] of cells) {
      const [first, ...rest] = [...those] as [PersonHere, ...PersonHere[]];
      cell.dataset.member = rest.length > 0 ? `${first.name} +${rest.length}` : first.name;
      cell.style.setProperty('--member', colourOf(first));
    }
    return () => {
      for (const cell of cells.keys()) delete cell.dataset.member;
    };
  });
  return null;
}
