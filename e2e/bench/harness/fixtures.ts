import { test as base } from '@playwright/test';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Playwright's usual contexts keep IndexedDB in memory. This one has a profile on disk. */
export const test = base.extend<{ folder: string }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'goldsheet-bench-'));
    await use(folder);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  },
  context: async ({ playwright, folder, launchOptions, baseURL, viewport, permissions }, use) => {
    const options = { ...launchOptions, baseURL, viewport, permissions };
    const context = await playwright.chromium.launchPersistentContext(
      join(folder, 'profile'),
      options,
    );
    context.setDefaultTimeout(120_000);
    await use(context);
    await context.close();
  },
});
