const threshold = 4;

/**
 * Reports the pointer, relative to `frame`, until its button is released. It reports on every
 * frame, so that a pointer held past the edge goes on scrolling.
 */
export function followDrag(
  frame: HTMLElement,
  start: { clientX: number; clientY: number },
  onMove: (x: number, y: number) => void,
  onDrop?: () => void,
): void {
  const dragging = new AbortController();
  const { signal } = dragging;
  let pointer: MouseEvent | undefined;
  const report = (): void => {
    if (!pointer) return;
    const { left, top } = frame.getBoundingClientRect();
    onMove(pointer.clientX - left, pointer.clientY - top);
  };
  const reportEachFrame = (): void => {
    if (signal.aborted) return;
    report();
    requestAnimationFrame(reportEachFrame);
  };
  const onMouseMove = (event: MouseEvent): void => {
    const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (pointer || distance > threshold) pointer = event;
  };
  const onMouseUp = (): void => {
    dragging.abort();
    report();
    if (pointer) onDrop?.();
  };
  addEventListener('mousemove', onMouseMove, { signal });
  addEventListener('mouseup', onMouseUp, { signal });
  requestAnimationFrame(reportEachFrame);
}
