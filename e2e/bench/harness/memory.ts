import { expect, type Page } from '@playwright/test';

/** Bytes alive after a full collection: script objects, the DOM, buffers and external strings. */
export async function liveBytes(page: Page): Promise<number> {
  // A worker that stayed would hold memory that the page's own heap does not show.
  await expect.poll(() => page.workers().length, { timeout: 120_000 }).toBe(0);
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const heap = await session.send('Runtime.getHeapUsage');
  await session.detach();
  return heap.usedSize + heap.embedderHeapUsedSize + heap.backingStorageSize;
}
