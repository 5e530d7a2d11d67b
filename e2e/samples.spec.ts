import { expect, test, type Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { evalFiles, statuses } from '../src/cli/testing/command';
import { expectCases, expectColumn, expectSaved, cell } from './testing/sheet';

const evaluate = (page: Page) =>
  page.getByRole('button', { name: 'Evaluate', exact: true }).click();

async function evalExport(page: Page) {
  await page.getByRole('button', { name: 'Export' }).click();
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'For CI' }).click();
  await page.getByRole('button', { name: 'Download' }).click();
  return evalFiles(unzipSync(readFileSync(await (await download).path())));
}

test('a newcomer sees verdicts in two clicks, and CI gives the same ones', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: /Model-written sample Support triage/i }).click();
  await expectCases(page, 30);
  await evaluate(page);
  await expectColumn(page, 'Category', [/PASS/, /PASS/, /PASS/, /FAIL/]);
  await expect(cell(page, 4, 'Category').getByText('FAIL')).toBeInViewport();

  const { status, report } = await evalExport(page);
  expect([status, report.criteria[0].pass]).toEqual([0, 26]);
  expect(statuses(report, 'Category').slice(0, 4)).toEqual(['pass', 'pass', 'pass', 'fail']);
});

test('a double click makes one sample', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Refund assistant' }).dblclick();
  await expectCases(page, 14);
  await evaluate(page);
  await expectColumn(page, 'States the facts', [/PASS/, /FAIL/]);
  await expectSaved(page);
  await page.goBack();
  await expect(page.getByRole('link', { name: 'Refund assistant' })).toHaveCount(1);
});
