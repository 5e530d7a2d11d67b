import { generateCases, writeDataset } from './harness/dataset';
import { test } from './harness/fixtures';
import { liveBytes, peakBytes } from './harness/memory';
import { chosenRows, Table } from './harness/table';
import { clearAndUndo, compareReload, largestCount, usualReload } from './edits/opening';
import { edits } from './edits/rows';
import { caseCount, expect, Scene } from './edits/scene';
import { Goldsheet } from './sheet/goldsheet';

// The last row has a dataset and a test of its own.
const rows = chosenRows<(typeof edits)[string] | undefined>({ ...edits, largest: undefined });

test.describe.configure({ timeout: 30 * 60_000 });

test('the longest task in an edit of the whole sheet', async ({ page, folder }) => {
  test.skip(rows.every(([, measure]) => !measure));
  const table = new Table('edits', [
    'Work',
    'Takes',
    'Peak memory',
    'Longest task',
    'Target',
    'Holds',
  ]);
  const after = new Table('after-edits');
  const scene = await Scene.prepare(page, folder, table);
  const usual = await usualReload(scene.sheet);
  await scene.expectVerdicts();
  for (const [, measure] of rows) await measure?.(scene);
  await scene.sheet.settle();
  const alive = Math.round((await liveBytes(page)) / 1e6);
  await clearAndUndo(scene.sheet);
  const peak = { work: 'The tab’s peak memory', ours: scene.peak, unit: 'MB' };
  await compareReload(after, 'Reload at "Saved" after the edits', scene.sheet, usual);
  after.compare({ ...peak, beside: 'the bound', theirs: 1000, atMost: 1 });
  after.add('Alive after the edits, with their undo history', `${alive} MB`, '', '', '', '');
  await scene.expectStoredAsAtFirst();
  const size = `${caseCount.toLocaleString('en')} × 9 cases (${(scene.bytes / 1e6).toFixed(1)} MB)`;
  for (const each of [table, after])
    await each.publish(page, `${size}, with outputs and four criteria’s verdicts.`);
});

test('opening the most cases after three deletes and undos', async ({ page, folder }) => {
  test.skip(rows.every(([name]) => name !== 'largest'));
  const table = new Table('after-edits-largest');
  const sheet = new Goldsheet(page, writeDataset(folder, generateCases(largestCount)));
  await sheet.import();
  const usual = await usualReload(sheet);
  for (let round = 0; round < 3; round++) await clearAndUndo(sheet);
  const peak = Math.round((await peakBytes(page)) / 1e6).toLocaleString('en');
  await compareReload(table, 'Reload at "Saved" after three deletes and undos', sheet, usual);
  table.add('The tab’s peak memory', `${peak} MB`, '', '', '', '');
  await page.locator(sheet.scroller).evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  for (const column of ['ticket', 'question'])
    await expect(page.locator(sheet.cell(largestCount, column))).toHaveText(
      sheet.cases.at(-1)![column],
    );
  await table.publish(page, `${largestCount.toLocaleString('en')} × 8 cases.`);
});
