import type { Page } from '@playwright/test';
import { mkdirSync } from 'node:fs';
import { resultsFolder } from './table';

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

/** With GOLDSHEET_BENCH_PROFILE set, keeps a trace of each task and its calls, for Chrome's DevTools. */
export async function traced<Result>(page: Page, name: string, work: () => Promise<Result>) {
  const browser = page.context().browser();
  if (!process.env.GOLDSHEET_BENCH_PROFILE || !browser) return work();
  mkdirSync(resultsFolder, { recursive: true });
  await browser.startTracing(page, {
    path: `${resultsFolder}/${name.toLowerCase().replace(/\W+/g, '-')}.trace.json`,
    categories: [
      'devtools.timeline',
      'disabled-by-default-devtools.timeline',
      'disabled-by-default-v8.cpu_profiler',
    ],
  });
  return work().finally(() => browser.stopTracing());
}
