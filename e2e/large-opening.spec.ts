import { expect, test } from '@playwright/test';
import {
  cell,
  expectCases,
  expectSaved,
  fillOutputs,
  grid,
  importText,
  pressAll,
} from './testing/sheet';

// Enough for two pages to stay packed when it opens.
const count = 6000;

test('a large dataset is whole and takes edits anywhere as soon as it shows', async ({ page }) => {
  const lines = Array.from({ length: count }, (_, at) => `q${at + 1},a${at + 1}`);
  await importText(page, `question,answer\n${lines.join('\n')}\n`);
  await expectSaved(page);

  await page.reload();
  await cell(page, 1, 'question').click();
  await pressAll(page, 'ControlOrMeta+ArrowDown', 'x', 'Enter');
  await expect(cell(page, count, 'question')).toHaveText('x');
  await expect(cell(page, count - 1, 'question')).toHaveText(`q${count - 1}`);
  await fillOutputs(page, 'answer');
  await expectSaved(page);

  await page.reload();
  await expectCases(page, count);
  await expect(grid(page).getByText('6,000 of 6,000 · from answer')).toBeVisible();
  await expect(page.getByText('0 rated')).toBeVisible();
  await cell(page, 1, 'question').click();
  await pressAll(page, 'ControlOrMeta+ArrowDown');
  await expect(cell(page, count, 'question')).toHaveText('x');
  await expect(cell(page, count, 'output')).toHaveText(`a${count}`);
});

test('typing scrolls back to a cursor that is out of sight', async ({ page }) => {
  await importText(page, `question\n${Array.from({ length: 200 }, (_, at) => at).join('\n')}\n`);
  await cell(page, 2, 'question').click();
  await grid(page).evaluate((element) => element.scrollTo(0, 3000));
  await expect(cell(page, 100, 'question')).toBeInViewport();
  await page.keyboard.press('x');
  await expect(cell(page, 2, 'question')).toBeInViewport();
  await expect(cell(page, 100, 'question')).toBeHidden();
});
