import { expect, type Page } from '@playwright/test';
import { cell, expectColumn, grid } from './testing/sheet';
import { button, countRecords, typeInto } from './testing/storage';
import { expectSynced, newProfile, shareText, test } from './testing/team-server';

/** The long cell makes its document large enough to be stored as a Blob. */
const cases = `question,notes\n日本の首都は?,${'長'.repeat(30_000)}\nPerú?,\n`;

async function openLink(page: Page, link: string) {
  await page.goto(link);
  await page.getByRole('textbox', { name: 'Your name' }).fill('Rater 1');
}

/** The link can send an edit of the long case only if it has read that case's stored document. */
async function expectWholeCopy(guest: Page, owner: Page) {
  await expectColumn(guest, 'question', ['日本の首都は?', 'Perú?']);
  await typeInto(guest, 1, 'question', '首都は?');
  await expect(cell(owner, 1, 'question')).toHaveText('首都は?');
  await expectSynced(guest);
}

test('a join that is cancelled midway stores nothing, and the next is whole', async ({
  page,
  team,
  browser,
}) => {
  const link = await shareText(page, team, cases);
  const guest = await newProfile(browser, { serviceWorkers: 'block' });
  await guest.context().route('**/documents/*cases%2F15', () => undefined, { times: 1 });
  await openLink(guest, link);
  await button(guest, 'Join').click();
  // The setup, two members' answers and 16 pages, of which the last never comes.
  const progress = guest.getByRole('progressbar', { name: 'Fetching the dataset' });
  await expect(progress).toHaveJSProperty('value', 18 / 19);
  await button(guest, 'Cancel').click();
  await expect(progress).toBeHidden();
  for (const store of ['datasets', 'pages', 'shares', 'shareUpdates'])
    expect(await countRecords(guest, store), store).toBe(0);

  await button(guest, 'Join').click();
  await expectWholeCopy(guest, page);
});

test('a browser that stores no Blobs joins all the same', async ({ page, team, browser }) => {
  const link = await shareText(page, team, cases);
  const guest = await newProfile(browser);
  const started = guest.waitForEvent('worker', (each) => each.url().includes('share-worker'));
  await openLink(guest, link);
  await (
    await started
  ).evaluate(() => {
    const { add } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.add = function (value, ...key) {
      if (value.update instanceof Blob) throw new DOMException('No Blobs.', 'DataCloneError');
      return add.call(this, value, ...key);
    };
  });
  await button(guest, 'Join').click();
  await expect(grid(guest)).toBeVisible();
  expect(await countRecords(guest, 'datasets')).toBe(1);
  await expectWholeCopy(guest, page);
});
