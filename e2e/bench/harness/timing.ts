import type { Page } from '@playwright/test';
import { mkdirSync, writeFileSync } from 'node:fs';
import { resultsFolder } from './table';

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);

/** Takes turns, so that a busy moment on the machine falls on every contestant alike. */
export async function interleave<Name extends string, Result>(
  tries: number,
  contestants: Record<Name, (attempt: number) => Promise<Result>>,
): Promise<Record<Name, Result[]>> {
  const names = Object.keys(contestants) as Name[];
  const results = Object.fromEntries(names.map((name) => [name, [] as Result[]]));
  for (let attempt = 0; attempt < tries; attempt++) {
    for (const name of names) results[name].push(await contestants[name](attempt));
  }
  return results as Record<Name, Result[]>;
}

export async function medians<Name extends string>(
  tries: number,
  contestants: Record<Name, (attempt: number) => Promise<number>>,
): Promise<Record<Name, number>> {
  const results = Object.entries<number[]>(await interleave(tries, contestants));
  const entries = results.map(([name, times]) => [name, median(times)]);
  return Object.fromEntries(entries);
}

/** In the page. A message posted from an animation frame arrives once that frame is painted. */
function paintOf(isDone: () => boolean): Promise<number> {
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`Never became true: ${isDone}`)), 60_000);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(performance.now());
    const look = () => (isDone() ? port2.postMessage(0) : requestAnimationFrame(look));
    requestAnimationFrame(look);
  });
}

/** Source text that runs in the page: `check` may use its arguments and nothing else from here. */
export function condition<Args extends unknown[]>(
  check: (...args: Args) => unknown,
  ...args: Args
): string {
  return `() => (${check})(...${JSON.stringify(args)})`;
}

/** Milliseconds from the first `event` that `act` causes to the paint of a frame that `isDone`. */
export async function timeToPaint(
  page: Page,
  event: string,
  act: () => Promise<unknown>,
  isDone: string,
): Promise<number> {
  await page.bringToFront();
  await page.evaluate(`void (window.timed = new Promise((resolve, reject) => addEventListener(
    '${event}',
    ({ timeStamp }) => (${paintOf})(${isDone}).then((time) => resolve(time - timeStamp), reject),
    { capture: true, once: true },
  )))`);
  await act();
  return page.evaluate('window.timed');
}

/** The same from the start of a reload, so with fetching and compiling the scripts. */
export async function timeReload(page: Page, isDone: string): Promise<number> {
  const script = await page.addInitScript(`window.timed = (${paintOf})(${isDone})`);
  await page.reload({ waitUntil: 'commit' });
  const time = await page.evaluate<number>('window.timed');
  await script.dispose();
  return time;
}

/** With GOLDSHEET_BENCH_PROFILE set, keeps a CPU profile of the page, for Chrome's DevTools. */
export async function profiled(page: Page, name: string, work: () => Promise<void>) {
  if (!process.env.GOLDSHEET_BENCH_PROFILE) return work();
  const session = await page.context().newCDPSession(page);
  await session.send('Profiler.enable');
  await session.send('Profiler.start');
  await work();
  const { profile } = await session.send('Profiler.stop');
  await session.detach();
  mkdirSync(resultsFolder, { recursive: true });
  writeFileSync(`${resultsFolder}/${name}.cpuprofile`, JSON.stringify(profile));
}

/** The time that the page's own thread is busy for, from before the work until it has come to rest. */
export async function costTo(page: Page, work: () => Promise<void>): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(
      ({ name }) => name === 'TaskDuration',
    )!.value * 1000;
  const before = await busy();
  await work();
  await page.waitForTimeout(1500);
  const cost = (await busy()) - before;
  await session.detach();
  return cost;
}
