import type { Page } from '@playwright/test';
import { answerCases } from '#core/commands/answers';
import { saveQuestion } from '#core/commands/testing/at-once';
import { draftOf } from '#core/coverage/testing/draft';
import { audit } from './testing/audit';
import { addEquals } from './testing/coverage';
import { downloadRepository, openForCi, runInShell } from './testing/for-ci';
import { chooseFakeModel, expect, test, type FakeServer } from './testing/models';
import { openDraft, perform } from './testing/seed';
import {
  cell,
  chooseTool,
  expectCases,
  expectColumn,
  expectSaved,
  fillOutputs,
  importText,
  openColumnMenu,
} from './testing/sheet';
import { button, exportText, openListed, restore } from './testing/storage';

const dialog = (page: Page) => page.getByRole('dialog');
const press = (page: Page, name: string | RegExp) =>
  dialog(page).getByRole('button', { name, exact: true }).click();
const rubric = (page: Page) => dialog(page).getByRole('textbox', { name: 'Rubric' });
const tune = (page: Page) => chooseTool(page, 'Review', 'Tune a judge');
const listed = (page: Page, name: string) => page.getByRole('list', { name }).getByRole('listitem');
/** Kappa, missed failures and false alarms on dev, then on the holdout, then what flipped. */
const figures = (page: Page, version: number) =>
  page
    .getByRole('table', { name: 'Versions' })
    .getByRole('row', { name: `Version ${version}` })
    .getByRole('cell');

/** The judge fails an output that holds a word after “Reject:”. */
async function addJudge(page: Page, server: FakeServer) {
  server.onChat = ({ system, prompt }) => {
    if (system.includes('Rewrite'))
      return JSON.stringify({ reason: 'It missed <b>errors</b>.', rubric: 'Reject: rude wrong' });
    const output = prompt.slice(prompt.lastIndexOf('<output-'));
    const word = /Reject: (.*)/
      .exec(prompt)![1]!
      .split(' ')
      .find((each) => output.includes(each));
    return JSON.stringify({ reason: word ? `It says ${word}.` : 'Nada que objetar.', pass: !word });
  };
  await button(page, 'Add criterion').click();
  await dialog(page).getByLabel('Type', { exact: true }).selectOption({ label: 'Judge' });
  await chooseFakeModel(page, dialog(page), server);
  await rubric(page).fill('Reject: rude');
  await press(page, 'Save');
  await expect(dialog(page)).toBeHidden();
}

const rated = `question,output,output_rating,output_feedback,case_split
¿uno?,fine,good,,dev
¿dos?,rude,bad,,dev
¿tres?,wrong,bad,La cifra es falsa,dev
¿cuatro?,not wrong,good,,dev
¿secreto 1?,fine secreto,good,,holdout
¿secreto 2?,wrong secreto,bad,razón secreto,holdout`;

async function startTuning(page: Page, server: FakeServer) {
  await importText(page, rated);
  await fillOutputs(page, 'output_2');
  await addJudge(page, server);
  await tune(page);
  await press(page, 'Grade the labelled: 6 paid calls');
  await expect(figures(page, 1)).toContainText(['0.50', '50% 1/2', '0% 0/2', '0.00', '100% 1/1']);
}

const chats = (server: FakeServer) => server.requests.filter(({ kind }) => kind === 'chat');

