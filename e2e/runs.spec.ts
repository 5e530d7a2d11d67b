import type { Page } from '@playwright/test';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { chooseFakeModel, expect, test, type FakeServer } from './testing/models';
import { outputDialog, promptPanel, runOutput, writePrompt } from './testing/prompt';
import {
  cell,
  expectColumn,
  expectSaved,
  fillOutputs,
  grid,
  importText,
  notices,
  openColumnMenu,
} from './testing/sheet';
import {
  button,
  importCapitals,
  notSaved,
  openListed,
  openTab,
  restore,
  siteStorage,
  typeInto,
} from './testing/storage';

const cases = 'q,context,a\nsol,,luz\nmar,,sal\nrío,,agua\n';
const banner = (page: Page) => page.getByRole('region', { name: 'Unfinished run' });
const dialog = (page: Page) => page.getByRole('dialog').first();
const header = (page: Page) =>
  grid(page)
    .getByRole('columnheader', { name: /^output\b/ })
    .first();
const marks = (page: Page, name: string) => grid(page).getByRole('img', { name });

async function play(page: Page, number: number, column = 'output', clickCount = 1) {
  await cell(page, number, column).hover();
  await cell(page, number, column).getByRole('button').click({ clickCount });
}

async function addPaidCriterion(page: Page, server: FakeServer, type: string) {
  await button(page, 'Add criterion').click();
  await dialog(page).getByRole('combobox', { name: 'Type' }).selectOption({ label: type });
  await chooseFakeModel(page, dialog(page), server, 'grader');
  if (type === 'Judge') await dialog(page).getByLabel('Rubric', { exact: true }).fill('Correcto');
  else await dialog(page).getByRole('combobox', { name: 'Context' }).selectOption('context');
  await dialog(page).getByRole('button', { name: 'Save' }).click();
  await expect(dialog(page)).toBeHidden();
}

async function retrieveContext(page: Page, url: string, how: string) {
  await openColumnMenu(page, 'context');
  await page.getByRole('menuitem', { name: 'Column type' }).click();
  await dialog(page).getByRole('radio', { name: 'Fetched over HTTP' }).check();
  await dialog(page).getByRole('textbox', { name: 'Endpoint' }).fill(`${url}?q={{ q }}`);
  await button(page, how).click();
}

async function reload(page: Page) {
  await expectSaved(page);
  await page.reload();
}

test('a run is paid for once, and its grading resumes after a reload', async ({ page, server }) => {
  const asked = (model: string) => server.chats.filter((chat) => chat.model === model);
  const passing = '{"reason":"sí","pass":true}';
  let holds: (prompt: string, model: string) => boolean = () => true;
  server.onChat = ({ prompt, model }) => ({
    text: model === 'grader' ? passing : `${prompt}!`,
    hold: holds(prompt, model),
  });
  await importText(page, cases);
  await addPaidCriterion(page, server, 'Judge');
  await writePrompt(page, server);
  await expectSaved(page);
  const other = await openTab(page);

  await runOutput(page);
  await expect.poll(() => server.held).toBe(3);
  for (const tab of [page, other]) {
    await button(tab, 'Output').click();
    await expect(notices(tab)).toContainText('A run is already under way');
    await expect(outputDialog(tab)).toBeHidden();
    await button(tab, 'Dismiss notice').click();
    await play(tab, 1);
    await expect(notices(tab)).toContainText('A run is already under way');
  }
  await button(page, 'Cancel').click();
  await expect(banner(other)).toContainText('3 cases to go');
  await other.close();

  holds = (prompt, model) => model === 'grader' && !prompt.includes('sol!');
  await banner(page).getByRole('button', { name: 'Resume' }).dblclick();
  await expect(cell(page, 1, 'Judge')).toHaveText('PASS');
  await button(page, 'Evaluate').click();
  await expect(notices(page)).toContainText('Grading with “Judge” is already under way');
  expect([asked('fake-chat').length, asked('grader').length]).toEqual([6, 3]);

  await reload(page);
  await expect(banner(page)).toContainText('2 outputs to grade');
  await expect(marks(page, 'Waiting for a verdict')).toHaveCount(2);
  holds = () => false;
  await banner(page).getByRole('button', { name: 'Resume' }).click();
  await expectColumn(page, 'Judge', ['PASS', 'PASS', 'PASS']);
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  expect([asked('fake-chat').length, asked('grader').length]).toEqual([6, 5]);

  holds = () => true;
  await play(page, 1, 'output', 2);
  await play(page, 2);
  await expect.poll(() => asked('fake-chat').at(-1)!.prompt).toBe('mar');
  await play(page, 1);
  await expect(notices(page)).toContainText('A run is already under way');
  expect(asked('fake-chat')).toHaveLength(8);
});

