import { expect, type Page } from '@playwright/test';
import { readFileSync, writeFileSync } from 'node:fs';

/** Bytes alive after a full collection: script objects, the DOM, buffers and external strings. */
export async function liveBytes(page: Page): Promise<number> {
  // A worker that stayed would hold memory that the page's own heap does not show.
  await expect.poll(() => page.workers().length, { timeout: 120_000 }).toBe(0);
  const session = await page.context().newCDPSession(page);
  // What one collection frees can be all that held something else, such as a request's buffers.
  for (let round = 0; round < 3; round++) await session.send('HeapProfiler.collectGarbage');
  const heap = await session.send('Runtime.getHeapUsage');
  await session.detach();
  return heap.usedSize + heap.embedderHeapUsedSize + heap.backingStorageSize;
}

async function tabProcesses(page: Page): Promise<string[]> {
  if (process.platform !== 'linux') return [];
  const session = await page.context().browser()!.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  await session.detach();
  return processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => `/proc/${id}`);
}

/**
 * The most memory that any tab's process has had resident, which includes its workers and its garbage.
 * Only Linux keeps that figure.
 */
export async function peakBytes(page: Page): Promise<number> {
  const peaks = (await tabProcesses(page)).map(
    (folder) => /VmHWM:\s*(\d+) kB/.exec(readFileSync(`${folder}/status`, 'utf8'))?.[1],
  );
  return peaks.length ? Math.max(...peaks.map((kilobytes) => Number(kilobytes ?? 0) * 1024)) : NaN;
}

/** The peak starts again from what is resident now. */
export async function resetPeak(page: Page): Promise<void> {
  for (const folder of await tabProcesses(page)) writeFileSync(`${folder}/clear_refs`, '5');
}
