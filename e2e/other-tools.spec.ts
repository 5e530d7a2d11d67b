import { expect, test } from '@playwright/test';
import { goldsheet, evalFiles, folderWith } from '../src/cli/testing/command';
import { promptfooCsv, runExport } from '../src/core/formats/tools/testing/samples';
import { rmSync } from 'node:fs';
import {
  cell,
  expectColumn,
  expectSaved,
  grid,
  importText,
  notices,
  openColumnMenu,
} from './testing/sheet';

test.use({ viewport: { width: 2400, height: 800 } });

test('an OpenAI Evals run rebuilds the prompt and a judge, inferred until saved', async ({
  page,
}) => {
  await importText(page, runExport, 'run.jsonl');
  await expect(page.getByLabel('Import summary')).toContainText('past results only: "Exact"');
  await page.getByRole('button', { name: 'Use as outputs' }).click();
  await expectColumn(page, 'output', ['Perú', 'Colombia', 'Chile']);

  await grid(page)
    .getByRole('button', { name: /Judge.*Inferred/ })
    .click();
  const dialog = page.getByRole('dialog', { name: 'Edit criterion' });
  await expect(dialog.getByRole('note')).toContainText('Inferred');
  await expect(dialog).toContainText('is not connected yet');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(grid(page)).not.toContainText('Inferred');
  await expectSaved(page);
  await page.reload();
  await expect(grid(page)).toContainText('Judge');
  await expect(grid(page)).not.toContainText('Inferred');
  await page.getByRole('button', { name: 'Prompt', exact: true }).click();
  await expect(page.getByText('#0: Lima')).toBeVisible();
});

test('promptfoo’s assertions grade the rows that have them', async ({ page }) => {
  const yaml = `- { vars: { q: uno }, providerOutput: Bonjour, assert: [{ type: icontains, value: bonjour }] }
- { vars: { q: dos }, providerOutput: Salut, assert: [{ type: icontains, value: bonjour }] }
- { vars: { q: tres }, providerOutput: Oui, assert: [{ type: is-sql }] }`;
  await importText(page, yaml, 'tests.yaml');
  await expect(page.getByLabel('Import summary')).toContainText('"is-sql" (line 3)');
  await page.getByRole('button', { name: 'Use as outputs' }).click();
  await expect(cell(page, 3, 'output')).toHaveText('Oui');
  await page.getByRole('button', { name: 'Evaluate', exact: true }).click();
  await expectColumn(page, 'icontains', [/PASS/, /FAIL/, /SKIP/]);
});

test('object columns spread in one click, and come back in one undo', async ({ page }) => {
  const line =
    '{"id":"e1","dataset_id":"d","inputs":{"q":"¿Cuál?","n":9007199254740993},"outputs":{"q":2.50}}';
  await importText(page, line, 'examples.jsonl');
  await expect(cell(page, 1, 'inputs')).toBeVisible();
  await expect(cell(page, 1, 'dataset_id')).toHaveCount(0);
  await page.getByRole('button', { name: 'Spread into columns' }).click();
  await expect(cell(page, 1, 'n')).toHaveText('9007199254740993');
  await expect(cell(page, 1, 'outputs_q')).toHaveText('2.50');
  await expect(cell(page, 1, 'inputs')).toHaveCount(0);

  await notices(page).getByRole('button', { name: 'Undo' }).click();
  await expect(cell(page, 1, 'n')).toHaveCount(0);
  await openColumnMenu(page, 'outputs');
  await page.getByRole('menuitem', { name: 'Spread into columns' }).click();
  await expect(cell(page, 1, 'q')).toHaveText('2.50');
  await expectSaved(page);
  await page.reload();
  await expect(cell(page, 1, 'q')).toHaveText('2.50');
});

test('convert and a suite take the data, and say what stays behind', () => {
  const folder = folderWith({ 'run.jsonl': runExport });
  const converted = goldsheet(['convert', 'run.jsonl', '--to', 'flat'], folder);
  rmSync(folder, { recursive: true });
  expect(converted.stdout).toMatch(/^\{"city_name":"Lima"/);
  expect(converted.stderr).toContain('in the app to get the prompt and 1 criterion');

  const criteria = [{ name: 'Short', type: 'length', max: 10, onlyIf: 'tags' }];
  const suite = { version: 1, cases: 'tests.csv', output: { column: 'output_2' }, criteria };
  const { status, report, stderr } = evalFiles({
    'suite.yaml': JSON.stringify(suite),
    'tests.csv': promptfooCsv,
  });
  expect(status, stderr).toBe(0);
  expect(report.criteria).toMatchObject([{ pass: 1, skip: 3 }]);
});
