import type { Page } from '@playwright/test';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseDocument } from 'yaml';
import { changeSetting } from '#core/commands/settings';
import { draftOf } from '#core/coverage/testing/draft';
import { folderWith } from '../src/cli/testing/command';
import { audit } from './testing/audit';
import { downloadRepository, openForCi, runInShell } from './testing/for-ci';
import { expect, test } from './testing/models';
import { runOutput, writePrompt } from './testing/prompt';
import { chooseFileToMerge, expectMergeSummary } from './testing/raters';
import { openDraft, perform } from './testing/seed';
import {
  cell,
  chooseTool,
  expectCases,
  expectColumn,
  fillOutputs,
  importText,
  nameNewDataset,
} from './testing/sheet';
import { button, capitals, countRecords, exportText, passCount, typeInto } from './testing/storage';

const known = {
  Perú: 'Lima',
  日本: '東京',
  Norge: 'Oslo',
  Chile: 'Santiago',
  Kenya: 'Nairobi',
  Ghana: 'Accra',
};
const summary = (page: Page) => page.getByRole('status', { name: 'Update summary' });
const updateDialog = (page: Page) => page.getByRole('dialog', { name: 'Update from a suite' });
const since = (page: Page) =>
  page.getByRole('combobox', { name: 'Changes since' }).locator('option:checked');

async function chooseFolder(page: Page, folder: string) {
  if (!(await updateDialog(page).isVisible()))
    await chooseTool(page, 'Cases', 'Update from a suite');
  await updateDialog(page).getByLabel('Folder').setInputFiles(folder);
}

