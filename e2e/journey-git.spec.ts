import { mergeTests, type Page } from '@playwright/test';
import { commandPath } from '../src/cli/testing/command';
import {
  acceptBaseline,
  expectInSync,
  folderStatus,
  gateStatus,
  jsonl,
  test as withFolders,
  type TestFolder,
} from './testing/folder';
import { runInShell } from './testing/for-ci';
import { connectionForm, expect, saveConnection, test as withModels } from './testing/models';
import { promptPanel, runOutput } from './testing/prompt';
import { cell, expectCases, expectColumn, expectSaved, grid } from './testing/sheet';
import { button } from './testing/storage';

const test = mergeTests(withFolders, withModels);

const [suitePath, casesPath] = ['evals/support/suite.yaml', 'evals/support/cases.jsonl'];
const baselinePath = 'evals/support/baseline.json';
const tickets = [
  ['I was charged twice.', 'billing'],
  ['¿Dónde está mi factura?', 'billing'],
  ['My parcel is late.', 'shipping'],
  ['Das Paket ist leer.', 'shipping'],
  ['Are you open on Sundays?', 'other'],
  ['Is this a duplicate?', 'other'],
  ['荷物が届きません。', 'shipping'],
  ['Can I pay by card?', 'other'],
  ['Do you sell hats?', 'other'],
].map(([ticket, queue], at) => ({ case_id: `t${at + 1}`, ticket, queue }));

/** It knows German only while its prompt says so. */
function route({ system, prompt }) {
  if (/charged|factura|card|refund/.test(prompt)) return 'billing';
  const knowsGerman = system.includes('any language');
  return /parcel|荷物|colis/.test(prompt) || (knowsGerman && /Paket/.test(prompt))
    ? 'shipping'
    : 'other';
}

async function type(page: Page, number: number, column: string, text: string) {
  await cell(page, number, column).click();
  await page.keyboard.insertText(text);
  await page.keyboard.press('Enter');
  await expectSaved(page);
}

async function rate(page: Page, number: number, key: 'g' | 'b') {
  await cell(page, number, 'output').click();
  await page.keyboard.press(key);
  await expect(cell(page, number, 'output_rating').getByRole('img')).toBeVisible();
}

async function grade(page: Page) {
  await runOutput(page);
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await button(page, 'Evaluate').click();
}

async function commit(page: Page, clone: TestFolder, holds: RegExp) {
  await expect(() => {
    clone.git('add', '--all');
    expect(clone.git('diff', '--cached', '--unified=0')).toMatch(holds);
  }).toPass();
  await expectInSync(page);
  clone.commit();
}

