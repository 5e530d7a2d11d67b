import { useLayoutEffect, useState, type RefObject } from 'react';
import { flushSync } from 'react-dom';

export const headerHeight = 48;

const overscan = { rows: 4, pixels: 400 };

export interface Viewport {
  /** The rows to draw: `firstRow` up to, not including, `endRow`. */
  readonly firstRow: number;
  readonly endRow: number;
  /** The horizontal stretch to draw. */
  readonly left: number;
  readonly right: number;
  /** Of the part that shows rows. */
  readonly height: number;
}

function measure(scroller: HTMLElement, rowHeight: number): Viewport {
  const { scrollTop, scrollLeft, clientWidth, clientHeight } = scroller;
  const height = clientHeight - headerHeight;
  const left = (Math.floor(scrollLeft / overscan.pixels) - 1) * overscan.pixels;
  const topRow = Math.floor(scrollTop / rowHeight);
  return {
    firstRow: Math.max(0, topRow - overscan.rows),
    endRow: topRow + Math.ceil(height / rowHeight) + 1 + overscan.rows,
    left,
    right: left + clientWidth + 3 * overscan.pixels,
    height,
  };
}

const isSame = (a: Viewport, b: Viewport): boolean =>
  (Object.keys(a) as (keyof Viewport)[]).every((key) => a[key] === b[key]);

export function useViewport(scroller: RefObject<HTMLElement | null>, rowHeight: number): Viewport {
  const [viewport, setViewport] = useState<Viewport>({
    firstRow: 0,
    endRow: 0,
    left: 0,
    right: 0,
    height: 0,
  });
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const update = (): void => {
      const next = measure(element, rowHeight);
      setViewport((earlier) => (isSame(earlier, next) ? earlier : next));
    };
    // Drawn within the event, the rows are there in the very frame that shows the new position.
    const updateNow = (): void => flushSync(update);
    update();
    const observer = new ResizeObserver(updateNow);
    observer.observe(element);
    element.addEventListener('scroll', updateNow, { passive: true });
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', updateNow);
    };
  }, [scroller, rowHeight]);
  return viewport;
}
