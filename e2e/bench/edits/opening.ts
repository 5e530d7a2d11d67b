import { limits } from '../../../src/core/model/limits';
import type { Table } from '../harness/table';
import { medians, timeReload } from '../harness/timing';
import type { Goldsheet } from '../sheet/goldsheet';
import { showsFirstRows } from '../sheet/subject';
import { expect } from './scene';

export const largestCount = limits.cases;

const reload = (sheet: Goldsheet) => timeReload(sheet.page, showsFirstRows(sheet));

export async function usualReload(sheet: Goldsheet): Promise<number> {
  const { usual } = await medians(3, { usual: () => sheet.settle().then(() => reload(sheet)) });
  return usual;
}

/** Ends the moment that the status says "Saved". */
export async function clearAndUndo(sheet: Goldsheet): Promise<void> {
  const { page } = sheet;
  const first = page.locator(sheet.cell(1, 'ticket'));
  await page.locator(sheet.scroller).evaluate((grid) => grid.scrollTo(0, 0));
  await first.click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('Delete');
  await expect(first).toHaveText('');
  await page.keyboard.press('ControlOrMeta+z');
  await page.waitForFunction(
    (cell) =>
      document.querySelector(cell)?.textContent === 'T-1' &&
      document.querySelector('[aria-label="Save status"]')?.textContent === 'Saved',
    sheet.cell(1, 'ticket'),
  );
}

export async function compareReload(table: Table, work: string, sheet: Goldsheet, theirs: number) {
  table.compare({ work, ours: await reload(sheet), beside: 'before them', theirs, atMost: 1.5 });
}
