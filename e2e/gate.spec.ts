import { expect, type Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { goldsheet } from '../src/cli/testing/command';
import { audit } from './testing/audit';
import {
  acceptBaseline,
  capitals,
  expectInSync,
  jsonl,
  test,
  type TestFolder,
} from './testing/folder';
import { downloadRepository, openForCi, runInShell } from './testing/for-ci';
import { cell, chooseTool, expectCases, grid, nameNewDataset, notices } from './testing/sheet';

const chip = (page: Page) => page.getByRole('status', { name: 'Gate status' });
const button = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true });
const gateDialog = (page: Page) => page.getByRole('dialog', { name: 'Gate', exact: true });
const acceptDialog = (page: Page) => page.getByRole('dialog', { name: 'Accept as baseline' });

async function expectAsCommand(page: Page, folder: TestFolder, code: 0 | 1 | 2) {
  await expect(chip(page)).toHaveText(['Gate passes', 'Gate fails', 'Gate blocked'][code]!);
  await expectInSync(page);
  expect(goldsheet(['eval', 'suite.yaml', '--baseline', 'baseline.json'], folder.path).status).toBe(
    code,
  );
}

async function openAccept(page: Page) {
  if (!(await gateDialog(page).isVisible())) await chip(page).getByRole('button').click();
  await button(page, 'Accept as baseline').click();
  return acceptDialog(page);
}

async function typeIn(page: Page, row: number, column: string, text: string) {
  await cell(page, row, column).click();
  await page.keyboard.type(text);
  await page.keyboard.press('Enter');
}

test('any dataset has a gate, which For CI shares and Undo takes back', async ({ page }) => {
  await nameNewDataset(page, 'Capitals');
  const files = Object.entries(capitals).map(([name, text]) => ({
    name,
    mimeType: 'text/plain',
    buffer: Buffer.from(text),
  }));
  await page.locator('input[type=file]').setInputFiles(files);
  await expectCases(page, 3);
  await expect(chip(page)).toHaveCount(0);
  await chooseTool(page, 'More tools', 'Gate for CI');
  const gate = gateDialog(page);
  await gate.getByLabel('Lowest pass rate').fill('57,7');
  await gate.getByLabel('A case that cannot be graded').selectOption('fail');
  await gate.getByLabel('Repeats').fill('0');
  await expect(gate.getByRole('alert')).toHaveText('Enter a whole number from 1 to 100.');
  await gate.getByLabel('Time limit').fill('30');
  await gate.getByLabel('Most broken cases').fill('2');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Undo' }).click();

  const forCi = await openForCi(page);
  await expect(forCi.getByLabel('Lowest pass rate')).toHaveValue('57.7');
  await forCi.getByLabel('Lowest pass rate').fill('150');
  await expect(button(page, 'Download')).toBeDisabled();
  await forCi.getByLabel('Lowest pass rate').fill('60');
  const { zip } = await downloadRepository(page);
  const {
    gate: rules,
    timeoutSeconds,
    repeat,
  } = parse(new TextDecoder().decode(unzipSync(zip)['evals/capitals/suite.yaml']));
  expect([rules, timeoutSeconds, repeat]).toEqual([
    { minPassRate: 0.6, errors: 'fail' },
    30,
    undefined,
  ]);
  await chooseTool(page, 'More tools', 'Gate for CI');
  await expect(gate.getByLabel('Lowest pass rate')).toHaveValue('60');
});

test('the chip agrees with the command, and only accepting writes the baseline', async ({
  page,
  makeFolder,
}) => {
  const folder = makeFolder();
  folder.replace('cases.jsonl', '"id":"jp"', '"id":"jp","case_split":"holdout"');
  await folder.open(page);
  await button(page, 'Evaluate').click();
  await expect(cell(page, 1, 'Right')).toContainText('PASS');
  await expect(chip(page)).toHaveText('Gate unknown');
  const accept = await openAccept(page);
  await expect(accept).toContainText(
    '1 case has no current verdict. That includes 1 in the holdout',
  );
  await expect(button(page, 'Accept')).toBeDisabled();
  await accept.getByRole('button', { name: 'Evaluate with the holdout' }).click();
  await expect(accept).toContainText('This writes baseline.json with the results of 3 cases.');
  await button(page, 'Accept').click();
  await expectAsCommand(page, folder, 0);
  const first = folder.read('baseline.json');

  await typeIn(page, 1, 'answer', 'Quito');
  await expect(chip(page)).toHaveText('Gate unknown');
  await typeIn(page, 3, 'answer', 'Canberra');
  await button(page, 'Evaluate').click();
  await expectAsCommand(page, folder, 1);
  await chip(page).getByRole('button').click();
  const gate = gateDialog(page);
  await expect(gate.getByRole('list', { name: 'Reasons' })).toContainText('1 case broke');
  await expect(gate.getByRole('list', { name: 'Fixed' })).toContainText('Capital of Australia?');
  await audit(page, 'the gate', gate);
  await gate.getByLabel('Most broken cases').fill('1');
  await expect(gate.getByRole('heading', { name: 'Gate passes' })).toBeVisible();
  await gate.getByRole('region', { name: 'Broken cases' }).getByRole('button').click();
  await expectCases(page, 1);
  await expect(cell(page, 1, 'answer')).toHaveText('Quito');
  await expectAsCommand(page, folder, 0);
  expect(folder.read('baseline.json')).toBe(first);

  await openAccept(page);
  await expect(accept.getByRole('list', { name: 'Broken' })).toContainText('Capital of Peru?');
  await audit(page, 'accepting', accept);
  const conflicted = `<<<<<<< HEAD\n${first}`;
  folder.write('baseline.json', conflicted);
  await button(page, 'Accept with 1 broken').click();
  await expect(accept.getByRole('alert')).toContainText('The folder has changed');
  expect(folder.read('baseline.json')).toBe(conflicted);
  await button(page, 'Cancel').click();
  await expectAsCommand(page, folder, 2);

  await openAccept(page);
  await expect(accept).toContainText('baseline.json is not a report of goldsheet eval');
  await button(page, 'Accept').click();
  await expect(notices(page)).toContainText('Wrote baseline.json');
  await expectAsCommand(page, folder, 0);
  await expect(page.getByRole('button', { name: /since the last commit/ })).toHaveCount(0);

  await folder.stop();
  await expect(chip(page)).toHaveText('Gate unknown');
  await expect((await openAccept(page)).getByRole('alert')).toContainText('not being served');
});

