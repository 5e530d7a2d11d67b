import { expect, test, type Page } from '@playwright/test';
import { randomBytes } from 'node:crypto';
import { cell, expectSaved, importText, notices } from './testing/sheet';
import { countRecords, exportText, openTab, siteStorage, typeInto } from './testing/storage';

// Clearing it is two parts, and changes both of its pages.
function csvOf(text: (row: number, column: number) => string): string {
  const columns = [...'abcdefgh'];
  const rows = Array.from({ length: 1100 }, (_, row) => columns.map((_, x) => text(row, x)));
  return [columns, ...rows].map((row) => row.join(',')).join('\n');
}
const csv = csvOf((row, column) => `${column % 2 ? '海' : 'sea'}-${row}`);
const filledCells = async (page: Page) =>
  (await exportText(page, 'CSV')).match(/(?:海|sea)-\d+/g)?.length ?? 0;

async function clearAll(page: Page) {
  await cell(page, 1, 'a').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('Delete');
}

/** Clears every cell, and kills the tab as it is about to write its second record to this store. */
async function killWhileClearing(page: Page, store: string): Promise<Page> {
  await page.evaluate((name) => {
    let writes = 0;
    for (const method of ['add', 'put'] as const) {
      const write = IDBObjectStore.prototype[method];
      IDBObjectStore.prototype[method] = function (...parameters) {
        if (this.name === name && ++writes === 2) alert('Stopped');
        return write.apply(this, parameters);
      };
    }
  }, store);
  const stopped = page.waitForEvent('dialog');
  const clearing = clearAll(page).catch(() => undefined);
  await stopped;
  const url = page.url();
  await page.close();
  await clearing;
  return openTab(page, url);
}

test('a tab that is killed during a large edit leaves all of it or nothing', async ({ page }) => {
  await importText(page, csv);
  await expectSaved(page);
  const second = await killWhileClearing(page, 'changeParts');
  expect(await filledCells(second)).toBe(8800);
  // The part that was left stays for as long as the browser thinks the killed tab is open.
  await expect(async () => {
    await second.reload();
    await expect.poll(() => countRecords(second, 'changeParts'), { timeout: 2000 }).toBe(0);
  }).toPass();

  const third = await killWhileClearing(second, 'pages');
  expect(await filledCells(third)).toBe(0);
  for (const store of ['journal', 'changeParts'])
    await expect.poll(() => countRecords(third, store)).toBe(0);
});

test('"Saved" leaves nothing to replay, and another tab follows', async ({ page }) => {
  await importText(page, csv);
  const other = await openTab(page);
  await typeInto(other, 2, 'a', 'sea-0');
  await expect(cell(page, 2, 'a')).toHaveText('sea-0');
  await clearAll(page);
  for (const tab of [page, other]) await expect(cell(tab, 2, 'a')).toHaveText('');
  await page.keyboard.press('ControlOrMeta+z');
  for (const tab of [page, other]) await expect(cell(tab, 2, 'a')).toHaveText('sea-0');
  await other.close();
  await page.keyboard.press('ControlOrMeta+y');
  await expect(cell(page, 2, 'a')).toHaveText('');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(cell(page, 2, 'a')).toHaveText('sea-0');
  await expectSaved(page);
  expect(await countRecords(page, 'journal')).toBe(0);
  await page.reload();
  expect(await filledCells(page)).toBe(8800);
});

test('a large edit that the disk has no room for is not made', async ({ page }) => {
  await page.goto('/');
  await (await siteStorage(page)).limit(3_000_000);
  await importText(
    page,
    csvOf((row) => `sea-${row} ${randomBytes(150).toString('base64')}`),
  );
  await expectSaved(page);
  await clearAll(page);
  await expect(notices(page)).toContainText(/was not done\. The browser has no storage space/);
  await expect(cell(page, 1, 'a')).toContainText('sea-0');
  await expectSaved(page);
  expect(await countRecords(page, 'changeParts')).toBe(0);
});
