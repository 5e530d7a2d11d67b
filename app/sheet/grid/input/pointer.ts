import { appendCase } from '#workbench/editing/case-actions';
import { columnKeys } from '#workbench/session/cursor';
import { boundsOf } from '#workbench/session/selection';
import { ghostRow, outputColumn, type CellAddress, type Extent } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';
import type { DOMAttributes, MouseEvent } from 'react';
import { focusSheet } from '../../../kit/focus';
import { followDrag } from './drag';
import { dragCases, dragColumn } from './drag-move';
import type { GridKeyboard } from './keyboard';
import type { Layout, Slot } from '../use-layout';

interface Hit {
  /** -1 is the header. */
  readonly rowIndex: number;
  readonly slot: Slot;
}

function hitOf(target: Element, { slots }: Layout): Hit | undefined {
  const position = Number(target.closest('[aria-colindex]')?.getAttribute('aria-colindex'));
  const slot = slots[position - 1];
  const rowIndex = Number(target.closest('[role=row]')?.getAttribute('aria-rowindex')) - 2;
  return slot && { rowIndex, slot };
}

function wholeFor({ rowIndex, slot }: Hit): Extent['whole'] {
  if (slot.kind === 'number') return rowIndex < 0 ? 'sheet' : 'rows';
  return rowIndex < 0 ? 'columns' : undefined;
}

/** A finger sends mouse events too, though only for a tap and not when it scrolls. */
let isTouch = false;

/**
 * Selecting by mouse: click, Shift+click and drag, on cells, row numbers and headers. A tap opens a
 * case, and another on the same cell edits it.
 */
export function pointerHandlers(
  workbench: Workbench,
  keyboard: GridKeyboard,
  layout: Layout,
  rowHeight: number,
): DOMAttributes<HTMLElement> {
  function addressOf({ rowIndex, slot }: Hit): CellAddress {
    const { state } = workbench;
    return {
      row: rowIndex < 0 ? state.active.row : (state.viewIds[rowIndex] ?? ghostRow),
      column: slot.index < 0 ? (columnKeys(state)[0] ?? outputColumn) : slot.key,
    };
  }

  function addressAt(grid: HTMLElement, x: number, y: number): CellAddress {
    const { viewIds } = workbench.state;
    const rowIndex = Math.floor((y + grid.scrollTop - layout.headerHeight) / rowHeight);
    const left = x < layout.pinnedWidth && grid.scrollLeft === 0 ? x : x + grid.scrollLeft;
    const slot = layout.slots.findLast(
      (each) => each.index === 0 || (each.index > 0 && each.left <= left),
    );
    return addressOf({
      rowIndex: Math.max(0, Math.min(rowIndex, viewIds.length - 1)),
      slot: slot as Slot,
    });
  }

  function dragSelection(event: MouseEvent<HTMLElement>, whole: Extent['whole']): void {
    const grid = event.currentTarget;
    followDrag(grid, event, (x, y) => {
      const { active, extent } = workbench.state;
      const to = addressAt(grid, x, y);
      const isSame = (other: CellAddress): boolean =>
        other.row === to.row && other.column === to.column;
      if (!isSame(extent ?? active))
        workbench.set({ extent: whole || !isSame(active) ? { ...to, whole } : undefined });
    });
  }

  function isSelectedRow({ rowIndex, slot }: Hit): boolean {
    const { top, bottom } = boundsOf(workbench.state);
    const hasRows = workbench.state.extent?.whole === 'rows';
    return hasRows && slot.kind === 'number' && rowIndex >= top && rowIndex <= bottom;
  }

  function tappedCell({ target, currentTarget }: MouseEvent): CellAddress | undefined {
    const element = target as Element;
    const isOnCell =
      isTouch && currentTarget.contains(element) && element.closest('[role=gridcell]');
    const hit =
      isOnCell && !element.closest('button, textarea, [role=listbox]') && hitOf(element, layout);
    const address = hit ? addressOf(hit) : undefined;
    return address?.row === ghostRow ? undefined : address;
  }

  function onClick(event: MouseEvent<HTMLElement>): void {
    const tapped = tappedCell(event);
    if (!tapped) return;
    const { active, isInspectorOpen } = workbench.state;
    const isAgain = isInspectorOpen && active.row === tapped.row && active.column === tapped.column;
    if (isAgain && !(event.target as Element).closest('[aria-readonly]')) {
      focusSheet();
      return keyboard.open();
    }
    workbench.moveCursor(tapped);
    keyboard.inspect();
  }

  function onMouseDown(event: MouseEvent<HTMLElement>): void {
    const target = event.target as Element;
    // Events from a menu's portal bubble here too.
    if (
      !event.currentTarget.contains(target) ||
      target.closest('input, textarea, [role=columnheader] button, [data-own-pointer]')
    )
      return;
    event.preventDefault();
    workbench.typing.finish();
    (document.activeElement as HTMLElement | null)?.blur();
    keyboard.tabRun = undefined;
    if (event.button === 0 && tappedCell(event)) return;
    const hit = hitOf(target, layout);
    if (hit && isSelectedRow(hit) && !event.shiftKey) {
      if (event.button === 0) dragCases(workbench, event, layout, rowHeight);
    } else if (hit && (event.button === 0 || !target.closest('[aria-selected=true]'))) {
      select(event, hit);
    }
    focusSheet();
  }

  function select(event: MouseEvent<HTMLElement>, hit: Hit): void {
    const address = addressOf(hit);
    const whole = wholeFor(hit);
    const isGhost =
      address.row === ghostRow &&
      hit.rowIndex >= 0 &&
      hit.slot.kind === 'data' &&
      workbench.canEdit;
    if (event.shiftKey) workbench.set({ extent: { ...address, whole } });
    else if (isGhost && event.button === 0) appendCase(workbench, address.column);
    else workbench.set({ active: address, extent: whole && { ...address, whole } });
    if (event.button !== 0) return;
    if (whole === 'columns' && hit.slot.kind === 'data')
      dragColumn(workbench, event, layout, hit.slot);
    else dragSelection(event, whole);
  }

  return {
    onPointerDown: ({ pointerType }) => void (isTouch = pointerType === 'touch'),
    onMouseDown,
    onClick,
    onDoubleClick: ({ target }) => {
      const cell = (target as Element).closest('[role=gridcell]');
      if (!cell || isTouch || (target as Element).closest('button, textarea')) return;
      keyboard.open();
    },
    // Assistive tools move the focus to a cell itself.
    onFocus: ({ target }) => {
      const hit = target.matches('[role=gridcell]') && hitOf(target, layout);
      if (!hit) return;
      workbench.moveCursor(addressOf(hit));
      if (target.hasAttribute('data-cursor')) focusSheet();
    },
  };
}
