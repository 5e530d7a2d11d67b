import { chromium, expect, test, type Page } from '@playwright/test';
import { randomBytes } from 'node:crypto';
import {
  cell,
  expectCases,
  expectColumn,
  expectSaved,
  grid,
  importText,
  paste,
} from './testing/sheet';
import {
  button,
  capitals,
  countRecords,
  downloaded,
  exportText,
  holdStore,
  importCapitals,
  listed,
  notSaved,
  openListed,
  openTab,
  passCount,
  restore,
  siteStorage,
  typeInto,
} from './testing/storage';

const kills = Number(process.env.GOLDSHEET_TEST_KILLS ?? 3);
const status = (page: Page) => page.getByRole('status', { name: 'Save status' });
const goToList = (page: Page) => page.getByRole('link', { name: 'Datasets' }).click();

for (const editor of ['open', 'closed']) {
  test(`an edit survives a reload at once, with the editor ${editor}, 20 times`, async ({
    page,
  }) => {
    test.slow();
    page.on('dialog', (dialog) => dialog.accept());
    await importText(page, capitals);
    for (let attempt = 0; attempt < 20; attempt++) {
      await cell(page, 1, 'country').click();
      await page.keyboard.type(`t${attempt}${editor === 'closed' ? '\n' : ''}`);
      await page.reload();
      await expect(cell(page, 1, 'country')).toHaveText(`t${attempt}`);
    }
  });
}

test('the browser asks before a reload takes typed text whose write has to wait', async ({
  page,
}) => {
  await importText(page, capitals);
  await expectSaved(page);
  const release = await holdStore(await openTab(page, '/'), 'journal');
  await cell(page, 1, 'country').click();
  await page.keyboard.type('海');
  const asking = page.waitForEvent('dialog');
  const reloading = page.evaluate('location.reload()');
  await (await asking).dismiss();
  await reloading;
  await release();
  await expectSaved(page);
  await page.reload();
  await expect(cell(page, 1, 'country')).toHaveText('海');
});

test('text being typed is kept, in its own dataset, on opening another or closing', async ({
  page,
}) => {
  await importText(page, capitals, 'a.csv', 'First');
  const first = page.url();
  await importText(page, capitals, 'b.csv', 'Second');
  await cell(page, 1, 'country').click();
  await page.keyboard.type('left');
  await page.goto(first);
  await expect(page.getByRole('textbox', { name: 'Dataset name' })).toHaveValue('First');
  await cell(page, 2, 'country').click();
  const other = await openTab(page, '/');
  page.on('dialog', (dialog) => dialog.accept());
  await page.keyboard.type('closed');
  await Promise.all([page.waitForEvent('close'), page.close({ runBeforeUnload: true })]);
  await openListed(other, 'First');
  await expectColumn(other, 'country', ['Perú', 'closed']);
  await goToList(other);
  await openListed(other, 'Second');
  await expectColumn(other, 'country', ['left', '日本']);
});

test('what is "Saved" survives the browser being killed', async ({
  baseURL,
  launchOptions,
}, info) => {
  test.setTimeout(60_000 * (kills + 1));
  let url = '';
  for (let attempt = 0; attempt <= kills; attempt++) {
    const profile = info.outputPath('profile');
    const context = await chromium.launchPersistentContext(profile, { ...launchOptions, baseURL });
    const session = await context.browser()!.newBrowserCDPSession();
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const page = await context.newPage();
    if (url) await page.goto(url);
    else await importText(page, capitals);
    url = page.url();
    await expect(cell(page, 1, 'country')).toHaveText(attempt ? `k${attempt - 1}` : 'Perú');
    await typeInto(page, 1, 'country', `k${attempt}`);
    await expectSaved(page);
    const closed = context.waitForEvent('close');
    // Its helpers too, so that the storage service gets no time to tidy up either.
    const ids = processInfo.map(({ id }) => id);
    for (const id of ids) {
      try {
        process.kill(id, 'SIGKILL');
      } catch {
        // It went with its parent. If the browser itself survives, the wait below fails.
      }
    }
    await closed;
  }
});

test('two tabs show each other’s edits and verdicts, and converge', async ({ page }) => {
  await importCapitals(page);
  await expectSaved(page);
  const other = await openTab(page);
  await button(other, 'Evaluate').click();
  await expect(passCount(page)).toContainText('2 of 3');
  await Promise.all([typeInto(page, 2, 'country', 'Japan'), typeInto(other, 2, 'capital', '京都')]);
  await Promise.all([typeInto(page, 3, 'country', 'one'), typeInto(other, 3, 'country', 'two')]);
  // A tab that was still typing when the other's text arrived asks what to do.
  for (const tab of [page, other]) {
    const replace = button(tab, 'Replace it with my text');
    if (await replace.isVisible()) await replace.click();
  }
  await expect(cell(page, 2, 'capital')).toHaveText('京都');
  await button(page, 'Evaluate').click();
  for (const tab of [page, other]) {
    await expect(cell(tab, 2, 'country')).toHaveText('Japan');
    await expect(passCount(tab)).toContainText('3 of 3');
    await expectSaved(tab);
  }
  // "Saved" says nothing of when the other tab hears of it.
  await expect(async () => {
    const contested = await cell(page, 3, 'country').textContent();
    expect(await cell(other, 3, 'country').textContent()).toBe(contested);
  }).toPass();
  const exported = await exportText(page, 'CSV');
  expect(await exportText(other, 'CSV')).toBe(exported);

  // A tab that opens meanwhile must not discard the verdict that an undo brings back.
  await cell(page, 2, 'country').click();
  await page.keyboard.press('ControlOrMeta+Delete');
  await expectSaved(page);
  await other.reload();
  await expect(passCount(other)).toContainText('2 of 2');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(passCount(other)).toContainText('3 of 3');
  await other.reload();
  expect(await exportText(other, 'CSV')).toBe(exported);
});

