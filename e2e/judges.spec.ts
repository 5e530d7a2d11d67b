import type { Page } from '@playwright/test';
import { chooseFakeModel, expect, test } from './testing/models';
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

const dialog = (page: Page) => page.getByRole('dialog');
const field = (page: Page, label: string) => dialog(page).getByLabel(label, { exact: true });
const press = (page: Page, name: string) =>
  dialog(page).getByRole('button', { name, exact: true }).click();
const header = (page: Page, name: string) =>
  grid(page).getByRole('columnheader').filter({ hasText: name });
const inspector = (page: Page) => page.getByRole('complementary', { name: 'Case' });
const json = JSON.stringify;

async function importAnswers(page: Page, rows: object[]) {
  await importText(page, rows.map((row) => json(row)).join('\n'), 'cases.jsonl');
  await fillOutputs(page, 'answer');
}

async function startCriterion(page: Page, type: string) {
  await page.getByRole('button', { name: 'Add criterion' }).click();
  await field(page, 'Type').selectOption({ label: type });
}

async function evaluate(page: Page, calls?: string) {
  await page.getByRole('button', { name: 'Evaluate', exact: true }).click();
  if (!calls) return;
  await expect(dialog(page)).toContainText(`up to ${calls}`);
  await press(page, 'Evaluate');
}

async function inspect(page: Page, number: number) {
  await cell(page, number, 'output').click({ position: { x: 5, y: 5 } });
  await page.keyboard.press('Space');
}

test('a judge is tried, run, read, mended and follows a rename', async ({ page, server }) => {
  const policy = 'usa {{ answer }} y a < b & "c" $&';
  await importAnswers(
    page,
    ['Lima', 'Quito', 'Cusco'].map((answer) => ({ question: '¿Capital?', policy, answer })),
  );
  server.onChat = ({ prompt }) => {
    if (prompt.includes('Lima')) return json({ reason: 'Es correcto', pass: true });
    if (prompt.includes('Cusco')) return 'INCORRECTO <b>del todo</b>';
    return '<think>quizá {"pass":true}</think>```json\n{"pass":false,"reason":"falta ,} aquí"}\n```';
  };
  await startCriterion(page, 'Judge');
  await press(page, 'Save');
  await expect(dialog(page)).toContainText('Choose a model');
  await chooseFakeModel(page, dialog(page), server);
  await expect(field(page, 'Input')).toContainText('Automatic (question)');
  await field(page, 'Rubric').fill('It follows {{ polcy }}.');
  await expect(dialog(page).getByRole('alert')).toContainText('polcy');
  await field(page, 'Rubric').fill('It follows {{ po');
  await page.keyboard.press('Escape');
  await page.keyboard.type('l\n.');
  await expect(field(page, 'Rubric')).toHaveValue('It follows {{ policy }}.');
  await press(page, 'Try it: 3 paid calls');
  const preview = page.getByRole('region', { name: 'Preview' }).getByRole('listitem');
  await expect(preview).toContainText(['Es correcto', 'falta ,} aquí', 'ERROR']);
  await press(page, 'Save');
  expect(server.chats).toHaveLength(3);
  const { prompt, body } = server.chats[0]!;
  expect(prompt).toContain(`>\n${policy}\n</policy-`);
  expect(prompt).not.toContain('¿Capital?');
  expect(body).not.toHaveProperty('temperature');
  expect(body.response_format.json_schema.schema.required).toEqual(['reason', 'pass']);

  await evaluate(page, '3 paid calls');
  await expectColumn(page, 'Judge', [/PASS/, /FAIL/, /ERROR/]);
  await inspect(page, 3);
  await inspector(page).getByText('The model’s whole reply').click();
  await expect(inspector(page).locator('.verdict-raw pre')).toHaveText(
    'INCORRECTO <b>del todo</b>',
  );
  await page.keyboard.press('Escape');

  await openColumnMenu(page, 'policy');
  await page.getByRole('menuitem', { name: 'Rename' }).click();
  await page.getByRole('textbox', { name: 'Column name' }).fill('rule');
  await page.keyboard.press('Enter');
  server.onChat = () => json({ reason: 'No', pass: false });
  await evaluate(page, '1 paid call');
  await expectColumn(page, 'Judge', [/PASS/, /FAIL/, /FAIL/]);
  expect(server.chats).toHaveLength(7);
  expect(server.chats[6]!.prompt).toMatch(/<\/rule-[^]*Cusco/);

  await cell(page, 1, 'rule').click();
  await page.keyboard.type('otra\n');
  await expectColumn(page, 'Judge', ['—', /FAIL/, /FAIL/]);
  await cell(page, 1, 'Judge').hover();
  await cell(page, 1, 'Judge').getByRole('button', { name: 'Grade this cell' }).click();
  await expect(cell(page, 1, 'Judge')).toHaveText(/FAIL/);

  await header(page, 'Judge').getByRole('button').first().click();
  await expect(field(page, 'Rubric')).toHaveValue('It follows {{ rule }}.');
  await field(page, 'The judge gives').selectOption('A label');
  await field(page, 'Labels').fill('bien\nregular\nmal');
  await field(page, 'regular passes').check();
  await press(page, 'Save');
  server.onChat = ({ prompt }) => json({ label: prompt.includes('Lima') ? 'Regular' : 'mal' });
  await evaluate(page, '3 paid calls');
  await expectColumn(page, 'Judge', ['PASS regular', 'FAIL mal', 'FAIL mal']);
});

