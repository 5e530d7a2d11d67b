import { readFileSync } from 'node:fs';
import { expect, test } from './testing/models';
import { writePrompt } from './testing/prompt';
import {
  cell,
  chooseTool,
  expectCases,
  expectColumn,
  expectSaved,
  importText,
  notices,
} from './testing/sheet';

const cases = `id,q,tema,tono,case_split
T-1,¿Dónde está?,envío,neutro,dev
T-2,¡Llega ya!,envío,enfadado,dev
T-3,Mi factura,pago,neutro,dev
T-4,Otra factura,pago,neutro,dev
T-5,Reservado,pago,neutro,holdout
`;
const written = (...texts: string[]) =>
  JSON.stringify({
    cases: texts.map((q, n) => ({
      scenario: `sobre ${q}`,
      cells: { id: `T-9${n}`, q, tema: 'envío', tono: 'neutro' },
    })),
  });

test('cases are generated, reviewed, stamped, exported and deleted by batch', async ({
  page,
  server,
}) => {
  const dialog = page.getByRole('dialog');
  const open = () => chooseTool(page, 'Cases', 'Generate cases');
  const generate = () => dialog.getByRole('button', { name: 'Generate', exact: true }).click();
  const nameMe = async (name: string) => {
    await page.getByRole('button', { name: 'Settings' }).click();
    await dialog.getByRole('textbox', { name: 'Your name' }).fill(name);
    await dialog.getByRole('textbox', { name: 'Your email' }).fill('qa@example.com');
    await page.keyboard.press('Escape');
  };
  await importText(page, cases);
  await open();
  await expect(dialog).toContainText('Write the prompt first');
  await page.keyboard.press('Escape');
  await writePrompt(page, server, { system: 'Clasifica el ticket' });
  await nameMe('QA one');

  server.onChat = () => ({ text: written('uno').slice(0, 30), finishReason: 'length' });
  await open();
  await dialog.getByRole('button', { name: 'Hard' }).click();
  await dialog.getByRole('textbox', { name: 'Count' }).fill('3');
  await dialog.getByRole('textbox', { name: 'Language' }).fill('gallego');
  await generate();
  await expect(dialog.getByRole('alert')).toContainText('cut off at the token limit');

  const replies = [written('uno', ' mi  FACTURA', 'Reservado', ''), written('uno', 'dos', 'tres')];
  server.onChat = () => replies.shift()!;
  await generate();
  await expect(dialog).toContainText('Dropped 3 duplicates and 1 unusable case');
  const [first, second] = server.chats.slice(-2).map(({ prompt }) => prompt);
  for (const part of [
    'Clasifica el ticket',
    '"id":"T-4"',
    'tema=pago, tono=enfadado: 0',
    'Focus: Hard cases',
    'Language: gallego',
    'Write 3 new',
  ]) {
    expect(first).toContain(part);
  }
  expect(first).not.toContain('Reservado');
  expect(second).toMatch(/sobre uno[^]*Write 2 new/);
  await dialog.getByRole('checkbox', { name: 'Add case 2' }).uncheck();
  await dialog.getByRole('button', { name: 'Add 2 cases' }).click();
  await expectCases(page, 7);

  await nameMe('QA two');
  await cell(page, 6, 'q').click();
  await page.keyboard.type('uno y medio\n');
  await cell(page, 6, 'output').dblclick({ position: { x: 10, y: 10 } });
  const inspector = page.getByRole('complementary', { name: 'Case' });
  await expect(inspector).toContainText(
    /Generated with AI · fake-chat · QA one <qa@example.com>.*Edited after generation/,
  );
  await expect(inspector).toContainText('Focus: Hard cases');
  await page.keyboard.press('Escape');

  server.onChat = () => written('cuatro', 'cinco', 'seis');
  await page.getByRole('button', { name: 'Coverage' }).click();
  await page.getByRole('button', { name: 'Generate here: pago × enfadado' }).click();
  await generate();
  await dialog.getByRole('button', { name: 'Add 3 cases' }).click();
  expect(server.chats.at(-1)!.prompt).toContain('sobre dos');
  await expect(cell(page, 10, 'tono')).toHaveText('enfadado');
  await chooseTool(page, 'Cases', 'Generated batches');
  await page
    .getByRole('group', { name: 'No focus' })
    .getByRole('button', { name: 'Delete batch' })
    .click();
  await expect(notices(page)).toContainText('Deleted a batch of 3 cases');

  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name: 'CSV' }).click();
  const exported = readFileSync(await (await download).path(), 'utf8');
  await expectSaved(page);
  // The list's figures are stored on leaving, which a page that is unloaded may not live to finish.
  await page.getByRole('link', { name: 'Datasets' }).click();
  await expect(page.getByText(/^2 generated with AI/)).toBeVisible();
  await importText(page, exported, 'again.csv', 'Again');
  await expectColumn(page, 'id', ['T-1']);
  await page.getByRole('link', { name: 'Datasets' }).click();
  await expect(page.getByText(/^2 generated with AI · latest: Hard cases.*QA one/)).toHaveCount(2);
});

test('a generated conversation is read as a chat, and can be edited', async ({ page, server }) => {
  const chat = (content: string) => JSON.stringify([{ role: 'user', content }]);
  await importText(page, `{"chat":${chat('Hola')}}\n{"chat":${chat('Adiós')}}`, 'chats.jsonl');
  await writePrompt(page, server);
  server.onChat = () => JSON.stringify({ cases: [{ cells: { chat: chat('¿Y mi casco?') } }] });
  await chooseTool(page, 'Cases', 'Generate cases');
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name: 'Generate', exact: true }).click();
  await expect(dialog.getByRole('listitem', { name: 'User' })).toHaveText('¿Y mi casco?');
  await dialog.getByRole('button', { name: 'Edit as JSON' }).click();
  await dialog.getByLabel('chat of case 1').fill('[');
  await expect(dialog).toContainText('This is not a conversation.');
  await dialog.getByLabel('chat of case 1').fill(chat('¿Y mi guante?'));
  await dialog.getByRole('button', { name: 'Add 1 case' }).click();
  await expect(cell(page, 3, 'chat')).toContainText('¿Y mi guante?');
});