test('folding a long journal, while another tab writes, changes nothing', async ({ page }) => {
  await importText(page, capitals);
  const other = await openTab(page);
  await cell(page, 4, 'country').click();
  await paste(page, Array.from({ length: 5200 }, (_, row) => `r${row}\tx`).join('\n'));
  await expectCases(other, 5203);
  for (const row of [1, 2, 3]) await typeInto(other, row, 'capital', `during ${row}`);
  await expect.poll(() => countRecords(page, 'pages')).toBeGreaterThan(5);
  await expect.poll(() => countRecords(page, 'journal')).toBeLessThan(4);
  await expectColumn(page, 'capital', ['during 1', 'during 2', 'during 3']);
  const exported = await exportText(page, 'CSV');
  await other.reload();
  expect(await exportText(other, 'CSV')).toBe(exported);
});

test('with the quota used up, edits stay in memory, are backed up, and save on retry', async ({
  page,
}) => {
  await page.goto('/');
  // Before the first write: the browser asks again only when the space it last saw has gone.
  const storage = await siteStorage(page);
  await storage.limit(400_000);
  await importText(page, capitals);
  const large = randomBytes(600_000).toString('hex');
  await cell(page, 1, 'country').click();
  await paste(page, large);
  await expect(notSaved(page)).toContainText('no storage space left');
  await typeInto(page, 2, 'country', 'after');
  await expect(status(page)).toHaveText('Not saved');
  const backup = await downloaded(page, () => button(page, 'Download a backup').click());
  expect([backup.includes(large), backup.includes('"after"')]).toEqual([true, true]);

  await goToList(page);
  await restore(page, backup);
  await expect(page.getByRole('alert', { name: 'Restore failed' })).toContainText(
    'no storage space',
  );
  await page.keyboard.press('Escape');
  await notSaved(page).getByRole('link', { name: 'Cases' }).click();
  await storage.limit(undefined);
  await button(page, 'Retry').click();
  await expectSaved(page);
  await page.reload();
  await expect(cell(page, 2, 'country')).toHaveText('after');
  expect((await exportText(page, 'CSV')).includes(large)).toBe(true);
});

test('a closed connection is reopened; after an upgrade, nothing is "Saved"', async ({ page }) => {
  await page.addInitScript(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...parameters) {
      globalThis.lastConnection = this;
      return transaction.apply(this, parameters);
    };
  });
  await importText(page, capitals);
  await page.evaluate(() => globalThis.lastConnection.close());
  await typeInto(page, 1, 'country', 'reopened');
  await expectSaved(page);
  const other = await openTab(page);
  await expect(cell(other, 1, 'country')).toHaveText('reopened');

  await other.evaluate(
    () =>
      new Promise((resolve) => (indexedDB.open('goldsheet', 9990).onsuccess = () => resolve(0))),
  );
  await typeInto(page, 2, 'country', 'too late');
  await expect(notSaved(page)).toContainText('Reload the page');
  await button(page, 'Retry').click();
  // The newer version's server no longer has this one's scripts.
  await page.context().route('**/assets/**', (route) => route.abort());
  expect(await exportText(page, 'Backup')).toContain('too late');
  await expect(status(page)).toHaveText('Not saved');
});

test('after site data is cleared, the list explains and an open tab can store its copy', async ({
  page,
  baseURL,
}) => {
  await importCapitals(page);
  await button(page, 'Evaluate').click();
  await expect(passCount(page)).toContainText('2 of 3');
  await expectSaved(page);
  const other = await openTab(page);
  await expect(grid(other)).toBeVisible();
  await (await siteStorage(page)).clear();
  await typeInto(page, 1, 'country', 'kept');
  await expect(notSaved(page)).toContainText('no longer in the browser’s storage');

  const list = await openTab(page, '/');
  const empty = list.getByRole('region', { name: 'No datasets yet' });
  await expect(empty).toContainText(`this exact address, ${new URL(baseURL!).origin}`);
  await expect(empty.getByRole('button', { name: 'Restore' })).toBeVisible();
  await button(page, 'Retry').click();
  await expectSaved(page);
  await expect(notSaved(other)).toContainText('was replaced');
  await typeInto(page, 2, 'country', 'and more');
  await openListed(list, 'Capitals');
  await expectColumn(list, 'country', ['kept', 'and more']);
  await expect(passCount(list)).toContainText('2 of 3');
});

test('the trash gives back or erases, and an open tab does not undo the erasing', async ({
  page,
}) => {
  await importText(page, capitals);
  const list = await openTab(page, '/');
  const remove = async () => {
    await button(list, 'Actions for Cases').click();
    await list.getByRole('menuitem', { name: 'Delete' }).click();
    await list.getByText('Trash (1)').click();
  };
  await remove();
  await expect(page.getByRole('region', { name: 'In the trash' })).toBeVisible();
  await typeInto(page, 1, 'country', 'trashed');
  await button(list, 'Restore Cases').click();
  await expect(listed(list)).toHaveText(['Cases']);
  await expect(page.getByRole('region', { name: 'In the trash' })).toBeHidden();
  await remove();
  await button(list, 'Delete for good: Cases').click();
  await button(list, 'Delete for good').click();
  await expect(notSaved(page)).toContainText('deleted for good');
  expect(await exportText(page, 'CSV')).toContain('trashed');
  for (const store of ['datasets', 'bases', 'pages', 'journal']) {
    expect(await countRecords(list, store)).toBe(0);
  }
});
