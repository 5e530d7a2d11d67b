import type { Page } from '@playwright/test';
import { mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';

export const resultsFolder = '.cache/bench';

export interface Comparison {
  readonly work: string;
  readonly ours: number;
  /** What `theirs` is a figure of. */
  readonly beside: string;
  readonly theirs: number;
  readonly unit?: string;
  /** The highest ratio that meets the target. */
  readonly atMost: number;
}

function figure(value: number, unit: string): string {
  return `${value.toLocaleString('en', { maximumFractionDigits: value < 100 ? 1 : 0 })} ${unit}`;
}

/** A benchmark's results. A missed target is reported, and does not fail the run. */
export class Table {
  private readonly rows: string[][] = [];

  constructor(
    private readonly name: string,
    private readonly headers = ['Work', 'Goldsheet', 'Beside', 'Ratio', 'Target', 'Holds'],
  ) {}

  add(...cells: string[]): void {
    this.rows.push(cells);
    console.log(cells.join(' · '));
  }

  compare({ work, ours, beside, theirs, unit = 'ms', atMost }: Comparison): void {
    const ratio = ours / theirs;
    const figures = [figure(ours, unit), `${beside}: ${figure(theirs, unit)}`, ratio.toFixed(2)];
    this.add(work, ...figures, `≤ ${atMost}`, ratio <= atMost ? 'yes' : '**no**');
  }

  /** Prints the table as Markdown, under the machine that it was measured on, and saves it. */
  async publish(page: Page, subject: string): Promise<void> {
    const session = await page.context().newCDPSession(page);
    const { product } = await session.send('Browser.getVersion');
    const machine = `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}`;
    const all = [this.headers, ...this.rows];
    const widths = this.headers.map((_, x) => Math.max(...all.map((row) => row[x].length)));
    const lines = [this.headers, widths.map((width) => '-'.repeat(width)), ...this.rows].map(
      (row) => `| ${row.map((cell, x) => cell.padEnd(widths[x])).join(' | ')} |`,
    );
    const setting = `${product}, ${machine}, load average ${loadavg()[0].toFixed(1)}`;
    const text = `${subject} ${setting}.\n\n${lines.join('\n')}\n`;
    const path = `${resultsFolder}/${this.name}.md`;
    mkdirSync(resultsFolder, { recursive: true });
    writeFileSync(path, text);
    console.log(`\n${text}\nSaved as ${path}`);
  }
}

/** The rows named after the benchmark on the command line, or all of them. */
export function chosenRows<Row>(rows: Record<string, Row>): [string, Row][] {
  const names = process.env.GOLDSHEET_BENCH_ROWS?.split(',').filter(Boolean) ?? [];
  const unknown = names.find((name) => !Object.hasOwn(rows, name));
  if (unknown) throw new Error(`No row ${unknown}. Choose from: ${Object.keys(rows).join(', ')}.`);
  return Object.entries(rows).filter(([name]) => names.length === 0 || names.includes(name));
}