test('the sheet shows which cases differ from the last commit', async ({ page, makeFolder }) => {
  const rows = ['Peru', 'Japan', 'Chile', 'Kenya'].map((land) => ({
    question: `Capital of ${land}?`,
    expected: `${land} City`,
    answer: land,
  }));
  const folder = makeFolder({ ...capitals, 'cases.jsonl': jsonl(rows) });
  folder.commit();
  folder.write(
    'cases.jsonl',
    jsonl([...rows.slice(1), { question: '2 + 2', expected: '4', answer: 'four' }]),
  );
  await folder.open(page);
  const count = page.getByRole('button', { name: /^\d+ changed since/ });
  const mark = (kind: string) =>
    grid(page).getByRole('img', { name: `${kind} since the last commit` });
  await expect(count).toHaveText('2 changed since the last commit (1 deleted)');
  await typeIn(page, 1, 'expected', 'Tokyo');
  await expect(count).toHaveText('3 changed since the last commit (1 deleted)');
  await expect(mark('New')).toHaveCount(1);
  await expect(mark('Edited')).toHaveCount(1);
  await count.click();
  await expectCases(page, 2);
  await button(page, 'List deleted cases').click();
  const deleted = page.getByRole('list', { name: 'Deleted cases' });
  await expect(deleted.getByRole('listitem')).toHaveText(['Capital of Peru?']);
  await audit(page, 'deleted since the commit', deleted);
  await page.keyboard.press('Escape');
  await cell(page, 1, 'expected').click();
  await page.keyboard.press('Space');
  const committed = page.getByRole('complementary', { name: 'Case' }).getByRole('note');
  await expect(committed).toHaveText('Last commit: Japan City');
  await audit(page, 'changed since the commit', committed);

  await expectInSync(page);
  folder.commit();
  await expect(count).toHaveCount(0);
  await expect(mark('Edited').or(mark('New')).or(committed)).toHaveCount(0);
});

test('a rule that is being typed in follows the file, and For CI gates the linked suite', async ({
  page,
  makeFolder,
}) => {
  const folder = makeFolder();
  await folder.open(page);
  await button(page, 'Evaluate').click();
  await acceptBaseline(page);
  await chip(page).getByRole('button').click();
  const rate = gateDialog(page).getByLabel('Lowest pass rate');
  await rate.fill('30');
  await expect.poll(() => folder.read('suite.yaml')).toContain('0.3');
  await expectInSync(page);
  folder.replace('suite.yaml', '0.3', '0.6');
  await expect(rate).toHaveValue('60');
  await page.keyboard.press('Escape');

  folder.commit();
  await expect(page.getByRole('button', { name: /^Linked folder.*on main/ })).toBeVisible();
  const forCi = await openForCi(page);
  await audit(page, 'the workflow', forCi.getByText('suite.yaml'));
  const workflow = await downloadRepository(page);
  rmSync(workflow.root, { recursive: true });
  const added = unzipSync(workflow.zip);
  const workflowPath = '.github/workflows/goldsheet-capitals.yml';
  expect(Object.keys(added)).toEqual([workflowPath, 'goldsheet.mjs']);
  for (const [name, bytes] of Object.entries(added)) folder.write(name, bytes);
  const { defaults, steps } = parse(folder.read(workflowPath)).jobs.gate;
  const { run } = steps.find(({ name }) => name === 'Grade and gate');
  expect(run).toContain('--baseline baseline.json');
  const gated = await runInShell(run, join(folder.path, defaults.run['working-directory']));
  expect(gated.status, gated.log).toBe(0);

  await openForCi(page);
  await button(page, 'Export a copy with pytest tests…').click();
  await expect(forCi).toContainText('The zip is a copy in evals/capitals');
  await expect(forCi.getByRole('combobox', { name: 'Baseline' })).toHaveValue('kept');
  const { root } = await downloadRepository(page);
  const args = ['eval', 'suite.yaml', '--baseline', join(folder.path, 'baseline.json')];
  expect(goldsheet(args, join(root, 'evals/capitals')).status).toBe(0);
  rmSync(root, { recursive: true });
});

test('a linked suite’s workflow passes the key that the suite names', async ({
  page,
  makeFolder,
}) => {
  const suite = capitals['suite.yaml'].replace(
    'output:\n  column: answer',
    `models:
  main: { provider: anthropic, model: small, apiKeyEnv: TEAM_KEY }
output:
  prompt: { model: main, messages: ['{{ question }}'] }`,
  );
  const folder = makeFolder({ ...capitals, 'suite.yaml': suite });
  folder.commit();
  await folder.serve();
  await folder.open(page);
  await expect(page.getByRole('button', { name: /^Linked folder.*on main/ })).toBeVisible();
  await expect(await openForCi(page)).toContainText('secrets to the repository: TEAM_KEY.');
  const { root } = await downloadRepository(page);
  const { log } = await runInShell('cat .github/workflows/*.yml', root);
  rmSync(root, { recursive: true });
  expect(log.match(/secrets\.\w+/g)).toEqual(['secrets.TEAM_KEY']);
});
