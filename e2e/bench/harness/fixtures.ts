import { test as base, type BrowserContext } from '@playwright/test';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export type OpenProfile = () => Promise<BrowserContext>;

/** Playwright's usual contexts keep IndexedDB in memory. These have profiles on disk. */
export const test = base.extend<{ folder: string; openProfile: OpenProfile }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'goldsheet-bench-'));
    await use(folder);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  },
  openProfile: async (
    { playwright, folder, launchOptions, baseURL, viewport, permissions },
    use,
  ) => {
    const options = { ...launchOptions, baseURL, viewport, permissions };
    const opened: BrowserContext[] = [];
    await use(async () => {
      const profile = join(folder, `profile${opened.length || ''}`);
      const context = await playwright.chromium.launchPersistentContext(profile, options);
      context.setDefaultTimeout(120_000);
      opened.push(context);
      return context;
    });
    for (const context of opened) await context.close();
  },
  context: async ({ openProfile }, use) => use(await openProfile()),
});
