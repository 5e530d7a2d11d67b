/**
 * An editor grows down and to the right of its cell, and the grid cannot scroll past its last row.
 * This slides it back inside the grid, as far as it can go while still covering the cell.
 */
export function keepInSight(editor: HTMLTextAreaElement): void {
  const cell = editor.closest('[role=gridcell]');
  const grid = editor.closest('[role=grid]');
  const header = grid?.querySelector('[role=row]');
  if (!cell || !grid || !header) return;
  const { top, left } = grid.getBoundingClientRect();
  const { style } = editor;
  style.translate = '';
  style.setProperty('--room', `${grid.clientHeight - header.clientHeight}px`);
  const box = editor.getBoundingClientRect();
  const own = cell.getBoundingClientRect();
  const slide = (end: number, edge: number, cellEnd: number): number =>
    Math.min(0, Math.max(edge, cellEnd) - end);
  const across = slide(box.right, left + grid.clientWidth, own.right);
  const down = slide(box.bottom, top + grid.clientHeight, own.bottom);
  if (across || down) style.translate = `${across}px ${down}px`;
  // The browser follows the caret for typed text, but not for text that was set.
  if (editor.selectionStart === editor.value.length) editor.scrollTop = editor.scrollHeight;
}

/** Whether any of the editor's cell is past the grid's edge, or under its header or pinned columns. */
export function isCellCovered(editor: HTMLTextAreaElement): boolean {
  const cell = editor.closest('[role=gridcell]')?.getBoundingClientRect();
  const grid = editor.closest<HTMLElement>('[role=grid]');
  if (!cell || !grid) return false;
  const { top, left } = grid.getBoundingClientRect();
  return (
    cell.top < top + parseFloat(grid.style.scrollPaddingTop) ||
    cell.left < left + parseFloat(grid.style.scrollPaddingLeft) ||
    cell.bottom > top + grid.clientHeight ||
    cell.right > left + grid.clientWidth
  );
}
