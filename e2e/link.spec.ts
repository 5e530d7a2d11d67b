import { expect, type Page } from '@playwright/test';
import { capitals, expectInSync, folderStatus, test } from './testing/folder';
import { cell, expectColumn, expectSaved, notices } from './testing/sheet';
import { button, countRecords, typeInto } from './testing/storage';

const cases = 'cases.jsonl';
const hasLink = (page: Page) => page.workers().some((each) => each.url().includes('link-worker'));

test('two tabs share one dataset and one link, which passes on when its tab closes', async ({
  context,
  makeFolder,
}) => {
  const folder = makeFolder();
  await folder.serve();
  const tabs = [await context.newPage(), await context.newPage()];
  await Promise.all(tabs.map((tab) => folder.open(tab)));
  for (const tab of tabs) await expectInSync(tab);
  expect(tabs[0].url()).toBe(tabs[1].url());
  await expect.poll(() => tabs.filter(hasLink).length).toBe(1);
  const [first, second] = tabs.toSorted((a, b) => +hasLink(b) - +hasLink(a));
  expect(folder.read(cases)).toBe(capitals[cases]);

  await typeInto(second, 1, 'expected', 'Cusco');
  await expectInSync(second);
  expect(folder.read(cases)).toBe(capitals[cases].replace('Lima', 'Cusco'));

  await first.close();
  folder.replace(cases, 'Canberra', 'Perth');
  await expectColumn(second, 'expected', ['Cusco', '東京', 'Perth']);
  await second.keyboard.press('ControlOrMeta+z');
  await expectInSync(second);
  expect(folder.read(cases)).toBe(capitals[cases].replace('Canberra', 'Perth'));
});

test('edits wait for their folder through a reload, another folder and leaving the sheet', async ({
  page,
  makeFolder,
}) => {
  const folder = makeFolder({
    'a/suite.yaml': capitals['suite.yaml'],
    'a/cases.jsonl': capitals[cases],
    'b/suite.yaml': capitals['suite.yaml'],
    'b/cases.jsonl': capitals[cases],
  });
  await folder.serve('a');
  await folder.open(page);
  await expectInSync(page);
  await folder.stop('SIGKILL');
  await typeInto(page, 1, 'expected', 'Cusco');
  await expect(folderStatus(page)).toHaveText('Offline');
  await expectSaved(page);
  folder.replace('a/cases.jsonl', 'Canberra', 'Perth');

  await folder.serve('b');
  await page.reload();
  await expect(folderStatus(page)).toHaveText('Offline');
  await typeInto(page, 2, 'expected', '大阪');
  await page.getByRole('link', { name: 'Datasets' }).click();
  // The list's code comes from the server that is about to stop.
  const suites = page.getByRole('table', { name: 'Suites' });
  await expect(suites).toContainText('Not opened in this browser yet');
  await folder.stop();
  await folder.serve('a');
  await expect
    .poll(() => folder.read('a/cases.jsonl').match(/(?<="expected":").*?(?=")/g))
    .toEqual(['Cusco', '大阪', 'Perth']);
  expect(folder.read('b/cases.jsonl')).toBe(capitals[cases]);
  await expect.poll(() => hasLink(page)).toBe(false);

  await expect(suites).toContainText('Linked to');
  await expect(page.getByRole('table').getByRole('link')).toHaveCount(1);
  expect(await countRecords(page, 'ancestors')).toBe(1);
});

test('a new case is undone with its id, and nothing is undone into another branch', async ({
  page,
  makeFolder,
}) => {
  const folder = makeFolder();
  folder.commit();
  await folder.open(page);
  await typeInto(page, 4, 'question', 'Capital of Chile?');
  await expect(cell(page, 4, 'id')).not.toBeEmpty();
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(() => folder.read(cases)).toBe(capitals[cases]);

  await typeInto(page, 1, 'expected', 'Cusco');
  await expectInSync(page);
  folder.commit();
  folder.git('checkout', '-b', 'other');
  await expect(button(page, 'Undo')).toBeDisabled();
  await page.keyboard.press('ControlOrMeta+z');
  await expectInSync(page);
  expect(folder.git('status', '--short')).toBe('');
});

test('cases that cannot be written refuse an edit, and can still be rated', async ({
  page,
  makeFolder,
}) => {
  const folder = makeFolder({
    'suite.yaml': capitals['suite.yaml'].replace(cases, 'cases.yaml'),
    'cases.yaml': '- { id: pe, expected: Lima, answer: Lima }\n',
  });
  folder.commit();
  await folder.open(page);
  await expectInSync(page);
  await typeInto(page, 1, 'expected', 'Cusco');
  await expect(notices(page)).toContainText('cases.yaml');
  await expect(cell(page, 1, 'expected')).toHaveText('Lima');
  await cell(page, 1, 'output').click();
  await page.keyboard.press('g');
  await expect.poll(() => folder.git('status', '--short')).toBe('?? answers/\n');
});

test('a dataset follows its suite to a new place, with the edits that were waiting', async ({
  page,
  makeFolder,
}) => {
  const folder = makeFolder({
    'a/suite.yaml': capitals['suite.yaml'],
    'a/cases.jsonl': capitals[cases],
  });
  folder.commit();
  await folder.open(page);
  await expectInSync(page);
  const sheet = page.url();
  await folder.stop();
  await typeInto(page, 1, 'expected', 'Cusco');
  await expectSaved(page);
  folder.git('mv', 'a', 'b');
  folder.replace('b/cases.jsonl', 'Canberra', 'Perth');
  await folder.serve('b');
  // The printed address makes a second dataset, and the first one's link lingers in its tab.
  const other = await page.context().newPage();
  await folder.open(other);
  await expectInSync(other);
  await page.getByRole('link', { name: 'Datasets' }).click();
  await other.goto(sheet);

  await other.getByRole('button', { name: /^Follow it to .*\/b…$/ }).click();
  await other.getByRole('dialog').getByRole('button', { name: 'Follow it' }).click();
  await expectColumn(other, 'expected', ['Cusco', '東京', 'Perth']);
  await expect.poll(() => folder.read('b/cases.jsonl')).toContain('Cusco');
  await folder.open(other);
  expect(other.url()).toBe(sheet);
});

test('text that is being typed when the branch changes is not written to the new one unasked', async ({
  page,
  makeFolder,
}) => {
  const folder = makeFolder();
  folder.commit();
  await page.clock.install();
  await folder.open(page);
  await expectInSync(page);
  await cell(page, 1, 'expected').dblclick();
  // The autosave waits, as it does for as long as the keys keep coming.
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.type('!');
  folder.git('switch', '--detach');
  const asked = page.getByRole('dialog', { name: 'The branch has changed' });
  await expect(asked.getByLabel('Your text')).toHaveValue('Lima!');
  await page.clock.resume();
  await expectInSync(page);
  expect(folder.git('status', '--short')).toBe('');
  await button(page, 'Replace it with my text').click();
  await expect.poll(() => folder.read(cases)).toContain('Lima!');
  await expect(page.getByRole('button', { name: /, on commit \w{7}$/ })).toBeVisible();
});
