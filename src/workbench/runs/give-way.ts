/** Scrolling has ended when nothing has moved for this long. */
const restMs = 200;
/** A run still gets on under scrolling that never ends. */
const longestWaitMs = 1000;

/**
 * Grading at full speed takes a core and much of the page's thread, which makes scrolling stutter.
 * The function returned waits while anything is being scrolled, until `signal` aborts.
 */
export function givingWayToScrolling(signal: AbortSignal): () => Promise<void> {
  let restsAt = 0;
  const onScroll = (): void => void (restsAt = performance.now() + restMs);
  addEventListener('scroll', onScroll, { capture: true, passive: true, signal });
  return async () => {
    const latest = performance.now() + longestWaitMs;
    const left = (): number => Math.min(restsAt, latest) - performance.now();
    while (left() > 0 && !signal.aborted)
      await new Promise((resolve) => setTimeout(resolve, left()));
  };
}