test('a run pauses while storage is full', async ({ page, server }) => {
  const count = 40;
  await page.goto('/');
  const storage = await siteStorage(page);
  await storage.limit(400_000);
  const large = randomBytes(400_000).toString('hex');
  server.onChat = () => (server.chats.length === 1 ? large : { text: 'ok', hold: true });
  await importText(page, `q\n${Array.from({ length: count }, (_, at) => `q${at}\n`).join('')}`);
  await writePrompt(page, server);
  await runOutput(page);
  await expect(notSaved(page)).toContainText('no storage space left');
  await expect(page.getByRole('status', { name: 'Paused' })).toBeVisible();

  server.onChat = () => 'ok';
  server.release();
  // Eight calls are handed over at a time, and one more took the place of the first.
  await expect(header(page)).toContainText(`9 of ${count}`);
  expect(server.chats).toHaveLength(9);

  await storage.limit(undefined);
  await button(page, 'Retry').click();
  await expect(notices(page)).toContainText(`Made ${count} outputs`);
  expect(server.chats).toHaveLength(count);
});

test('each output knows what made it', async ({ page, server }) => {
  server.onChat = () => ({ status: 401, text: 'Invalid key' });
  await importText(page, cases);
  await fillOutputs(page, 'a');
  await writePrompt(page, server);
  await runOutput(page);
  await banner(page).getByRole('button', { name: 'Dismiss' }).click();
  await expect(header(page)).toContainText('3 of 3 · from a');

  server.onChat = ({ prompt }) => `${prompt}!`;
  await play(page, 1);
  await typeInto(page, 2, 'a', 'ola');
  await expectColumn(page, 'output', ['sol!', 'ola', 'agua']);
  await expect(header(page)).toContainText('1 from the prompt · 2 from a');
  await expect(marks(page, 'Out of date')).toHaveCount(0);
  await promptPanel(page).getByRole('textbox', { name: 'System prompt' }).fill('Grita');
  await expect(marks(page, 'Out of date')).toHaveCount(1);
  await reload(page);
  await runOutput(page, 'Outputs that are out of date (1)');
  await expect(notices(page)).toContainText('Made 1 output');
  await expect(marks(page, 'Out of date')).toHaveCount(0);
});

test('fetching resumes after a reload, and a dynamic cell is fetched with its output', async ({
  page,
  server,
}) => {
  let edition = 1;
  const search = server.route('/search', ({ query }) => ({
    text: `${query.get('q')} ${edition}`,
    hold: edition === 1 && query.get('q') !== 'sol',
  }));
  await importText(page, cases);
  await retrieveContext(page, search, 'Precompute all');
  await expect(cell(page, 1, 'context')).toHaveText('sol 1');
  await reload(page);
  await expect(banner(page)).toContainText('Fetching context stopped with 2 cells to go');
  await expect(marks(page, 'Waiting to be fetched')).toHaveCount(2);
  edition = 2;
  await banner(page).getByRole('button', { name: 'Resume' }).click();
  await expectColumn(page, 'context', ['sol 1', 'mar 2', 'río 2']);
  await expect(marks(page, 'Waiting to be fetched')).toHaveCount(0);

  const claims = '{"claims":[{"claim":"c","reason":"r","supported":true}]}';
  server.onChat = ({ prompt, model }) => (model === 'grader' ? claims : `Según ${prompt}`);
  await retrieveContext(page, search, 'Refresh on every run');
  await writePrompt(page, server, { message: '{{ context }}' });
  await play(page, 1);
  await expect(cell(page, 1, 'output')).toHaveText('Según sol 2');
  await addPaidCriterion(page, server, 'Faithfulness');
  edition = 3;
  await play(page, 1, 'context');
  await expect(cell(page, 1, 'Faithfulness')).toContainText('PASS');
  expect(server.chats.at(-1)!.prompt.match(/sol \d/g)).toEqual(['sol 3', 'sol 3']);
});

