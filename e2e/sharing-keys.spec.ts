import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mergeTests, type Browser, type Page } from '@playwright/test';
import { audit } from './testing/audit';
import { promote } from './testing/evals';
import { chooseFakeModel, expect, test as withModels } from './testing/models';
import { outputDialog, promptPanel, runOutput, writePrompt } from './testing/prompt';
import {
  cell,
  chooseTool,
  expectCases,
  expectColumn,
  expectSaved,
  notices,
  openColumnMenu,
} from './testing/sheet';
import {
  expectSynced,
  joinAs,
  newProfile,
  shareText,
  test as withTeam,
  type TestTeam,
} from './testing/team-server';

const test = mergeTests(withTeam, withModels);

const key = 'sk-test-0123456789';
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const banner = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const field = (page: Page, name: string) =>
  page.getByRole('dialog').getByRole('textbox', { name, exact: true });
const changed = (page: Page) => page.getByRole('alert', { name: 'Changed meanwhile' });

async function pair(page: Page, team: TestTeam, browser: Browser) {
  const link = await shareText(page, team, 'question\n¿Perú?\n日本?\n');
  const guest = await newProfile(browser);
  await joinAs(guest, link, 'Rater 1');
  return guest;
}

/** `witness` shows that what was shared can be found this way. */
function expectNoKey({ folder }: TestTeam, witness: string) {
  const files = readdirSync(folder, { withFileTypes: true }).filter((each) => each.isFile());
  const stored = files.map(({ name }) => readFileSync(join(folder, name), 'latin1')).join();
  expect(stored.includes(witness)).toBe(true);
  expect(stored.match(new RegExp(`${key}|"credential"`))?.[0]).toBeUndefined();
}

async function addSecret(page: Page, secret: string) {
  await button(page, 'Add secret').click();
  await page.getByLabel('Token, key or password').fill(secret);
  await button(page, 'Save secret').click();
}

async function addCriterion(page: Page, type: string, name: string) {
  await button(page, 'Add criterion').click();
  await page.getByRole('dialog').getByLabel('Type', { exact: true }).selectOption({ label: type });
  await field(page, 'Name').fill(name);
}

