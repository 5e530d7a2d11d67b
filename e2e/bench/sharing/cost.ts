import { expect, type Page } from '@playwright/test';
import { cell, expectSaved, pressAll } from '../../testing/sheet';
import type { Table } from '../harness/table';
import { costTo, medians } from '../harness/timing';
import { Goldsheet } from '../sheet/goldsheet';
import { untilSynced, type Scene } from './scene';

async function edit(page: Page, attempt: number): Promise<number> {
  const edited = cell(page, attempt + 1, 'expected');
  await page.bringToFront();
  await edited.click();
  await page.waitForTimeout(500);
  const cost = await costTo(page, () => pressAll(page, 'x', 'Enter'));
  await expect(edited).toHaveText('x');
  await expectSaved(page);
  return cost;
}

export async function editCost(scene: Scene, table: Table): Promise<void> {
  const { sheet } = await scene.shared();
  const unshared = new Goldsheet(await scene.page.context().newPage(), sheet.file);
  await unshared.import();
  for (const each of [unshared, sheet]) await each.reopen();
  await untilSynced(sheet.page);
  const { ours, theirs } = await medians(11, {
    ours: (attempt) => edit(sheet.page, attempt),
    theirs: (attempt) => edit(unshared.page, attempt),
  });
  await untilSynced(sheet.page);
  await unshared.page.close();
  table.compare({
    work: 'The page’s time for an edit',
    ours,
    beside: 'unshared',
    theirs,
    atMost: 1.2,
  });
}