test('a proposal becomes a version, and both outlast a rerun and a backup', async ({
  page,
  server,
  browser,
}) => {
  await startTuning(page, server);
  await expect(listed(page, 'Disagreements')).toHaveText([
    /Missed failure.*¿tres\?.*La cifra es falsa.*Nada que objetar/,
  ]);
  await press(page, 'Propose a better rubric');
  expect(chats(server)).toHaveLength(6);
  await press(page, 'Propose: 1 paid call');
  const proposal = page.getByRole('region', { name: 'Proposed rubric' });
  await expect(proposal.getByRole('insertion')).toHaveText('wrong');
  await expect(proposal).toContainText('It missed <b>errors</b>.');
  expect(chats(server)).toHaveLength(7);
  expect(chats(server)[6]!.prompt).toContain('La cifra es falsa');
  expect(chats(server)[6]!.text).not.toContain('secreto');
  await audit(page, 'tuning', proposal);
  await page.keyboard.press('Escape');
  await press(page, 'Keep editing');
  await expect(rubric(page)).toHaveValue('Reject: rude');
  await press(page, 'Accept');
  await expect(rubric(page)).toHaveValue('Reject: rude wrong');
  await page.keyboard.press('Escape');

  await cell(page, 3, 'output_2').click();
  await page.keyboard.type('mended\n');
  await tune(page);
  await press(page, 'Grade the labelled: 6 paid calls');
  await press(page, '1 fixed, 1 broken');
  await expect(listed(page, 'Flipped')).toHaveText([
    /Fixed.*an earlier output.*wrong.*Version 2.*FAIL.*Version 1.*PASS/,
    /Broken: False alarm.*¿cuatro\?/,
  ]);
  await page.keyboard.press('Escape');
  await expectSaved(page);
  await page.reload();
  const backup = await exportText(page, 'Backup');

  const other = await (await browser.newContext()).newPage();
  await other.goto(new URL('/', page.url()).href);
  await restore(other, backup);
  await openListed(other, 'Cases');
  await tune(other);
  await expect(figures(other, 1)).toContainText(['0.50', '50% 1/2', '0% 0/2', '0.00']);
  await expect(figures(other, 2)).toContainText(['0.50', '0% 0/2', '50% 1/2', '1.00']);
  await press(other, 'Version 1');
  await press(other, 'Go back to version 1');
  await expect(rubric(other)).toHaveValue('Reject: rude');
  await other.keyboard.press('Escape');
  await expect(cell(other, 4, 'Judge')).toContainText('PASS');
  expect(chats(server)).toHaveLength(13);
  await other.context().close();
});

test('an example is sent alike by the sheet and the exported suite', async ({ page, server }) => {
  await startTuning(page, server);
  await press(page, 'Holdout disagreements 1');
  await expect(listed(page, 'Holdout disagreements')).toHaveCount(1);
  await expect(button(page, 'Make it an example')).toBeHidden();
  await press(page, 'Disagreements 1');
  await press(page, 'Make it an example');
  await expect(page.getByRole('region', { name: 'Examples' })).toContainText(
    'Does not meet it: wrong',
  );
  await expect(dialog(page)).toContainText('Grade this version, and a model can propose');
  await press(page, 'Grade the labelled: 5 paid calls');
  for (const version of [1, 2])
    await expect(figures(page, version)).toContainText(['1.00 3 graded', '0% 0/1', '0% 0/2']);
  await expect(figures(page, 2).nth(3)).toContainText('2 graded');
  const inSheet = chats(server).findLast(({ prompt }) => prompt.includes('¿uno?'))!.prompt;
  expect(inSheet).toMatch(/Example 1, which does not meet.*¿tres\?.*La cifra es falsa/s);
  await page.keyboard.press('Escape');

  await openForCi(page);
  const { root } = await downloadRepository(page);
  const before = chats(server).length;
  const { log } = await runInShell('cd evals/* && node goldsheet.mjs eval suite.yaml', root);
  expect(
    chats(server)
      .slice(before)
      .map(({ prompt }) => prompt),
    log,
  ).toContain(inSheet);

  await page.keyboard.press('Escape');
  await tune(page);
  await press(page, 'All dev 4');
  await button(page, 'Make it an example').first().click();
  const examples = page.getByRole('region', { name: 'Examples' }).getByRole('listitem');
  await expect(examples).toHaveCount(2);
  await button(page, 'Remove example 1').dblclick({ delay: 40 });
  await expect(examples).toHaveText([/^Meets it: fine/]);
});

test('typing makes one version, and a rubric that cannot be saved is not lost', async ({
  page,
  server,
}) => {
  await startTuning(page, server);
  // The last step is the sheet's, where its undoing would not be seen.
  await expect(dialog(page).getByRole('button', { name: 'Undo' })).toBeDisabled();
  const versions = page.getByRole('table', { name: 'Versions' }).getByRole('rowheader');
  for (const text of ['Reject: w', 'Reject: wrong']) {
    await rubric(page).fill(text);
    await rubric(page).blur();
  }
  await expect(versions).toHaveText([/Version 2 in use · rubric/, /Version 1/]);
  await expect(listed(page, 'Disagreements')).toHaveText([/¿tres\?/]);
  const working = server.onChat;
  server.onChat = () => 'No sé.';
  await press(page, 'Grade the labelled: 6 paid calls');
  await expect(dialog(page).getByRole('note')).toContainText(/6 could not be graded.*No sé/);
  await expect(listed(page, 'Disagreements')).toHaveText([/¿tres\?/]);
  server.onChat = working;
  await press(page, 'Grade the labelled: 6 paid calls');
  await expect(figures(page, 2)).toContainText(['0.00 4 graded']);
  await rubric(page).fill('Reject: fine');
  await expect(versions).toHaveCount(3);
  await rubric(page).fill('Reject: {{ pregunta }}.');
  await expect(dialog(page).getByRole('alert')).toContainText('Not saved.');
  await page.keyboard.press('Escape');
  await press(page, 'Keep editing');
  await press(page, 'Back to the saved rubric');
  await expect(rubric(page)).toHaveValue('Reject: fine');
  await press(page, 'Undo');
  await expect(rubric(page)).toHaveValue('Reject: wrong');
});

