import type { Page } from '@playwright/test';
import {
  chooseFakeModel,
  connectionForm,
  expect,
  fillConnection,
  saveConnection,
  test,
} from './testing/models';
import { expectSaved, fillOutputs, importText, notices } from './testing/sheet';
import { button, exportText, openListed, restore, siteStorage } from './testing/storage';

const key = 'sk-test-0123456789';
const verdict = (page: Page) => page.getByRole('status', { name: 'Connection test' });

async function expectTest(page: Page, words: string) {
  await button(page, 'Test connection').click();
  await expect(verdict(page)).toContainText(words);
}

/** Every record of every database, with bytes as text and keys as what a script may do with them. */
const dumpStorage = (page: Page) =>
  page.evaluate(async () => {
    const result = <Value>(request: IDBRequest<Value>) =>
      new Promise<Value>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const records: unknown[] = [{ ...localStorage }];
    for (const { name } of await indexedDB.databases()) {
      const database = await result(indexedDB.open(name!));
      for (const store of database.objectStoreNames) {
        records.push(await result(database.transaction(store).objectStore(store).getAll()));
      }
      database.close();
    }
    return JSON.stringify(records, (_, value) => {
      if (value instanceof CryptoKey) return `extractable: ${value.extractable}`;
      const isBytes = value instanceof ArrayBuffer || value instanceof Uint8Array;
      return isBytes ? new TextDecoder().decode(value) : value;
    });
  });

const moveStoredConnection = (page: Page, baseUrl: string) =>
  page.evaluate(async (baseUrl) => {
    const opening = indexedDB.open('goldsheet-credentials');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction('connections', 'readwrite');
    const store = transaction.objectStore('connections');
    const all = store.getAll();
    all.onsuccess = () => store.put({ ...all.result[0], baseUrl });
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    opening.result.close();
  }, baseUrl);

test('Test connection names each fault, and a key stays with its origin', async ({
  page,
  server,
  otherServer,
}) => {
  server.key = key;
  await page.goto('/');
  await button(page, 'Settings').click();
  await button(page, 'Add connection').click();
  await fillConnection(page, `${server.baseUrl}/chat/completions`);
  await expectRefused(page, 'Leave out “/chat/completions”');
  await fillConnection(page, server.baseUrl, 'wrong-key');
  await expectTest(page, 'key is missing or was refused');
  await expect(verdict(page)).not.toContainText('wrong-key');
  for (const provider of ['OpenAI', 'Anthropic', 'Google']) {
    const { baseUrl } = server.spec(provider === 'Google' ? 'google' : 'openai');
    await fillConnection(page, baseUrl, key, provider);
    await expectTest(page, 'lists 2 models');
  }
  otherServer.cors = false;
  await fillConnection(page, otherServer.baseUrl, '', 'LM Studio');
  await expectTest(page, 'Enable CORS');
  otherServer.cors = true;
  otherServer.requests.length = 0;
  server.route('/moved/models', () => ({
    status: 307,
    headers: { location: `${otherServer.baseUrl}/models` },
  }));
  await fillConnection(page, `${server.origin}/moved`, key, 'Anthropic');
  await expectTest(page, 'key is not sent on');
  expect(otherServer.requests).toEqual([]);

  await fillConnection(page, ` ${server.baseUrl}/ `, ` ${key} `);
  await connectionForm(page).getByRole('textbox', { name: 'Name' }).fill('Mine');
  await saveConnection(page);
  await button(page, 'Remove Mine').click();
  await button(page, 'Undo').click();
  await expect(page.getByRole('list', { name: 'Connections' })).toContainText('key stored');
  await button(page, 'Edit Mine').click();
  await expectTest(page, 'Connected');
  await fillConnection(page, otherServer.baseUrl);
  await expectTest(page, 'Connected');

  await moveStoredConnection(page, otherServer.baseUrl);
  await page.reload();
  await button(page, 'Settings').click();
  await button(page, 'Edit Mine').click();
  await button(page, 'Test connection').click();
  await expect(connectionForm(page).getByRole('alert')).toContainText('stored key is not for');
  expect(otherServer.requests.map(({ headers }) => headers.authorization)).toEqual([
    undefined,
    undefined,
  ]);

  await otherServer.close();
  await fillConnection(page, otherServer.baseUrl, 'any', 'Ollama');
  await expectTest(page, 'Nothing answers at this address. Start it with “ollama serve”');
});

