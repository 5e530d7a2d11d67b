import { expect as usualExpect, type Locator, type Page } from '@playwright/test';
import Papa from 'papaparse';
import { exportText } from '../../testing/storage';
import { generateCases, writeDataset } from '../harness/dataset';
import { peakBytes, resetPeak } from '../harness/memory';
import { timeStalls, traced } from '../harness/stalls';
import type { Table } from '../harness/table';
import { Goldsheet } from '../sheet/goldsheet';

export type Cases = readonly Record<string, string>[];

export const caseCount = Number(process.env.GOLDSHEET_BENCH_CASES ?? 100_000);
export const expect = usualExpect.configure({ timeout: 180_000 });
const target = 200;
/** The figures, the list's summary and the fold all start within this time of an edit. */
const aftermath = 1200;

/** Any other matcher that finds nothing to look at takes a snapshot of the page, which is a long task. */
export async function expectShown(locator: Locator, hasText?: string): Promise<void> {
  await expect(locator.filter({ hasText })).toHaveCount(1);
}

/**
 * The sheet that every row starts from, and puts back. While a row is measured, elements are found by
 * selector, since finding one by its role is itself a long task.
 */
export class Scene {
  /** The tab's most memory during any measured action, in MB. */
  peak = 0;

  private constructor(
    readonly sheet: Goldsheet,
    readonly folder: string,
    readonly table: Table,
    private readonly passes: readonly number[],
  ) {}

  static async prepare(page: Page, folder: string, table: Table): Promise<Scene> {
    const cases = generateCases(caseCount).map((each, at) => ({
      ...each,
      meta: JSON.stringify({ channel: at % 3 ? 'mail' : 'chat', priority: at % 5 }),
    }));
    const sheet = new Goldsheet(page, writeDataset(folder, cases));
    await sheet.prepare();
    await sheet.settle();
    return new Scene(sheet, folder, table, await sheet.passes());
  }

  get page(): Page {
    return this.sheet.page;
  }

  get cases(): Cases {
    return this.sheet.cases;
  }

  get bytes(): number {
    return this.sheet.file.bytes;
  }

  cell(number: number, column: string, page = this.page) {
    return page.locator(this.sheet.cell(number, column));
  }

  async selectAll(): Promise<void> {
    await this.page.locator(this.sheet.scroller).evaluate((grid) => grid.scrollTo(0, 0));
    await this.cell(1, 'ticket').click();
    await this.page.keyboard.press('ControlOrMeta+a');
  }

  async expectCount(count: number): Promise<void> {
    const rows = count + this.sheet.extraRows;
    await expectShown(this.page.locator(`${this.sheet.scroller}[aria-rowcount="${rows}"]`));
  }

  async atRest(page = this.page): Promise<void> {
    await expect(page.locator('progress')).toHaveCount(0);
    await expect(page.locator('[aria-label="Save status"]')).toHaveText('Saved');
  }

  /** `act` resolves once its result is on show. What the page does after that counts as well. */
  async measure(work: string, act: () => Promise<unknown>, page = this.page): Promise<void> {
    let takes = 0;
    await resetPeak(page);
    const { stall } = await traced(page, work, () =>
      timeStalls(page, async () => {
        const start = performance.now();
        await act();
        await this.atRest(page);
        takes = performance.now() - start;
        await page.waitForTimeout(aftermath);
        await this.atRest(page);
      }),
    );
    const longest = stall > 0 ? `${Math.round(stall).toLocaleString('en')} ms` : '< 50 ms';
    const holds = stall <= target ? 'yes' : '**no**';
    // Two tabs share one process.
    const peak = page === this.page ? (await peakBytes(page)) / 1e6 : 0;
    this.peak = Math.max(this.peak, peak);
    const memory = peak ? `${Math.round(peak).toLocaleString('en')} MB` : '';
    this.table.add(
      work,
      `${(takes / 1000).toFixed(1)} s`,
      memory,
      longest,
      `≤ ${target} ms`,
      holds,
    );
  }

  async undo(): Promise<void> {
    await this.page.keyboard.press('ControlOrMeta+z');
    await this.atRest();
    await this.expectCount(caseCount);
    await expect(this.cell(1, 'ticket')).toHaveText('T-1');
  }

  async expectVerdicts(): Promise<void> {
    expect(await this.sheet.passes()).toEqual(this.passes);
  }

  /** Compares every cell that is given with an export. */
  async expectCells(cases: Cases, page = this.page): Promise<void> {
    const csv = await exportText(page, 'CSV');
    const rows = Papa.parse<Cases[number]>(csv, { header: true, skipEmptyLines: true }).data;
    const wrong = cases.filter((each, at) =>
      Object.entries(each).some(([name, text]) => rows[at]?.[name] !== text),
    );
    expect([rows.length, wrong.slice(0, 3)]).toEqual([cases.length, []]);
  }

  async expectStoredAsAtFirst(): Promise<void> {
    await this.sheet.open();
    await this.expectVerdicts();
    await this.expectCells(this.cases.map((each) => ({ ...each, output: each.answer })));
  }
}
