import { expect, type Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { cell, fillOutputs, grid, importText } from './sheet';

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const notSaved = (page: Page) => page.getByRole('alert', { name: 'Not saved' });
export const listed = (page: Page) =>
  page.getByRole('table', { name: 'Datasets' }).getByRole('link');

export async function typeInto(page: Page, number: number, column: string, text: string) {
  await cell(page, number, column).click();
  await page.keyboard.type(text);
  await page.keyboard.press('Enter');
}

export async function openTab(page: Page, url = page.url()): Promise<Page> {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

export async function openListed(page: Page, name: string) {
  await page.getByRole('link', { name, exact: true }).click();
  await expect(grid(page)).toBeVisible();
}

export async function downloaded(page: Page, start: () => Promise<unknown>): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  return readFileSync(await download.path(), 'utf8');
}

export const exportText = (page: Page, item: string) =>
  downloaded(page, async () => {
    await button(page, 'Export').press('Enter');
    await page.getByRole('menuitem', { name: item }).press('Enter');
  });

export async function restore(page: Page, text: string, { isOwn = true } = {}) {
  const dialog = page.getByRole('dialog', { name: 'Restore a backup' });
  if (!(await dialog.isVisible())) await button(page, 'Restore').press('Enter');
  const file = { name: 'b.goldsheet', mimeType: 'text/plain', buffer: Buffer.from(text) };
  await dialog.getByLabel('Backup file').setInputFiles(file);
  // Only another profile's backup brings the question.
  const answer = dialog.getByRole('button', { name: isOwn ? /^Yes,/ : /^No,/ });
  const hasEnded = async () =>
    (await dialog.getByRole('alert').count()) > 0 || !(await dialog.isVisible());
  await expect.poll(async () => (await answer.isVisible()) || hasEnded()).toBe(true);
  if (await hasEnded()) return;
  await answer.click();
  // The list can show the dataset before the dialog has closed.
  await expect.poll(hasEnded).toBe(true);
}

/** The session stays attached, since an override ends with it. */
export async function siteStorage(page: Page) {
  const session = await page.context().newCDPSession(page);
  const { origin } = new URL(page.url());
  return {
    clear: () => session.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' }),
    limit: (quotaSize?: number) =>
      session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize }),
  };
}

export const countRecords = (page: Page, store: string) =>
  page.evaluate(
    (name) =>
      new Promise<number>((resolve) => {
        const opening = indexedDB.open('goldsheet');
        opening.onsuccess = () => {
          const counting = opening.result.transaction(name).objectStore(name).count();
          counting.onsuccess = () => resolve(counting.result);
          opening.result.close();
        };
      }),
    store,
  );

export const capitals = 'country,capital,answer\nPerú,Lima,Lima\n日本,東京,京都\nNorge,Oslo,Oslo\n';
export const passCount = (page: Page) => grid(page).getByRole('columnheader', { name: 'Right' });

/** Three cases with outputs, and a criterion "Right" that two of them will pass. */
export async function importCapitals(page: Page) {
  await importText(page, capitals, 'capitals.csv', 'Capitals');
  await fillOutputs(page, 'answer');
  await page.getByRole('button', { name: 'Add criterion' }).click();
  await page.getByRole('dialog').getByLabel('Name', { exact: true }).fill('Right');
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
}

/** Makes every write to a store wait, until the function returned is called. */
export async function holdStore(page: Page, store: string): Promise<() => Promise<void>> {
  const hold = await page.evaluateHandle(
    (name) =>
      new Promise<{ isHeld: boolean }>((resolve) => {
        const opening = indexedDB.open('goldsheet');
        opening.onsuccess = () => {
          const state = { isHeld: true };
          const held = opening.result.transaction(name, 'readwrite').objectStore(name);
          const keep = () => {
            if (state.isHeld) held.get(0).onsuccess = keep;
          };
          keep();
          resolve(state);
          opening.result.close();
        };
      }),
    store,
  );
  return () => hold.evaluate((state) => void (state.isHeld = false));
}