test('outputs follow their column from another tab, into Evaluate and CI', async ({ page }) => {
  await importCapitals(page);
  await expectSaved(page);
  const other = await openTab(page);
  await typeInto(other, 1, 'answer', 'Quito');
  await typeInto(other, 4, 'answer', 'Roma');
  await typeInto(other, 4, 'capital', 'Roma');
  await expect(cell(page, 4, 'capital')).toHaveText('Roma');
  await button(page, 'Evaluate').click();
  await expectColumn(page, 'Right', ['FAIL', 'FAIL', 'PASS', 'PASS']);

  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: 'For CI' }).click();
  const downloading = page.waitForEvent('download');
  await dialog(page).locator('[type=submit]').click();
  const files = Object.entries(unzipSync(readFileSync(await (await downloading).path())));
  const suite = strFromU8(files.find(([name]) => name.endsWith('suite.yaml'))![1]);
  expect(suite).toMatch(/output:\s+column: answer\n/);
  expect(suite).not.toContain('skip');
});

test('a stored output that differs from its column is kept until the user decides', async ({
  page,
}) => {
  const stored = readFileSync('src/core/backup/fixtures/version-1.goldsheet', 'utf8')
    .replace('"c3":"Lima"}', '"c3":"Quito"},"outputOutdated":true')
    .replace(',"output":{"text":"Oslo"}', '');
  await page.goto('/');
  await restore(page, stored);
  await openListed(page, 'Capitals');
  await expectColumn(page, 'output', ['Lima', '京都', 'Oslo']);
  await expect(cell(page, 1, 'output_rating').getByRole('img')).toHaveAccessibleName('Good');
  await expect(marks(page, 'Out of date')).toHaveCount(1);
  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: 'For CI' }).click();
  await expect(dialog(page)).toContainText('Some outputs differ from their column');
  await page.keyboard.press('Escape');

  await button(page, 'Update from the column').click();
  await expectColumn(page, 'output', ['Quito', '京都', 'Oslo']);
  await notices(page).getByRole('button', { name: 'Undo' }).click();
  await reload(page);
  await expectColumn(page, 'output', ['Lima', '京都', 'Oslo']);
  await button(page, 'Stop following the column').click();
  await expect(header(page)).toContainText('3 of 3 · recorded');
});

test('a double click on Resume is silent, and For CI says when it copies the outputs', async ({
  page,
  server,
}) => {
  server.onChat = () => ({ text: 'Edo', hold: true });
  await importCapitals(page);
  await writePrompt(page, server);
  await cell(page, 2, 'output').hover();
  await play(page, 2);
  await expect.poll(() => server.held).toBe(1);
  await reload(page);
  // Both clicks in one task, so that the banner is still there for the second.
  await button(page, 'Resume').evaluate((resume) => {
    for (const detail of [1, 2])
      for (const type of ['mousedown', 'click'])
        resume.dispatchEvent(new MouseEvent(type, { detail, bubbles: true }));
  });
  await expect.poll(() => server.chats.length).toBe(2);
  expect(await page.getByText('already under way').count()).toBe(0);
  server.release();
  await expect(cell(page, 2, 'output')).toHaveText('Edo');

  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: 'For CI' }).click();
  await expect(dialog(page)).toContainText('CI will not read “answer”');
  await page.keyboard.press('Escape');
  await typeInto(page, 2, 'answer', 'Osaka');
  await expect(cell(page, 2, 'output')).toHaveText('Osaka');
});

test('Ctrl+Enter, held down, pays for one output', async ({ page, server }) => {
  await importText(page, cases);
  server.onChat = ({ prompt }) => `${prompt}!`;
  await writePrompt(page, server, { message: '{{ q }}' });
  await cell(page, 1, 'output').click({ position: { x: 8, y: 8 } });
  await page.keyboard.down('ControlOrMeta');
  await page.keyboard.down('Enter');
  await expect(cell(page, 1, 'output')).toHaveText('sol!');
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await page.keyboard.up('ControlOrMeta');
  await play(page, 2);
  await expect(cell(page, 2, 'output')).toHaveText('mar!');
  expect(server.chats.map(({ prompt }) => prompt)).toEqual(['sol', 'mar']);
});