test('a week of work on both sides ends in the repository, and the gate is red for a regression', async ({
  page,
  server,
}) => {
  const answers = { ...known };
  server.onChat = ({ body }) =>
    Object.entries(answers).find(([country]) => JSON.stringify(body).includes(country))[1];
  const rows = Object.entries(known)
    .slice(0, 4)
    .map(([country, capital]) => ({ country, capital }));
  const draft = draftOf(['country', 'capital'], rows, [
    { name: 'Right', expected: { column: 'capital' } },
  ]);
  perform(draft, (it) => changeSetting(it, 'name', 'Capitals'));
  await openDraft(page, draft);
  await writePrompt(page, server, { system: 'Name the capital.', message: '{{ country }}' });
  await button(page, 'Prompt').click();
  await runOutput(page);
  await expect(cell(page, 4, 'output')).toHaveText('Santiago');
  await button(page, 'Evaluate').click();
  await expect(passCount(page)).toContainText('100%');
  await openForCi(page);
  const { root } = await downloadRepository(page);
  const folder = join(root, 'evals/capitals');
  const read = (name: string) => readFileSync(join(folder, name), 'utf8');
  const run = (flag: string) =>
    runInShell(`node goldsheet.mjs eval suite.yaml --no-cache ${flag} baseline.json`, folder);

  // In the repository.
  const [peru, japan, , chile] = read('cases.jsonl').trim().split('\n');
  const added = JSON.stringify({
    item: { country: 'Kenya', capital: 'Nairobi', case_id: 'kenya' },
  });
  const lines = [
    peru.replace('Perú', 'El Perú'),
    japan,
    chile.replace('Chile', 'Chile (CL)'),
    added,
  ];
  writeFileSync(join(folder, 'cases.jsonl'), `${lines.join('\n')}\n`);
  const suite = parseDocument(read('suite.yaml'));
  suite.setIn(['output', 'prompt', 'system'], { file: 'prompt.txt' });
  suite.addIn(['criteria'], { name: 'Short', type: 'length', unit: 'words', max: 3 });
  suite.set('gate', { minPassRate: 0.5 });
  writeFileSync(join(folder, 'suite.yaml'), String(suite));
  writeFileSync(join(folder, 'prompt.txt'), 'Name the capital, in a word.');
  expect((await run('--report')).status).toBe(0);
  const baseline = read('baseline.json');

  // In the sheet, with an export that nobody commits.
  await typeInto(page, 2, 'country', '日本国');
  await typeInto(page, 4, 'country', 'República de Chile');
  await typeInto(page, 5, 'country', 'Ghana');
  await typeInto(page, 5, 'capital', 'Accra');
  await openForCi(page);
  rmSync((await downloadRepository(page)).root, { recursive: true });

  const expected = '1 case deleted, 1 case edited, 1 case added, criteria, settings, 1 conflict';
  async function update() {
    await chooseFolder(page, root);
    await button(page, 'Yes, it was committed').click();
    await expect(summary(page)).toHaveText(`${expected}; 1 to settle`);
    await expect(button(page, 'Update')).toBeDisabled();
    await expect(page.getByRole('group', { name: 'Before' })).toHaveText('Chile');
    await button(page, 'Keep the sheet’s').click();
    await button(page, 'Update').click();
    await expect(cell(page, 1, 'country')).toHaveText('El Perú');
  }
  await (await openForCi(page)).getByRole('button', { name: 'Update from a suite first' }).click();
  await expect(updateDialog(page)).toBeVisible();
  await update();
  await button(page, 'Undo').first().click();
  await expectColumn(page, 'country', ['Perú', '日本国', 'Norge']);
  await update();
  await chooseFolder(page, folder);
  await expect(summary(page)).toHaveText('Nothing new');
  await expect(since(page)).toContainText('Merged from');
  await button(page, 'Cancel').click();

  answers.Perú = 'Cusco';
  await runOutput(page, 'All');
  await expect(cell(page, 1, 'output')).toHaveText('Cusco');
  await button(page, 'Evaluate').click();
  await expect(passCount(page)).toContainText('80%');
  const dialog = await openForCi(page);
  const choice = dialog.getByRole('combobox', { name: 'Baseline' });
  await expect(choice.locator('option:checked')).toHaveText('Keep the repository’s');
  await choice.selectOption('sheet');
  await expect(dialog).toContainText(
    'replaces the repository’s baseline, and excuses 1 case that fails',
  );
  await choice.selectOption('kept');
  const last = (await downloadRepository(page)).root;
  expect(existsSync(join(last, 'evals/capitals/baseline.json'))).toBe(false);
  cpSync(last, root, { recursive: true });

  const countries = read('cases.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).item.country);
  expect(countries.sort()).toEqual(['El Perú', 'Ghana', 'Kenya', 'República de Chile', '日本国']);
  for (const text of ['in a word', 'Short', 'minPassRate: 0.5'])
    expect(read('suite.yaml')).toContain(text);
  expect(read('baseline.json')).toBe(baseline);
  expect(read('../../.github/workflows/goldsheet-capitals.yml')).toContain(
    '--baseline baseline.json',
  );
  const red = await run('--baseline');
  expect(red).toMatchObject({ status: 1, log: expect.stringContaining('Cusco') });
  answers.Perú = 'Lima';
  expect((await run('--baseline')).status).toBe(0);
  for (const each of [root, last]) rmSync(each, { recursive: true });
});

test('an export deletes nothing until the user says that it was committed', async ({ page }) => {
  const rows = Object.entries(known).map(([country, capital]) => ({ country, capital }));
  const criterion = { name: 'Right', expected: { column: 'capital' } };
  await openDraft(page, draftOf(['country', 'capital'], rows, [criterion]));
  await fillOutputs(page, 'capital');
  await button(page, 'Evaluate').click();
  await expect(passCount(page)).toContainText('100%');
  // A restored backup, or an export by an earlier version, leaves no trace of its repository.
  const forCi = await openForCi(page);
  await expect(forCi).toContainText('If the repository has a baseline.json, this replaces it.');
  await expect(forCi.getByRole('option', { name: 'Keep the repository’s' })).toBeAttached();
  const { root } = await downloadRepository(page);
  // The repository has an older state, which this browser never saw.
  const path = join(root, 'evals', readdirSync(join(root, 'evals'))[0], 'cases.jsonl');
  writeFileSync(path, readFileSync(path, 'utf8').replace(/.*Ghana.*\n/, ''));

  await chooseFolder(page, root);
  await expect(updateDialog(page)).toContainText('committed?');
  await expect(button(page, 'Update')).toBeDisabled();
  await expect(summary(page)).toBeEmpty();
  await button(page, 'No').click();
  await expect(since(page)).toHaveText('No earlier state');
  await button(page, 'Keep the sheet’s').click();
  await button(page, 'Update').click();
  await expect(updateDialog(page)).toBeHidden();
  await expectCases(page, 6);
  rmSync(root, { recursive: true });
});

test('an opened suite is the ancestor, which can be declined, and its baseline is kept', async ({
  page,
}) => {
  const suite = (output: string) =>
    `version: 1\nname: Capitals\ncases: cases.csv\noutput: ${output}\ncriteria: [{ name: Right, type: equals, expected: { column: capital } }]\n`;
  const files = {
    'suite.yaml': suite('{ column: answer }'),
    'cases.csv': capitals,
    'baseline.json': '{}',
  };
  const folder = folderWith(files);
  await nameNewDataset(page, 'Mine');
  await page
    .locator('input[type=file]')
    .setInputFiles(Object.keys(files).map((name) => join(folder, name)));
  await expectCases(page, 3);
  await expect((await openForCi(page)).getByRole('combobox', { name: 'Baseline' })).toHaveValue(
    'kept',
  );
  await button(page, 'Update from a suite first').click();

  const chosen = updateDialog(page).getByLabel('Or files');
  await chosen.setInputFiles(join(folder, 'suite.yaml'));
  await expect(page.getByRole('alert', { name: 'Cannot update' })).toContainText('needs cases.csv');
  writeFileSync(join(folder, 'cases.csv'), capitals.replace('Norge,Oslo,Oslo\n', ''));
  writeFileSync(join(folder, 'suite.yaml'), suite('{ command: [node, app.mjs] }'));
  await chosen.setInputFiles(['suite.yaml', 'cases.csv'].map((name) => join(folder, name)));
  await expect(summary(page)).toHaveText('1 case deleted, settings');
  await expect(since(page)).toContainText('Opened from');
  await page.getByRole('combobox', { name: 'Changes since' }).selectOption('No earlier state');
  await expect(summary(page)).toHaveText('2 conflicts; 2 to settle');
  await audit(page, 'Update from a suite', updateDialog(page));
  rmSync(folder, { recursive: true });
});

test('a colleague’s edits and mine are merged against the export that they were sent', async ({
  page,
  browser,
}) => {
  await importText(page, capitals);
  const sent = await exportText(page, 'CSV');
  const theirs = await (await browser.newContext()).newPage();
  await importText(theirs, sent);
  await typeInto(theirs, 1, 'country', 'Peru');
  await typeInto(theirs, 2, 'capital', 'Tokyo');
  await cell(theirs, 3, 'answer').click();
  await theirs.keyboard.press('Delete');
  const returned = await exportText(theirs, 'JSONL');

  await typeInto(page, 1, 'capital', 'Ciudad de Lima');
  await typeInto(page, 2, 'capital', 'Tōkyō');
  // A later export must not make the colleague's file seem to take these edits back.
  await exportText(page, 'Backup');
  async function merge() {
    const dialog = await chooseFileToMerge(page, returned, 'theirs.jsonl');
    await expectMergeSummary(page, '0 added, 2 changed, 1 conflicting, 0 unchanged');
    await expect(dialog.getByRole('list', { name: 'Conflicting' })).toContainText('Before: 東京');
    await button(page, 'Merge').click();
    await expect(cell(page, 1, 'country')).toHaveText('Peru');
  }
  await merge();
  await button(page, 'Undo').first().click();
  await merge();
  await expectColumn(page, 'capital', ['Ciudad de Lima', 'Tōkyō']);
  await expect(cell(page, 3, 'answer')).toHaveText('');
  await chooseFileToMerge(page, returned, 'theirs.jsonl');
  await expectMergeSummary(page, 'Nothing new: 3 cases matched');
  // The export, the backup and their file. The first import was not one of ours.
  expect(await countRecords(page, 'ancestors')).toBe(3);

  // The other way round, the ancestor is the file that they imported.
  await chooseFileToMerge(theirs, sent.replace('Norge', 'Norway'));
  await expectMergeSummary(theirs, '0 added, 1 changed, 0 conflicting, 2 unchanged');
  await theirs.context().close();
});