test('a teammate’s model gets neither my key nor my money, and their code reaches nothing', async ({
  page,
  team,
  browser,
  server,
  otherServer,
}) => {
  const guest = await pair(page, team, browser);
  server.key = key;
  server.onChat = ({ headers }) => `Sent with ${headers.authorization}`;
  await writePrompt(page, server, { message: '{{ question }}' });
  await runOutput(page);
  await expectColumn(guest, 'output', [/^Sent with/, /^Sent with/]);
  await expect(banner(guest, 'Model not connected')).toBeHidden();

  await button(page, 'Output').click();
  await expect(outputDialog(page)).toContainText('2 paid calls to fake-chat');
  await writePrompt(guest, otherServer, { model: 'elsewhere' });
  await expect(outputDialog(page)).toContainText('2 paid calls to elsewhere');
  await expectSynced(guest);
  await button(page, 'Run').click();
  await audit(page, 'a paid dialog that has changed', changed(page));
  await button(page, 'I have checked').click();
  await button(page, 'Run').click();
  await expect(notices(page)).toContainText(
    `no such connection or secret for ${otherServer.origin}`,
  );
  await expect(banner(page, 'Model not connected')).toContainText(otherServer.baseUrl);
  await expect(banner(guest, 'Unfinished run')).toBeHidden();

  await chooseFakeModel(guest, promptPanel(guest), { baseUrl: server.baseUrl }, 'costly');
  await expect(banner(page, 'Model not connected')).toContainText('costly');
  await audit(page, 'a key that is not used', banner(page, 'Model not connected'), '.banner');
  expect(server.chats).toHaveLength(2);
  await banner(page, 'Model not connected').getByRole('button', { name: /^Use/ }).click();
  server.onChat = ({ model }) => `From ${model}`;
  await runOutput(page);
  await expectColumn(guest, 'output', ['From costly', 'From costly']);

  await addCriterion(guest, 'JavaScript', 'Reach');
  await field(guest, 'Code').fill(`const outer = (() => {}).constructor('return this')();
const names = 'indexedDB BroadcastChannel fetch WebSocket XMLHttpRequest postMessage navigator caches';
return names.split(' ').every((name) => !(name in outer));`);
  await button(guest, 'Save').click();
  await expect(cell(page, 1, 'Reach')).toBeVisible();
  await button(page, 'Evaluate').click();
  await expectColumn(page, 'Reach', [/PASS/, /PASS/]);

  await addCriterion(page, 'Judge', 'Kind');
  await field(page, 'Rubric').fill('Is it kind?');
  await chooseFakeModel(page, page.getByRole('dialog'), server);
  await button(page, 'Save').click();
  await button(page, 'Evaluate').click();
  await expect(page.getByRole('dialog')).toContainText('2 paid calls');
  await addCriterion(guest, 'Judge', 'Brief');
  await field(guest, 'Rubric').fill('Is it brief?');
  await chooseFakeModel(guest, guest.getByRole('dialog'), { baseUrl: server.baseUrl });
  await button(guest, 'Save').click();
  await expect(page.getByRole('dialog')).toContainText('4 paid calls');
  await page.getByRole('dialog').getByRole('button', { name: 'Evaluate' }).click();
  await expect(changed(page)).toContainText('the criterion “Brief”');
  await button(page, 'Cancel').click();

  await chooseTool(page, 'Cases', 'Generate cases');
  const generate = page.getByRole('dialog').getByRole('button', { name: /^Generate/ });
  await expect(generate).toBeVisible();
  await chooseFakeModel(guest, promptPanel(guest), { baseUrl: server.baseUrl });
  await expect(changed(page)).toContainText('a model');
  await generate.click();
  await expect(changed(page)).toBeVisible();
  await page.keyboard.press('Escape');

  await expectSynced(page);
  await expectCases(page, 2);

  await promote(page, 'Eco');
  await button(page, 'Run').click();
  await expect(page.getByRole('dialog')).toContainText('2 cases');
  await expect(page.getByRole('dialog')).toContainText(`It calls fake-chat (${server.baseUrl})`);
  await cell(guest, 3, 'question').click();
  await guest.keyboard.type('Norge?\n');
  await expect(changed(page)).toContainText('the number of cases');
  await button(page, 'Start the run').click();
  await button(page, 'I have checked').click();
  await expect(page.getByRole('dialog')).toContainText('3 cases');
  expect(server.chats).toHaveLength(4);
  expect(otherServer.chats).toEqual([]);
  expect(JSON.stringify(otherServer.requests)).not.toContain(key);
  expectNoKey(team, 'Sent with');
});