test('verdicts outlast a cancel, a reload and a bad key; a runaway regex costs one', async ({
  page,
  server,
}) => {
  const answers = ['b', 'c', 'd', `${'a'.repeat(60)}!`];
  await importAnswers(
    page,
    answers.map((answer) => ({ ticket: 'Hola', answer })),
  );
  await startCriterion(page, 'Judge');
  await chooseFakeModel(page, dialog(page), server);
  await field(page, 'Rubric').fill('It is polite.');
  await field(page, 'The judge gives').selectOption('A score from 0 to 1');
  await field(page, 'Output part').selectOption('A regex match');
  await field(page, 'Output regex').fill('^((?:\\w+)+)$');
  await press(page, 'Save');

  const text = json({ reason: 'Amable', score: 0.8 });
  server.onChat = ({ prompt }) => ({ text, hold: !prompt.includes('>\nc\n<') });
  await evaluate(page, '4 paid calls');
  await expectColumn(page, 'Judge', ['', 'PASS 0.80', '', /ERROR/]);
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expectColumn(page, 'Judge', ['—', 'PASS 0.80', '—', /ERROR/]);
  expect(server.chats[0]!.prompt).toContain('>\nHola\n</input-');
  await expectSaved(page);
  await page.reload();
  await expectColumn(page, 'Judge', ['—', 'PASS 0.80', '—', /ERROR/]);

  server.onChat = () => ({ status: 401, text: 'Incorrect API key provided' });
  await evaluate(page, '3 paid calls');
  await expect(notices(page)).toContainText('key');
  await expectColumn(page, 'Judge', ['—', 'PASS 0.80', '—', /ERROR/]);

  server.onChat = () => json({ reason: 'Seco', score: 0.2 });
  await evaluate(page, '3 paid calls');
  await expectColumn(page, 'Judge', ['FAIL 0.20', 'PASS 0.80', 'FAIL 0.20', /ERROR/]);
  await expect(header(page, 'Judge')).toContainText('mean 0.40');
});

test('claims, embeddings and tool calls are graded side by side', async ({ page, server }) => {
  const docs = [{ text: 'Lima es la capital.', score: 0.9, source: 'peru.md' }];
  await importAnswers(page, [
    { question: '¿Capital?', docs, answer: 'Lima, junto al lago.', want: 'Lima' },
    { question: '¿Clima?', docs: '', answer: json({ name: 'clima', input: {} }), want: 'clima' },
  ]);
  const claims = [
    { claim: 'La capital es Lima.', reason: 'Lo dice.', supported: true, relevant: true },
    { claim: 'Está junto al lago.', reason: 'No lo dice.', supported: false, relevant: true },
  ];
  server.onChat = () => json({ claims });
  server.onEmbedding = ({ inputs }) => ({
    vectors: inputs.map((text) => (text === 'Lima' ? [3, 4] : [1, 0])),
  });
  for (const type of ['Faithfulness', 'Relevancy', 'Embedding similarity', 'Tool call']) {
    await startCriterion(page, type);
    if (type !== 'Tool call')
      await chooseFakeModel(
        page,
        dialog(page),
        server,
        type.startsWith('Emb') ? 'fake-embedding' : 'fake-chat',
      );
    if (type === 'Faithfulness') await field(page, 'Context').selectOption('docs');
    await press(page, 'Save');
  }
  await evaluate(page);
  await expect(dialog(page)).toContainText('in batches');
  await press(page, 'Only the free criteria');
  await expectColumn(page, 'Tool call', [/FAIL/, /PASS/]);
  expect(server.chats).toEqual([]);

  await evaluate(page, '6 paid calls');
  await expectColumn(page, 'Embedding similarity', ['PASS 0.60', 'PASS 1.00']);
  await expectColumn(page, 'Faithfulness', ['PASS 0.50', /SKIP/]);
  await expectColumn(page, 'Relevancy', ['PASS 1.00', 'PASS 1.00']);
  expect(server.chats).toHaveLength(3);
  expect(server.chats[0]!.prompt).toContain('>\nSource: peru.md\nLima es la capital.\n</passage-');
  const embedded = server.requests.flatMap(({ inputs }) => inputs);
  expect(embedded).toEqual(expect.arrayContaining(['Lima, junto al lago.', 'Lima', 'clima']));

  await inspect(page, 1);
  const listed = inspector(page).getByRole('list', { name: 'Claims' }).getByRole('listitem');
  await expect(listed).toContainText(['La capital es Lima.', 'No lo dice.']);
  await expect(listed.nth(1).getByRole('img', { name: 'not supported' })).toBeVisible();
});
