import type { Page } from '@playwright/test';
import { promote, runEval } from './testing/evals';
import { delayRendering } from './testing/keys';
import { chooseFakeModel, connectionForm, expect, saveConnection, test } from './testing/models';
import { outputDialog, promptPanel, runOutput, writePrompt } from './testing/prompt';
import { holdScripts } from './testing/scripts';
import { cell, chooseTool, expectCases, expectSaved, grid, importText } from './testing/sheet';
import { button, exportText, openListed } from './testing/storage';

const dialogNamed = (page: Page, name: string) => page.getByRole('dialog', { name });
const textbox = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true });

test('keys pressed while a dialog’s code is fetched miss the sheet, and Esc cancels', async ({
  page,
}) => {
  await importText(page, 'q,a\nuno,1');
  await cell(page, 1, 'q').click();
  const letCodeArrive = await holdScripts(page);
  await chooseTool(page, 'Cases', 'Send to a dataset');
  await expect(page.locator('[data-sheet-focus]')).toBeFocused();
  await page.keyboard.type('lost\n');
  await page.keyboard.press('Escape');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.type('2\n?');
  letCodeArrive();
  await expect(dialogNamed(page, 'Keyboard shortcuts')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(cell(page, 1, 'q')).toHaveText('uno');
  await expect(cell(page, 1, 'a')).toHaveText('2');
});

test('a key that follows a menu or a dialog at once reaches the sheet', async ({ page }) => {
  await importText(page, 'q,a\nuno,1');
  await page.keyboard.press('?');
  await expect(dialogNamed(page, 'Keyboard shortcuts')).toBeVisible();
  // As on a busy machine, keys overtake every timer.
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.keyboard.press('Escape');
  await page.keyboard.type('dos\n');
  await cell(page, 1, 'a').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Insert case above' }).click();
  await page.keyboard.type('tres\n');
  await page.clock.resume();
  await expect(cell(page, 2, 'q')).toHaveText('dos');
  await expect(grid(page).getByRole('row').nth(1)).toContainText('tres');
});

test('typed text outlasts Escape, the close button and a click outside', async ({ page }) => {
  const form = dialogNamed(page, 'New criterion');
  const type = form.getByLabel('Type', { exact: true });
  await delayRendering(page);
  await importText(page, 'q,a\nuno,1');
  await button(page, 'Add criterion').click();
  await textbox(page, 'Name').pressSequentially('x');
  await page.keyboard.press('Backspace');
  await page.keyboard.press('Escape');
  await expect(form).toBeHidden();

  await button(page, 'Add criterion').click();
  await type.selectOption('javascript');
  const code = form.locator('textarea');
  await code.fill('return output === "sí"');
  await page.keyboard.press('Escape');
  await expect(dialogNamed(page, 'Discard your work?')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(code).toBeFocused();
  await page.mouse.click(5, 5);
  // Code that is out of sight is still there to lose.
  await type.selectOption('equals');
  await button(page, 'Close').click();
  await expect(button(page, 'Keep editing')).toBeFocused();
  await page.keyboard.press('Enter');
  await type.selectOption('javascript');
  await expect(code).toHaveValue('return output === "sí"');
  await textbox(page, 'Name').pressSequentially('Dice');
  await page.keyboard.press('Escape');
  await button(page, 'Keep editing').click();
  await expect(textbox(page, 'Name')).toBeFocused();
  await page.keyboard.type(' sí');
  await expect(textbox(page, 'Name')).toHaveValue('Dice sí');
  await page.keyboard.press('Escape');
  await button(page, 'Discard').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(grid(page).locator(':focus')).toHaveCount(1);

  // Settings has no Save, so leaving it keeps what was typed, apart from a form on top of it.
  await button(page, 'Settings').click();
  await button(page, 'Add connection').click();
  await connectionForm(page).getByLabel('API key').fill('sk-typed');
  await page.keyboard.press('Escape');
  await button(page, 'Discard').click();
  await textbox(page, 'Calls at once').fill('3');
  await page.keyboard.press('Escape');
  await button(page, 'Settings').click();
  await expect(textbox(page, 'Calls at once')).toHaveValue('3');
});

test('the browser asks before a reload takes the work in a dialog', async ({ page }) => {
  const asked: string[] = [];
  page.on('dialog', (question) => {
    asked.push(question.type());
    void question.dismiss();
  });
  await importText(page, 'q,a\nuno,1');
  await expectSaved(page);
  await button(page, 'Add criterion').click();
  await page.reload();
  await button(page, 'Add criterion').click();
  await textbox(page, 'Name').fill('Dice sí');
  await page.evaluate('location.reload()');
  await expect.poll(() => asked).toEqual(['beforeunload']);
  await expect(textbox(page, 'Name')).toHaveValue('Dice sí');
  await button(page, 'Cancel').click();
  await page.reload();
  expect(asked).toHaveLength(1);
});

test('Enter in a field pays for nothing, and what was paid for is kept', async ({
  page,
  server,
}) => {
  await importText(page, 'id,q\nT-1,uno\nT-2,dos');
  await writePrompt(page, server, { system: 'Responde' });
  await button(page, 'Output').click();
  await outputDialog(page).getByRole('radio').first().press('Enter');
  await expect(outputDialog(page)).toBeVisible();
  await page.keyboard.press('Escape');

  const written = [
    { id: 'T-2', q: 'tres' },
    { id: 'T-4', q: 'cuatro' },
  ];
  server.onChat = () => JSON.stringify({ cases: written.map((cells) => ({ cells })) });
  await chooseTool(page, 'Cases', 'Generate cases');
  const model = dialogNamed(page, 'Generate cases').locator('input[list]');
  await model.fill('other-chat');
  await model.press('Enter');
  await textbox(page, 'Count').fill('2');
  await page.keyboard.press('Enter');
  await button(page, 'Generate').click();
  const review = dialogNamed(page, 'Review the generated cases');
  const warning = review.getByRole('alert', { name: 'Repeated ids' });
  await expect(warning).toContainText('T-2');
  expect(server.chats.map(({ prompt }) => /Write \d+ new/.exec(prompt)?.[0])).toEqual([
    'Write 2 new',
  ]);
  await page.keyboard.press('Escape');
  await button(page, 'Keep editing').click();
  await expect(textbox(page, 'id of case 1')).toHaveAttribute('aria-invalid', 'true');
  await textbox(page, 'id of case 1').fill('T-3');
  await expect(warning).toBeHidden();
  await button(page, 'Add 2 cases').click();

  await cell(page, 4, 'q').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Duplicate' }).click();
  await cell(page, 5, 'q').click();
  await page.keyboard.type('mía\n');
  await cell(page, 3, 'q').click();
  await page.keyboard.type('corregida\n');
  await chooseTool(page, 'Cases', 'Generated batches');
  await button(page, 'Delete unedited').click();
  await expectCases(page, 4);
  await chooseTool(page, 'Cases', 'Generated batches');
  await button(page, 'Delete batch').click();
  await expectCases(page, 3);
  await expect(cell(page, 3, 'q')).toHaveText('mía');
});

test('one click saves a model whose name was typed last', async ({ page, server }) => {
  await page.setViewportSize({ width: 1280, height: 1200 });
  await importText(page, 'q,a\nuno,1');
  await button(page, 'Add criterion').click();
  const form = dialogNamed(page, 'New criterion');
  await form.getByLabel('Type', { exact: true }).selectOption({ label: 'Judge' });
  await textbox(page, 'Rubric').fill('Es correcto');
  await chooseFakeModel(page, form, server, '');
  await form.locator('input[list]').pressSequentially('fake-chat');
  await button(page, 'Save').click({ delay: 50, position: { x: 10, y: 5 } });
  await expect(form).toBeHidden();
  expect(await exportText(page, 'Backup')).toContain('"model":"fake-chat"');
});

test('models move with their connection, and its key does not', async ({
  page,
  server,
  otherServer,
}) => {
  server.key = 'sk-first-0123456789';
  otherServer.onChat = () => 'moved';
  await importText(page, 'q\nuno');
  await writePrompt(page, server, { system: 'Responde' });
  await button(page, 'Add criterion').click();
  await button(page, 'Save').click();
  await expectSaved(page);
  await promote(page, 'First');
  const evalPage = page.url();
  await page.goto('/');
  await button(page, 'Settings').click();
  await page.getByRole('button', { name: /^Edit 127/ }).click();
  await textbox(page, 'Address').fill(otherServer.baseUrl);
  await saveConnection(page);

  // The eval is run before the dataset's sheet has heard of the move.
  await page.goto(evalPage);
  await runEval(page);
  await expect(cell(page, 1, 'output')).toContainText('moved');
  await page.goto('/');
  await openListed(page, 'Cases');
  await runOutput(page);
  await expect(cell(page, 1, 'output')).toContainText('moved');
  expect(server.chats).toEqual([]);
  expect(JSON.stringify(otherServer.requests)).not.toContain(server.key);
  await button(page, 'Prompt').click();
  await expect(promptPanel(page).locator('input[list]')).toHaveValue('fake-chat');
});

test('a secret is replaced and renamed in place', async ({ page, server }) => {
  const url = server.route('/answer', ({ headers }) =>
    String(headers.authorization === 'Bearer second-token'),
  );
  await importText(page, 'q\nuno');
  await button(page, 'Prompt').click();
  await button(page, 'Use an HTTP request').click();
  await page.getByLabel('Endpoint', { exact: true }).fill(url);
  await page.getByLabel('Authentication').selectOption('bearer');
  await button(page, 'Add secret').click();
  await page.getByLabel('Token, key or password').fill('first-token');
  await button(page, 'Save secret').click();
  await button(page, 'Edit secret').click();
  await page.getByLabel('Token, key or password').fill('second-token');
  await button(page, 'Save secret').click();
  await button(page, 'Save').click();
  await button(page, 'Settings').click();
  await page.getByRole('button', { name: /^Edit 127/ }).click();
  await textbox(page, 'Name').fill('Staging');
  await button(page, 'Save secret').click();
  await expect(page.getByRole('listitem').filter({ hasText: 'secret for' })).toHaveText([
    /^Staging/,
  ]);
  await button(page, 'Close').click();
  await button(page, 'Use an HTTP request').click();
  await button(page, 'Test on this case').click();
  await expect(page.getByRole('region', { name: 'Reply' })).toContainText('true');
});