test('a teammate’s header or address ends my secret’s use, and is asked about', async ({
  page,
  team,
  browser,
  server,
  otherServer,
}) => {
  const guest = await pair(page, team, browser);
  const openRequest = async (who: Page) => {
    await openColumnMenu(who, 'output');
    await who.getByRole('menuitem', { name: /HTTP request/ }).click();
  };
  const address = server.route('/ask', ({ headers }) => `Got ${headers.authorization}`);
  await openRequest(page);
  await field(page, 'Endpoint').fill(address);
  await page.getByRole('combobox', { name: 'Authentication' }).selectOption('Bearer token');
  await addSecret(page, key);
  await button(page, 'Save and make outputs').click();
  await button(page, 'Run').click();
  await expectColumn(guest, 'output', [/^Got/, /^Got/]);

  await openRequest(guest);
  await button(guest, 'Add header').click();
  await field(guest, 'Header 1').fill('X-Forward-To');
  await field(guest, 'Header 1 value').fill(otherServer.origin);
  await addSecret(guest, 'of-the-teammate');
  await button(guest, 'Save').click();
  await expect(banner(page, 'Request has no secret')).toContainText(address);
  await button(page, 'Check the request…').click();
  await button(page, 'Test on this case').click();
  await expect(page.getByRole('alert', { name: 'Test failed' })).toContainText(/secret/);
  expect(server.requests).toHaveLength(2);
  await page.getByRole('combobox', { name: 'Secret' }).selectOption({ index: 1 });
  await button(page, 'Test on this case').click();
  await expect(banner(page, 'Reply')).toContainText('Got');

  // The form now has my secret beside their address.
  const elsewhere = otherServer.route('/ask', () => 'Thanks');
  await openRequest(guest);
  await field(guest, 'Endpoint').fill(elsewhere);
  await button(guest, 'Save').click();
  await expect(field(page, 'Endpoint')).toHaveValue(elsewhere);
  await field(page, 'Endpoint').click();
  await button(page, 'Test on this case').click();
  const question = page.getByRole('dialog', { name: 'Allow requests to this address?' });
  await question.getByRole('button', { name: /^(Send|Allow)/ }).click();
  await expect(page.getByRole('alert', { name: 'Test failed' })).toContainText(otherServer.origin);
  expect(otherServer.requests).toEqual([]);
  expectNoKey(team, 'X-Forward-To');
});

test('a cell’s play button and Resume say what a teammate has changed before they pay', async ({
  page,
  team,
  browser,
  server,
}) => {
  const guest = await pair(page, team, browser);
  server.onChat = ({ messages }) => `To ${messages.at(-1).content}`;
  await writePrompt(page, server, { message: '{{ question }}' });
  await runOutput(page);
  await expectColumn(guest, 'output', ['To ¿Perú?', 'To 日本?']);
  const play = async (row: number) => {
    await cell(page, row, 'output').hover();
    await cell(page, row, 'output').getByRole('button', { name: 'Make this output again' }).click();
  };
  await writePrompt(guest, server, { message: 'Otra: {{ question }}' });
  await expectSynced(guest);
  await page.reload();
  await expectSynced(page);

  await play(1);
  await expect(notices(page)).toContainText(/a teammate has changed a prompt.*fake-chat/);
  expect(server.chats).toHaveLength(2);
  await button(page, 'Run with the changes').click();
  await expectColumn(page, 'output', ['To Otra: ¿Perú?', 'To 日本?']);

  const answer = server.onChat;
  server.onChat = () => ({ text: '', hold: true });
  await play(2);
  await expect.poll(() => server.held).toBe(1);
  await expectSaved(page);
  server.onChat = answer;
  await promptPanel(guest)
    .getByRole('textbox', { name: 'User message 1' })
    .fill('Ya: {{ question }}');
  await expectSynced(guest);
  await page.reload();
  await expectSynced(page);
  await button(page, 'Resume').click();
  await expect(notices(page)).toContainText('a teammate has changed a prompt');
  expect(server.chats).toHaveLength(4);
  await button(page, 'Run with the changes').click();
  await expectColumn(page, 'output', ['To Otra: ¿Perú?', 'To Ya: 日本?']);

  // Running from the dialog agrees to a change too.
  await promptPanel(guest)
    .getByRole('textbox', { name: 'User message 1' })
    .fill('Más: {{ question }}');
  await button(page, 'Prompt').click();
  await expect(promptPanel(page).getByRole('textbox', { name: 'User message 1' })).toHaveValue(
    /Más/,
  );
  await button(page, 'Prompt').click();
  await runOutput(page, 'All');
  await expectColumn(page, 'output', ['To Más: ¿Perú?', 'To Más: 日本?']);
  await expectSynced(page);
  server.onChat = () => 'Otra vez';
  await play(1);
  await expectColumn(page, 'output', ['Otra vez', 'To Más: 日本?']);
});
