import { moveColumn, type Side } from '#core/commands/layout';
import { moveSelectedCases } from '#workbench/editing/case-actions';
import type { Workbench } from '#workbench/session/workbench';
import type { MouseEvent } from 'react';
import { followDrag } from './drag';
import type { Layout, Slot } from '../use-layout';

interface Drop {
  readonly target: string;
  readonly side: Side;
  /** Where to draw the line that shows it, within the grid's content. */
  readonly line: Partial<CSSStyleDeclaration>;
}

const edgeScroll = 0.3;

function overshoot(at: number, low: number, high: number): number {
  return (at - Math.min(high, Math.max(low, at))) * edgeScroll;
}

function dragToDrop(
  event: MouseEvent<HTMLElement>,
  locate: (grid: HTMLElement, x: number, y: number) => Drop | undefined,
  onDrop: (drop: Drop) => void,
): void {
  const grid = event.currentTarget;
  const line = Object.assign(document.createElement('div'), { className: 'drop-line' });
  let drop: Drop | undefined;
  const onMove = (x: number, y: number): void => {
    drop = locate(grid, x, y);
    Object.assign(line.style, drop?.line);
    if (!line.isConnected) grid.append(line);
  };
  followDrag(grid, event, onMove, () => {
    line.remove();
    if (drop) onDrop(drop);
  });
}

export function dragColumn(
  workbench: Workbench,
  event: MouseEvent<HTMLElement>,
  layout: Layout,
  slot: Slot,
): void {
  const peers = layout.slots.filter(({ kind }) => kind === slot.kind);
  const locate = (grid: HTMLElement, x: number): Drop => {
    grid.scrollLeft += overshoot(x, 0, grid.clientWidth);
    const left = x < layout.pinnedWidth ? x : x + grid.scrollLeft;
    const over = peers.findLast((peer, index) => index === 0 || peer.left <= left) ?? slot;
    const side = over.left > slot.left ? 'after' : 'before';
    const edge =
      over.left + (side === 'after' ? over.width : 0) + (over.isPinned ? grid.scrollLeft : 0);
    const line = { left: `${edge - 1}px`, top: `${grid.scrollTop}px`, height: '100%' };
    return { target: over.key, side, line };
  };
  dragToDrop(event, locate, ({ target, side }) =>
    workbench.dispatch((draft) => moveColumn(draft, slot.key, target, side)),
  );
}

export function dragCases(
  workbench: Workbench,
  event: MouseEvent<HTMLElement>,
  { headerHeight }: Layout,
  rowHeight: number,
): void {
  const locate = (grid: HTMLElement, _: number, y: number): Drop | undefined => {
    grid.scrollTop += overshoot(y, headerHeight, grid.clientHeight);
    const { viewIds } = workbench.state;
    const nearest = Math.round((y + grid.scrollTop - headerHeight) / rowHeight);
    const gap = Math.max(0, Math.min(viewIds.length, nearest));
    const target = viewIds[Math.max(0, gap - 1)];
    const line = {
      top: `${headerHeight + gap * rowHeight - 1}px`,
      left: `${grid.scrollLeft}px`,
      width: '100%',
    };
    return target ? { target, side: gap === 0 ? 'before' : 'after', line } : undefined;
  };
  dragToDrop(event, locate, ({ target, side }) => moveSelectedCases(workbench, target, side));
}
