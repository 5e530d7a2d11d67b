import type { Page } from '@playwright/test';

/** Milliseconds that `work` takes, and the longest that the page could not respond meanwhile. */
export async function timeStalls(page: Page, work: () => Promise<unknown>) {
  const watch = await page.evaluateHandle(() => {
    const durations = [0];
    const note = (tasks) => durations.push(...tasks.map(({ duration }) => duration));
    const observer = new PerformanceObserver((list) => note(list.getEntries()));
    observer.observe({ type: 'longtask' });
    return () => {
      note(observer.takeRecords());
      observer.disconnect();
      return Math.max(...durations);
    };
  });
  const start = performance.now();
  await work();
  return { total: performance.now() - start, stall: await watch.evaluate((stop) => stop()) };
}
