import { expect, type Page } from '@playwright/test';

/** A CSV table whose headers are c1, c2… and whose cells name their row and column. */
export function numberedTable(cases: number, columns: number, separator = ','): string {
  const line = (row: number) =>
    Array.from({ length: columns }, (_, x) => `${row ? `r${row}` : ''}c${x + 1}`).join(separator);
  return Array.from({ length: cases + 1 }, (_, row) => line(row)).join('\n');
}

type ChosenFile = string | { name: string; text: string };

/** Starts an import of the file at a path, or of some text. */
export async function chooseFile(page: Page, file: ChosenFile) {
  await page.goto('/');
  await page.getByRole('button', { name: 'New dataset' }).click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Large');
  const chosen =
    typeof file === 'string'
      ? file
      : { name: file.name, mimeType: 'text/plain', buffer: Buffer.from(file.text) };
  await page.getByRole('dialog').locator('[type=file]').setInputFiles(chosen);
}

export async function expectRefusal(page: Page, cause: string) {
  await expect(page.getByLabel('Import failed')).toContainText(cause);
}
