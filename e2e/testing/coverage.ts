import { expect, type Page } from '@playwright/test';

export const panel = (page: Page) => page.getByRole('region', { name: 'Coverage' });
export const button = (page: Page, name: string | RegExp) =>
  panel(page).getByRole('button', { name, exact: true });
export const open = (page: Page) =>
  page.getByRole('button', { name: 'Coverage', exact: true }).click();
export const showTab = (page: Page, name: string) => panel(page).getByRole('tab', { name }).click();

export async function addEquals(page: Page, name: string, column: string, regex?: string) {
  const dialog = page.getByRole('dialog');
  const field = (label: string) => dialog.getByLabel(label, { exact: true });
  await page.getByRole('button', { name: 'Add criterion' }).click();
  await field('Name').fill(name);
  await field('Expected').selectOption(column);
  if (regex) {
    await field('Output part').selectOption('regex');
    await dialog.getByRole('textbox', { name: /^Output/ }).fill(regex);
  }
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog).toBeHidden();
}
