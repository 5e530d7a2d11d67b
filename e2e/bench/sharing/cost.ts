import { expect, type Page } from '@playwright/test';
import { cell, expectSaved, fillOutputs, pressAll } from '../../testing/sheet';
import type { Table } from '../harness/table';
import { costTo, medians } from '../harness/timing';
import { Goldsheet } from '../sheet/goldsheet';
import { untilSynced, type Scene } from './scene';

const edits = [
  {
    name: 'a typed cell',
    column: 'expected',
    keys: ['x', 'Enter'],
    check: (page: Page, row: number) => expect(cell(page, row, 'expected')).toHaveText('x'),
  },
  {
    name: 'a rating',
    column: 'output',
    keys: ['g'],
    check: (page: Page, row: number) => expect(page.getByText(`${row} rated ·`)).toBeVisible(),
  },
];

async function edit(page: Page, row: number, { column, keys, check }: (typeof edits)[number]) {
  await page.bringToFront();
  await cell(page, row, column).click();
  await page.waitForTimeout(500);
  const cost = await costTo(page, () => pressAll(page, ...keys));
  await check(page, row);
  await expectSaved(page);
  return cost;
}

export async function editCost(scene: Scene, table: Table): Promise<void> {
  const { sheet } = await scene.withOutputs();
  const unshared = new Goldsheet(await scene.page.context().newPage(), sheet.file);
  await unshared.import();
  await fillOutputs(unshared.page, 'answer');
  await unshared.settle();
  for (const each of [unshared, sheet]) await each.reopen();
  await untilSynced(sheet.page);
  for (const each of edits) {
    const { ours, theirs } = await medians(11, {
      ours: (attempt) => edit(sheet.page, attempt + 1, each),
      theirs: (attempt) => edit(unshared.page, attempt + 1, each),
    });
    const work = `The page’s time for ${each.name}`;
    table.compare({ work, ours, beside: 'unshared', theirs, atMost: 1.2 });
  }
  await untilSynced(sheet.page);
  await unshared.page.close();
}
