import { expect, test } from '@playwright/test';
import { chooseFileToMerge, expectMergeSummary } from './testing/raters';
import { cell, chooseTool, expectCases, expectSaved, importText, notices } from './testing/sheet';
import { button } from './testing/storage';

/** Too many to compare while rendering, or to merge at once. */
const count = 6000;
const table = (header: string, row: (number: number) => string) =>
  [header, ...Array.from({ length: count }, (_, at) => row(at + 1))].join('\n');

test('a large file is previewed, merged and appended, each as one undo step', async ({ page }) => {
  await importText(
    page,
    table('id,topic', (number) => `c${number},envío`),
  );
  const dialog = await chooseFileToMerge(
    page,
    table('id,topic,note', (number) => `c${number},envío,注${number}`),
  );
  await expectMergeSummary(page, '0 added, 6,000 changed, 0 conflicting, 0 unchanged');
  const key = dialog.getByRole('combobox', { name: 'Match cases by' });
  await key.selectOption('topic');
  await expect(dialog).toContainText('a key that repeats in the file or the sheet: 6,000 cases');
  await key.selectOption('id');
  await expectMergeSummary(page, /6,000 changed/);
  await button(page, 'Merge').click();
  await expect(notices(page)).toContainText('Merged: 0 added, 6,000 changed');
  await expect(cell(page, 2, 'note')).toHaveText('注2');

  await chooseTool(page, 'Cases', 'Append a file');
  const buffer = Buffer.from(table('id,topic', (number) => `c${number + 10},envío`));
  await page
    .locator('[type=file]')
    .setInputFiles({ name: 'more.csv', mimeType: 'text/csv', buffer });
  await expect(page.getByRole('dialog')).toContainText('5,990 cases are already here');
  await button(page, 'Append').click();
  await expect(notices(page)).toContainText('Appended 10 cases from more.csv. Skipped 5,990');
  await expectCases(page, count + 10);

  await notices(page).getByRole('button', { name: 'Undo' }).click();
  await expectCases(page, count);
  await expectSaved(page);
  await cell(page, 1, 'id').click();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(cell(page, 2, 'note')).toHaveCount(0);
});
