import { expect, test } from '@playwright/test';
import { unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { evalFiles, statuses } from '../../src/cli/testing/command';
import { cell, expectCases, expectSaved, fillOutputs, grid, importText } from '../testing/sheet';
import { gsm8kPath, gsm8kStatuses, parseLines } from './files';

async function exported(page, item: string) {
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name: item }).click();
  if (item === 'For CI') await page.getByRole('button', { name: 'Download' }).click();
  return readFileSync(await (await download).path());
}

test('gsm8k: import, grade, rate, reload, export and gate', async ({ page }) => {
  await importText(page, readFileSync(gsm8kPath, 'utf8'), 'gsm8k.jsonl', 'GSM8K');
  await expectCases(page, 500);
  await fillOutputs(page, '175b_verification', '$.solution');

  await page.getByRole('button', { name: 'Add criterion' }).click();
  const dialog = page.getByRole('dialog', { name: 'New criterion' });
  const choose = (name: string, label: string) =>
    dialog.getByRole('combobox', { name, exact: true }).selectOption({ label });
  await dialog.getByRole('textbox', { name: 'Name' }).fill('Answer');
  await choose('Type', 'Number');
  await choose('Expected', 'ground_truth');
  for (const side of ['Output', 'Expected']) {
    await choose(`${side} part`, 'A regex match');
    await dialog.getByRole('textbox', { name: `${side} regex` }).fill('A: *(.+)');
  }
  await dialog.getByRole('button', { name: 'Save' }).click();
  await page.getByRole('button', { name: 'Evaluate', exact: true }).click();
  const header = grid(page).getByRole('columnheader', { name: 'Answer' });
  await expect(header).toContainText('56% · 278 of 500');

  const keys = [...'gbggbgbbgg'];
  await cell(page, 1, 'output').click();
  await page.keyboard.press('Space');
  for (const key of keys) {
    await page.keyboard.press(key);
    await page.keyboard.press('ArrowDown');
  }
  await expectSaved(page);
  await page.reload();
  await expect(header).toContainText('278 of 500');
  for (const [index, key] of keys.entries()) {
    const rating = cell(page, index + 1, 'output_rating').getByRole('img');
    await expect(rating).toHaveAccessibleName(key === 'g' ? 'Good' : 'Bad');
  }

  const expected = gsm8kStatuses('175b_verification');
  const lines = parseLines((await exported(page, 'JSONL')).toString());
  expect(lines.map(({ evaluations }) => evaluations.Answer.status)).toEqual(expected);

  const files = unzipSync(await exported(page, 'For CI'));
  const strict = evalFiles(files, ['--min-pass-rate', '0.6']);
  expect(statuses(strict.report, 'Answer')).toEqual(expected);
  expect(strict.status).toBe(1);
  expect(evalFiles(files, ['--min-pass-rate', '0.5']).status).toBe(0);
});
