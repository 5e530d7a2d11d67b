import { expect, test } from './testing/models';
import { outputDialog, promptPanel, runOutput, writePrompt } from './testing/prompt';
import {
  cell,
  expectColumn,
  expectSaved,
  grid,
  importText,
  notices,
  openColumnMenu,
  paste,
} from './testing/sheet';

const cases = 'q,a\nsol,SOL\nmar {{ a }},luna\nrío,RÍO\n';

test('write a prompt, run it, read the failures, and run one case again', async ({
  page,
  server,
}) => {
  server.onChat = ({ prompt }) =>
    prompt === 'río' ? { status: 400, text: 'Too wet' } : prompt.toUpperCase();
  await importText(page, cases);
  await page.getByRole('button', { name: 'Add criterion' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await writePrompt(page, server, { system: 'Grita {{ nada }}' });
  const panel = promptPanel(page);
  await expect(panel.getByRole('alert')).toHaveText('There is no column for {{ nada }}.');
  await panel.getByRole('textbox', { name: 'System prompt' }).fill('');
  await page.keyboard.type('Como {{a\n.');
  await expect(panel.getByRole('region', { name: 'Preview' })).toContainText('Como SOL.');
  await panel.getByText('Parameters').click();
  await panel.getByRole('textbox', { name: 'Temperature' }).fill('0,5');

  await page.getByRole('button', { name: 'Output', exact: true }).click();
  await expect(outputDialog(page)).toContainText('3 paid calls to fake-chat');
  await outputDialog(page).getByRole('button', { name: 'Run' }).click();
  await expectColumn(page, 'output', ['SOL', 'MAR {{ A }}', /Too wet/]);
  await expectColumn(page, 'Equals', ['PASS', 'FAIL', /ERROR/]);
  const { body, system } = server.chats.find(({ prompt }) => prompt === 'mar {{ a }}')!;
  expect(system).toBe('Como luna.');
  expect(Object.keys(body).sort()).toEqual(['messages', 'model', 'temperature']);
  await expect(page.getByRole('group', { name: 'Usage of the outputs' })).toContainText(
    'tokens in',
  );

  await openColumnMenu(page, 'q');
  await page.getByRole('menuitem', { name: 'Rename' }).click();
  await page.getByRole('textbox', { name: 'Column name' }).fill('palabra');
  await page.keyboard.press('Enter');
  await expect(panel.getByRole('textbox', { name: 'User message 1' })).toHaveValue('{{ palabra }}');
  await openColumnMenu(page, 'palabra');
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(notices(page)).toContainText('Choose another column for the prompt.');
  await notices(page).getByRole('button', { name: 'Undo' }).click();
  server.onChat = () => 'RÍO';
  await cell(page, 3, 'output').hover();
  await cell(page, 3, 'output').getByRole('button', { name: 'Make this output again' }).click();
  await expectColumn(page, 'Equals', ['PASS', 'FAIL', 'PASS']);
  expect(server.chats).toHaveLength(4);
  await cell(page, 3, 'output').dblclick({ position: { x: 10, y: 10 } });
  await expect(page.getByRole('complementary', { name: 'Case' })).toContainText(
    'finish reason: stop',
  );

  await expectSaved(page);
  await importText(page, 'palabra,a\npez,x\n', 'otro.csv', 'Otro');
  await page.getByRole('button', { name: 'Prompt', exact: true }).click();
  await panel.getByRole('button', { name: 'Import prompt' }).click();
  await page.getByRole('menuitem', { name: 'Cases' }).click();
  await panel.getByRole('button', { name: 'Add user message' }).click();
  await panel.getByRole('textbox', { name: 'User message 2' }).fill('¿Seguro?');
  await panel.getByRole('checkbox', { name: /Turn by turn/ }).check();
  await panel.getByRole('button', { name: 'Run this case' }).click();
  await expectColumn(page, 'output', ['RÍO']);
  expect(server.chats.at(-1)!.messages.map(({ content }) => content)).toEqual([
    'pez',
    'RÍO',
    '¿Seguro?',
  ]);
});

test('a run is cancelled, survives a reload, resumes, and is undone in one step', async ({
  page,
  server,
}) => {
  server.onChat = ({ prompt }) => ({ text: `${prompt}!`, hold: prompt !== 'sol' });
  await importText(page, cases);
  await writePrompt(page, server);
  await cell(page, 1, 'q').click();
  await page.keyboard.press('Shift+ArrowDown');
  await page.getByRole('button', { name: 'Output', exact: true }).click();
  await expect(outputDialog(page).getByRole('radio', { name: 'Selected cases (2)' })).toBeChecked();
  await page.keyboard.press('Escape');
  await cell(page, 1, 'q').click();
  await runOutput(page);
  await expect(cell(page, 1, 'output')).toHaveText('sol!');
  await page.getByRole('button', { name: 'Cancel' }).click();
  const banner = page.getByRole('region', { name: 'Unfinished run' });
  await expect(banner).toContainText('2 cases to go');
  await expectSaved(page);
  await page.reload();

  server.onChat = ({ prompt }) => `${prompt}?`;
  await banner.getByRole('button', { name: 'Resume' }).click();
  await expectColumn(page, 'output', ['sol!', 'mar {{ a }}?', 'río?']);
  await expect(banner).toBeHidden();

  server.release();
  server.onChat = ({ prompt }) => ({ text: 'nuevo', hold: prompt === 'río' });
  await runOutput(page);
  await expectColumn(page, 'output', ['nuevo', 'nuevo']);
  await cell(page, 1, 'a').click();
  await page.keyboard.type('editado\n');
  server.release();
  await expectColumn(page, 'output', ['nuevo', 'nuevo', 'nuevo']);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(cell(page, 1, 'a')).toHaveText('SOL');
  await page.keyboard.press('ControlOrMeta+z');
  await expectColumn(page, 'output', ['sol!', 'mar {{ a }}?', 'río?']);

  server.onChat = () => ({ status: 401, text: 'Invalid key' });
  await runOutput(page);
  await expect(notices(page).getByRole('alert')).toContainText(/key/);
  await expectColumn(page, 'output', ['sol!', 'mar {{ a }}?', 'río?']);
});

test('a column is retrieved, and outputs come from a request', async ({ page, server }) => {
  let edition = 1;
  const search = server.route('/search', ({ query }) => ({
    body: { hits: [{ t: `${query.get('q')} ${edition}`, s: 0.5 }] },
  }));
  const ask = server.route('/ask', ({ body }) => ({
    body: { answer: `Según ${body.context[0]}` },
  }));
  await importText(page, 'q,context,nota\n"a&b=""ñ""",,\nmar,,\n');
  const dialog = page.getByRole('dialog').first();
  const fill = (name: string, text: string) =>
    dialog.getByRole('textbox', { name, exact: true }).fill(text);
  const click = (name: string) => dialog.getByRole('button', { name, exact: true }).click();
  const openColumnType = async () => {
    await openColumnMenu(page, 'context');
    await page.getByRole('menuitem', { name: 'Column type' }).click();
  };

  await openColumnType();
  await dialog.getByRole('radio', { name: 'Fetched over HTTP' }).check();
  await fill('Endpoint', search);
  await click('Add parameter');
  await fill('Parameter 1', 'q');
  await fill('Parameter 1 value', '{{ q }}');
  await dialog.getByRole('combobox', { name: 'Authentication' }).selectOption('Bearer token');
  await click('Add secret');
  await page.getByLabel('Token, key or password').fill('token-of-the-test');
  await page.getByRole('button', { name: 'Save secret' }).click();
  await click('Test on this case');
  await expect(dialog.getByRole('region', { name: 'Reply' })).toContainText('"hits"');
  await fill('Items path', '$.hits');
  await fill('Text field', 't');
  await expect(dialog.getByRole('region', { name: 'Mapped value' })).toContainText('a&b=\\"ñ\\" 1');
  await click('Precompute all');
  await expect(cell(page, 2, 'context')).toHaveText('["mar 1"]');
  expect(server.requests.at(-1)!.headers.authorization).toBe('Bearer token-of-the-test');

  await cell(page, 2, 'q').click();
  await paste(page, 'ola\tpegado');
  await expect(cell(page, 2, 'nota')).toHaveText('pegado');
  await expect(cell(page, 2, 'context')).toHaveText('["mar 1"]');

  await openColumnType();
  await click('Refresh on every run');
  await expect(grid(page).getByRole('columnheader', { name: 'context' })).toContainText('Dynamic');
  edition = 2;
  await openColumnMenu(page, 'output');
  await page.getByRole('menuitem', { name: 'Use an HTTP request' }).click();
  await dialog.getByRole('combobox', { name: 'Method' }).selectOption('POST');
  await fill('Endpoint', ask);
  await fill('Body', '{"context": {{ context }}}');
  await fill('Path of the output', '$.answer');
  await click('Save and make outputs');
  await expect(outputDialog(page)).toContainText('4 HTTP requests');
  await outputDialog(page).getByRole('button', { name: 'Run' }).click();
  await expectColumn(page, 'output', ['Según a&b="ñ" 2', 'Según ola 2']);
  await expect(cell(page, 2, 'context')).toHaveText('["ola 2"]');
});
