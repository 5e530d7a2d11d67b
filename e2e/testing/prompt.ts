import { expect, type Page } from '@playwright/test';
import { chooseFakeModel } from './models';

export const promptPanel = (page: Page) =>
  page.getByRole('region', { name: 'Prompt', exact: true });
export const outputDialog = (page: Page) => page.getByRole('dialog', { name: 'Make outputs' });

export async function writePrompt(
  page: Page,
  server: Parameters<typeof chooseFakeModel>[2],
  { system = '', message = '', model = 'fake-chat' } = {},
) {
  const panel = promptPanel(page);
  await page.getByRole('button', { name: 'Prompt', exact: true }).click();
  await chooseFakeModel(page, panel, server, model);
  if (system) await panel.getByRole('textbox', { name: 'System prompt' }).fill(system);
  if (message) await panel.getByRole('textbox', { name: 'User message 1' }).fill(message);
}

/** Starts the run, and does not wait for it. */
export async function runOutput(page: Page, scope?: string) {
  await page.getByRole('button', { name: 'Output', exact: true }).click();
  if (scope) await outputDialog(page).getByRole('radio', { name: scope }).check();
  await outputDialog(page).getByRole('button', { name: 'Run' }).click();
  await expect(outputDialog(page)).toBeHidden();
}
