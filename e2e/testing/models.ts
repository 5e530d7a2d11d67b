import { expect, test as base, type Locator, type Page } from '@playwright/test';
import { startFakeServer, type FakeServer } from '../../src/providers/testing/fake-server';

export { expect, type FakeServer };

// eslint-disable-next-line no-empty-pattern
async function serve({}, provide: (server: FakeServer) => Promise<void>) {
  const server = await startFakeServer();
  await provide(server);
  await server.close();
}

export const test = base.extend<{ server: FakeServer; otherServer: FakeServer }>({
  server: serve,
  otherServer: serve,
});

export const connectionForm = (page: Page) =>
  page.getByRole('dialog', { name: /^(Add|Edit) connection$/ });

export async function fillConnection(
  page: Page,
  address: string,
  key = '',
  provider = 'Other (OpenAI-compatible)',
) {
  const form = connectionForm(page);
  await form.getByRole('combobox', { name: 'Provider' }).selectOption({ label: provider });
  await form.getByRole('textbox', { name: 'Address' }).fill(address);
  await form.getByLabel('API key').fill(key);
}

export async function saveConnection(page: Page) {
  await connectionForm(page).getByRole('button', { name: 'Save connection' }).click();
  await expect(connectionForm(page)).toBeHidden();
}

/** Drives the model picker in `scope`, adding a connection to the server unless there is one. */
export async function chooseFakeModel(
  page: Page,
  scope: Locator,
  server: Pick<FakeServer, 'baseUrl'> & { key?: string },
  model = 'fake-chat',
) {
  const picker = scope.getByRole('group', { name: / and connection$/ });
  const connection = picker.getByRole('combobox', { name: 'Connection', exact: true });
  const label = new URL(server.baseUrl).host;
  await expect(picker).toHaveAttribute('aria-busy', 'false');
  if ((await connection.getByRole('option', { name: label, exact: true }).count()) > 0) {
    await connection.selectOption({ label });
  } else {
    await picker.getByRole('button', { name: 'Add connection' }).click();
    await fillConnection(page, server.baseUrl, server.key);
    await saveConnection(page);
  }
  await expect(connection.locator('option:checked')).toHaveText(label);
  const name = picker.locator('input[list]');
  await name.fill(model);
  await name.blur();
  await expect(name).toHaveValue(model);
}