async function expectRefused(page: Page, words: string) {
  await button(page, 'Save connection').click();
  await expect(connectionForm(page).getByRole('alert')).toContainText(words);
}

const evaluate = (page: Page) => button(page, 'Evaluate').click();

test('a key is in no file or plain record, and a restored model waits for its connection', async ({
  page,
  server,
}) => {
  server.key = key;
  const pass = JSON.stringify({ reason: `Signed with ${key}`, pass: true });
  server.onChat = () => pass;
  await importText(page, 'question,answer\nPerú,Lima\n');
  await fillOutputs(page, 'answer');
  await button(page, 'Add criterion').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Type', { exact: true }).selectOption({ label: 'Judge' });
  await chooseFakeModel(page, dialog, server);
  await expect(dialog.locator('datalist option[value=fake-embedding]')).toBeAttached();
  await dialog.getByLabel('Rubric', { exact: true }).fill('It is right.');
  await button(page, 'Save').click();
  await expectSaved(page);
  const unjudged = await exportText(page, 'Backup');
  await evaluate(page);
  await expect(page.getByRole('columnheader', { name: 'Judge' })).toContainText('1 of 1');
  await expectSaved(page);
  const stored = await dumpStorage(page);
  expect(stored).toContain('extractable: false');
  for (const text of [
    stored,
    await exportText(page, 'Backup'),
    await exportText(page, 'CSV'),
    await exportText(page, 'JSONL'),
  ]) {
    expect(text).toContain('Signed with [secret]');
    expect(text).not.toContain(key);
  }

  await page.goto('/');
  await (await siteStorage(page)).clear();
  await page.reload();
  await expect(page.getByRole('region', { name: 'No datasets yet' })).toBeVisible();
  server.requests.length = 0;
  await restore(page, unjudged);
  await openListed(page, 'Cases');
  await evaluate(page);
  await expect(notices(page)).toContainText(`no such connection or secret for ${server.origin}`);
  await page.getByRole('button', { name: /^Judge.* column menu$/ }).click();
  await page.getByRole('menuitem', { name: /^Edit/ }).click();
  await expect(dialog.getByRole('alert')).toContainText(`This model is at ${server.baseUrl}`);
  expect(server.requests).toEqual([]);
  await button(page, 'Add connection').click();
  await connectionForm(page).getByLabel('API key').fill(key);
  await saveConnection(page);
  await expect(dialog.getByRole('alert')).toBeHidden();
  await button(page, 'Save').click();

  server.onChat = () => ({ status: 429, text: 'Slow down', headers: { 'retry-after': '200' } });
  await evaluate(page);
  await expect(page.getByRole('timer', { name: 'Pause' })).toContainText('429: Slow down');
  await button(page, 'Cancel').click();
  await expect(page.getByRole('timer', { name: 'Pause' })).toBeHidden();
  expect(server.chats).toHaveLength(1);
});

test('an endpoint that is not set up here is called only with leave', async ({ page, server }) => {
  const url = server.route('/answer', ({ headers }) =>
    String(headers.authorization === `Bearer ${key}`),
  );
  const openRequest = () => button(page, 'Use an HTTP request').click();
  await importText(page, 'question\nPerú\n');
  await button(page, 'Prompt').click();
  await openRequest();
  await page.getByLabel('Endpoint', { exact: true }).fill(url);
  await button(page, 'Test on this case').click();
  await expect(page.getByRole('region', { name: 'Reply' })).toContainText('false');
  server.requests.length = 0;
  await page.getByLabel('Authentication').selectOption('bearer');
  await button(page, 'Add secret').click();
  await page.getByLabel('Token, key or password').fill(key);
  await button(page, 'Save secret').click();
  await button(page, 'Save').click();
  await button(page, 'Settings').click();
  await button(page, `Remove ${server.origin}`).click();
  await expect(button(page, `Remove ${server.origin}`)).toBeHidden();
  await button(page, 'Close').click();

  await openRequest();
  await button(page, 'Test on this case').click();
  const question = page.getByRole('dialog', { name: 'Allow requests to this address?' });
  await expect(question).toContainText(server.origin);
  await button(page, 'Stop').click();
  await expect(page.getByRole('alert', { name: 'Test failed' })).toContainText('Nothing was sent');
  expect(server.requests).toEqual([]);
  await button(page, 'Test on this case').click();
  await button(page, 'Allow').click();
  await expect(page.getByRole('region', { name: 'Reply' })).toContainText('true');
  expect(await dumpStorage(page)).not.toContain(key);
});