test('a question of its own gives a judge a corrected pass rate', async ({ page, server }) => {
  const outputs = Object.entries({ fine: 20, rude: 15, curt: 5, new: 10 }).flatMap(
    ([word, count]) => Array.from({ length: count }, (_, at) => `${word} ${at}`),
  );
  const draft = draftOf(
    ['question'],
    outputs.map((output, at) => ({ question: `q${at}`, output })),
  );
  const asked = { name: 'Tono', about: 'output', kind: 'scale', min: 1, max: 5 } as const;
  const { question } = perform(draft, (it) => saveQuestion(it, asked));
  for (const [from, to, value] of [
    [0, 20, 5],
    [20, 35, 1],
    [35, 40, 3],
  ] as const)
    perform(draft, (it) =>
      answerCases(it, it.caseIds.slice(from, to), question, { id: 'me' }, value),
    );
  await openDraft(page, draft);
  await addJudge(page, server);
  await tune(page);
  await expect(dialog(page)).toContainText('No output is labelled yet');
  await expect(button(page, 'Grade the rest of dev: 50 paid calls')).toBeHidden();
  await dialog(page).getByLabel('Measured against').selectOption({ label: 'Tono' });
  await press(page, 'Grade the labelled: 40 paid calls');
  const corrected = page.getByRole('region', { name: 'Corrected pass rate' });
  await expect(corrected).toContainText('10 dev outputs have no verdict yet');
  await press(page, 'Grade the rest of dev: 10 paid calls');
  await expect(corrected).toContainText(/60% 95% interval: \d+% to \d+%.*35 of 50 dev outputs/);
  await dialog(page).getByLabel('Should pass at').selectOption({ label: '3 or more' });
  await expect(figures(page, 1)).toContainText(['1.00']);
  await expect(corrected).toContainText('70% 95% interval');
});

const answers = `question,expected,output,output_rating,case_split
q1,a,a,good,dev
q2,a,a,good,dev
q3,a,a,good,dev
q4,a,b,good,dev
q5,a,a,bad,dev
q6,a,b,bad,dev
q7,a,b,bad,dev
q8,,a,good,dev
q9,a,a,,dev
q10,a,a,good,dev
q11,a,a,good,holdout
q12,a,a,good,holdout
q13,a,a,,holdout`;

test('any criterion is compared with the ratings, and only the labelled are graded', async ({
  page,
}) => {
  await importText(page, answers);
  await cell(page, 10, 'output_2').click();
  await page.keyboard.type('changed\n');
  await fillOutputs(page, 'output_2');
  await addEquals(page, 'Same', 'expected');
  const compare = async () => {
    await openColumnMenu(page, 'Same');
    await page.getByRole('menuitem', { name: 'Compare with ratings' }).click();
  };
  await compare();
  await expect(dialog(page)).toContainText('No labelled output has a pass or a fail yet');
  await expect(dialog(page)).toContainText('This dataset has no judge to tune.');
  await press(page, 'Grade the labelled: 10 outputs');
  await expect(figures(page, 1)).toContainText(['0.42 7 of 8 graded', '33% 1/3', '25% 1/4']);
  await expect(figures(page, 1).nth(3)).toHaveText('Undefined 2 graded');
  await expect(dialog(page).getByRole('note')).toContainText('6 that should pass and 3 that');
  await expect(page.getByRole('group', { name: 'Left out' }).getByRole('button')).toHaveText([
    'Not labelled 2',
    'Stale labels 1',
    'Skipped 1',
  ]);
  await page.keyboard.press('Escape');
  for (const number of [11, 12]) await expect(cell(page, number, 'Same')).toContainText('PASS');
  await expect(cell(page, 13, 'Same')).toHaveText(/^\P{L}*(Not graded)?$/u);
  await compare();
  await press(page, 'Show in the sheet');
  await expectCases(page, 2);
  await expectColumn(page, 'question', ['q4', 'q5']);
});
