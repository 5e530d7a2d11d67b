import { expect, type Page } from '@playwright/test';

export async function promote(page: Page, name: string) {
  await page.getByRole('button', { name: 'Promote' }).click();
  await page.getByRole('dialog').getByRole('textbox', { name: 'Name' }).fill(name);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('textbox', { name: 'Eval name' })).toHaveValue(name);
}

export const runStatus = (page: Page) => page.getByRole('status', { name: 'Run', exact: true });

/** From an eval's page to its new run's sheet, without waiting for the run to end. */
export async function startRun(page: Page, repeats = 'Once') {
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await page.getByRole('combobox', { name: 'Repeats' }).selectOption({ label: repeats });
  await page.getByRole('button', { name: 'Start the run' }).click();
}

export async function runEval(page: Page, repeats?: string) {
  await startRun(page, repeats);
  await expect(runStatus(page)).toContainText('dev ');
}

export const follow = (page: Page, link: string) =>
  page.getByRole('link', { name: link, exact: true }).click();