test('a week in git keeps everyone’s work, and a regression turns the gate red', async ({
  page: annotator,
  browser,
  makeFolder,
  server,
}) => {
  server.onChat = route;
  server.key = 'test-key';
  const origin = makeFolder({
    [casesPath]: jsonl(tickets),
    [suitePath]: `# The router's golden set.
version: 1
name: Support
cases: cases.jsonl
models:
  router: { provider: openai-compatible, baseUrl: '${server.baseUrl}', model: fake-chat, apiKeyEnv: KEY }
output:
  prompt:
    model: router
    system: Route tickets in any language.
    messages: ['{{ ticket }}']
criteria:
  - { name: Queue, type: equals, expected: { column: queue } } # the main check
`,
    '.gitignore': '.goldsheet/\nreport.json\n',
  });
  origin.commit();
  origin.git('config', 'receive.denyCurrentBranch', 'updateInstead');
  const engineer = await (await browser.newContext()).newPage();
  const [labels, code] = [makeFolder({}), makeFolder({})];
  for (const [page, clone] of [
    [annotator, labels],
    [engineer, code],
  ] as const) {
    clone.git('clone', origin.path, '.');
    await clone.serve('evals/support');
    await clone.open(page);
    await button(page, 'Add connection…').click();
    await connectionForm(page).getByLabel('API key').fill(server.key);
    await saveConnection(page);
    await grade(page);
    await expect(gateStatus(page)).toHaveText('Gate fails');
    expect(clone.git('status', '--porcelain')).toBe('');
  }
  async function runCi() {
    const flags = `--baseline ${baselinePath} --report report.json --no-cache`;
    const command = `KEY=${server.key} node "${commandPath}" eval ${suitePath} ${flags}`;
    return { ...(await runInShell(command, origin.path)), report: origin.read('report.json') };
  }
  await acceptBaseline(engineer);
  await commit(engineer, code, /baseline\.json/);
  code.git('push');

  await test.step('the annotator edits, adds and rates on a branch, partly with serve down', async () => {
    labels.git('pull');
    await expect(gateStatus(annotator)).toHaveText('Gate passes');
    labels.git('switch', '--create', 'labels');
    await expect(annotator.getByRole('banner')).toContainText('labels');
    await type(annotator, 3, 'ticket', 'My parcel is two weeks late.');
    await commit(annotator, labels, /two weeks/);
    expect(labels.git('show', '--numstat', '--format=')).toBe(`1\t1\t${casesPath}\n`);
    await labels.stop('SIGKILL');
    await expect(folderStatus(annotator)).toHaveText('Offline');
    await type(annotator, 8, 'queue', 'billing');
    await type(annotator, 10, 'ticket', 'Mon colis est perdu.');
    await type(annotator, 10, 'queue', 'shipping');
    await rate(annotator, 2, 'g');
    await annotator.goto('about:blank');
    await labels.serve('evals/support');
    await labels.open(annotator);
    await commit(annotator, labels, /Mon colis/);
  });

  await test.step('the engineer changes cases, prompt, criteria and gate in an editor', async () => {
    code.replace(casesPath, 'charged twice.', 'charged twice in May.');
    const added = { case_id: 'refund', ticket: 'I want a refund.', queue: 'billing' };
    code.replace(casesPath, jsonl([tickets[5]]), '');
    code.replace(casesPath, jsonl([tickets[4]]), jsonl([tickets[4], added]));
    code.write('evals/support/prompt.txt', 'Route tickets in any language.\n');
    code.replace(suitePath, 'Route tickets in any language.', '{ file: prompt.txt }');
    const more =
      '  - { name: Short, type: length, unit: words, max: 1 }\ngate:\n  minPassRate: 0.8\n';
    code.write(suitePath, code.read(suitePath) + more);
    await expect(grid(engineer).getByRole('columnheader', { name: 'Short' })).toBeVisible();
    await expect(cell(engineer, 6, 'ticket')).toHaveText('I want a refund.');
    await rate(engineer, 2, 'b');
    await commit(engineer, code, /"answer":"bad"/);
    code.git('push');
  });

  await test.step('each branch shows its own cases, and git merges them', async () => {
    labels.git('switch', 'main');
    await expectCases(annotator, 9);
    await expect(cell(annotator, 3, 'ticket')).toHaveText('My parcel is late.');
    await expectInSync(annotator);
    expect(labels.git('status', '--porcelain')).toBe('');
    labels.git('pull');
    labels.git('merge', 'labels', '--no-edit');
    await expectCases(annotator, 10);
    await expect(cell(annotator, 6, 'ticket')).toHaveText('I want a refund.');
    await expectInSync(annotator);
    expect(labels.git('status', '--porcelain')).toBe('');

    await grade(annotator);
    await expect(gateStatus(annotator)).toHaveText('Gate blocked');
    await acceptBaseline(annotator, 'Accept with 1 broken');
    await commit(annotator, labels, /"Short"/);
    labels.git('push');
  });

  const cases = origin
    .read(casesPath)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(cases.map(({ ticket, queue }) => `${ticket} ${queue}`)).toEqual([
    'I was charged twice in May. billing',
    '¿Dónde está mi factura? billing',
    'My parcel is two weeks late. shipping',
    'Das Paket ist leer. shipping',
    'Are you open on Sundays? other',
    'I want a refund. billing',
    '荷物が届きません。 shipping',
    'Can I pay by card? billing',
    'Do you sell hats? other',
    'Mon colis est perdu. shipping',
  ]);
  expect(origin.read(suitePath)).toBe(code.read(suitePath));
  const raters = origin.git('ls-files', 'evals/support/answers').trim().split('\n');
  expect(raters.map((path) => JSON.parse(origin.read(path)).answer).sort()).toEqual([
    'bad',
    'good',
  ]);
  expect((await runCi()).status).toBe(0);

  await test.step('a worse prompt, typed in the sheet, fails there and in the command', async () => {
    const baseline = origin.read(baselinePath);
    code.git('pull');
    await expectCases(engineer, 10);
    await button(engineer, 'Prompt').click();
    await promptPanel(engineer)
      .getByRole('textbox', { name: /^System/ })
      .fill('Route tickets.');
    await button(engineer, 'Prompt').click();
    await grade(engineer);
    await expect(gateStatus(engineer)).toHaveText('Gate fails');
    await commit(engineer, code, /\+Route tickets\.\n/);
    expect(code.git('show', '--numstat', '--format=')).toBe('1\t1\tevals/support/prompt.txt\n');
    code.git('push');

    const { status, log, report } = await runCi();
    expect([status, origin.read(baselinePath)], log).toEqual([1, baseline]);
    expect(log).toContain('Das Paket ist leer.');
    for (const name of ['Queue', 'Short']) {
      const statuses = JSON.parse(report).cases.map(({ verdicts }) => verdicts[name].status);
      await expectColumn(
        engineer,
        name,
        statuses.map((each) => new RegExp(each, 'i')),
      );
    }
  });
  await engineer.context().close();
});
