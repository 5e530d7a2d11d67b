import { expect, type Page } from '@playwright/test';

/** The service worker fetches every file of the app, one at a time, before it takes over. */
export async function expectKeptForOffline(page: Page) {
  const isControlled = () => page.evaluate(() => !!navigator.serviceWorker.controller);
  await expect.poll(isControlled, { timeout: 90_000 }).toBe(true);
}
