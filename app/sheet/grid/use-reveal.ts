import { rowIndexOf } from '#workbench/session/selection';
import type { CellAddress } from '#workbench/session/state';
import { useEffect, useEffectEvent, useLayoutEffect, useRef, type RefObject } from 'react';
import { useView, useWorkbench } from '../workbench-context';
import type { Layout } from './use-layout';

const lookAhead = 70;

/** The least scrolling that shows `start` to `end`, with the start winning if both cannot fit. */
function offsetShowing(offset: number, room: number, start: number, end: number): number {
  return Math.min(start, Math.max(offset, end - room));
}

/** Scrolls to the cursor whenever it is set, and to the selection's far corner as that moves. */
export function useReveal(
  scroller: RefObject<HTMLElement | null>,
  { slots, width, pinnedWidth, headerHeight }: Layout,
  rowHeight: number,
): void {
  const workbench = useWorkbench();
  const active = useView((state) => state.active);
  const extent = useView((state) => state.extent);
  const revealed = useRef<CellAddress>(undefined);

  const reveal = useEffectEvent(() => {
    const element = scroller.current;
    const isCursorSet = revealed.current !== active;
    revealed.current = active;
    const target = isCursorSet ? active : extent;
    if (!element || !target || extent?.whole === 'sheet') return;
    if (extent?.whole !== 'columns') {
      const top = rowIndexOf(workbench.state.viewIds, target.row) * rowHeight;
      const room = element.clientHeight - headerHeight;
      element.scrollTop = offsetShowing(element.scrollTop, room, top, top + rowHeight);
    }
    const slot = slots.find(({ key }) => key === target.column);
    if (!slot || slot.isPinned || extent?.whole === 'rows') return;
    const left = slot.left - pinnedWidth;
    const room = element.clientWidth - pinnedWidth;
    // An output comes into sight with its rating, and the last criterion with the + after it.
    const end =
      slot.kind === 'data'
        ? left + slot.width
        : Math.min(width - pinnedWidth, left + slot.width + lookAhead);
    element.scrollLeft = offsetShowing(element.scrollLeft, room, left, end);
  });
  useLayoutEffect(() => reveal(), [active, extent, rowHeight]);

  // In a narrow window every verdict may be out of sight, and Evaluate would seem to do nothing.
  const revealVerdicts = useEffectEvent(() => {
    const element = scroller.current;
    const first = slots.find(({ kind }) => kind === 'criterion');
    if (!element || !first) return;
    if (first.left + lookAhead > element.scrollLeft + element.clientWidth)
      element.scrollLeft = first.left + first.width + lookAhead - element.clientWidth;
  });
  useEffect(
    () =>
      workbench.store.subscribe((now, before) => {
        if (now.evaluatePresses !== before.evaluatePresses) revealVerdicts();
      }),
    [workbench],
  );

  // A panel that opens under or beside the grid must not cover the cursor.
  useEffect(() => {
    const element = scroller.current;
    if (!element) return;
    let height = element.clientHeight;
    let breadth = element.clientWidth;
    const observer = new ResizeObserver(() => {
      const bottom =
        (rowIndexOf(workbench.state.viewIds, workbench.state.active.row) + 1) * rowHeight +
        headerHeight -
        element.scrollTop;
      if (bottom <= height && bottom > element.clientHeight)
        element.scrollTop += bottom - element.clientHeight;
      const cursor = element.querySelector('[data-cursor]')?.getBoundingClientRect();
      const right = cursor ? cursor.right - element.getBoundingClientRect().left : 0;
      if (right <= breadth && right > element.clientWidth)
        element.scrollLeft += right - element.clientWidth;
      height = element.clientHeight;
      breadth = element.clientWidth;
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [scroller, workbench, rowHeight, headerHeight]);
}
