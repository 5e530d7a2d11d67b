import type { BrowserContext, Page } from '@playwright/test';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { DatasetFile } from '../harness/dataset';
import { timeToPaint } from '../harness/timing';
import { idle, showsFirstRows, type Subject } from './subject';

const files = new Map([
  ['/', 'reference.html'],
  ['/reference-page.js', 'reference-page.js'],
  ['/ag-grid.js', '../node_modules/ag-grid-community/dist/ag-grid-community.min.js'],
  ['/papaparse.js', '../../../node_modules/papaparse/papaparse.min.js'],
  ['/levenshtein.js', '../../../node_modules/fastest-levenshtein/esm/mod.js'],
]);

/** The page with AG Grid, the import floor and the bare loop. */
export class Reference implements Subject {
  readonly scroller = '.ag-grid-viewport';
  readonly extraRows = 1;

  constructor(
    readonly page: Page,
    readonly cases: DatasetFile['cases'],
  ) {}

  static async start(context: BrowserContext, file: DatasetFile): Promise<Reference> {
    const server = createServer(({ url = '' }, response) => {
      const path = files.get(url);
      if (!path) return response.writeHead(404).end();
      const type = path.endsWith('.js') ? 'text/javascript' : 'text/html';
      response.writeHead(200, { 'content-type': type });
      response.end(readFileSync(new URL(path, import.meta.url)));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const page = await context.newPage();
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    server.close();
    await page.locator('[type=file]').setInputFiles(file.path);
    await page.evaluate('load()');
    const reference = new Reference(page, file.cases);
    await reference.open();
    return reference;
  }

  cell(number: number, column: string): string {
    return `[row-index="${number - 1}"] [col-id="${column}"]`;
  }

  async open(): Promise<number> {
    await this.page.evaluate('closeGrid()');
    await this.settle();
    const show = () => this.page.getByRole('button', { name: 'Show' }).click();
    return timeToPaint(this.page, 'click', show, showsFirstRows(this));
  }

  settle(): Promise<void> {
    return idle(this.page);
  }

  async prepareSort(column: string) {
    return () => this.page.locator(`[col-id="${column}"] .ag-header-cell-text`).click();
  }
}
