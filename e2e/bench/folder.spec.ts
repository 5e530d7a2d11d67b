import { expect, type Page } from '@playwright/test';
import { closeSync, fsyncSync, openSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectInSync, folderStatus, jsonl, TestFolder } from '../testing/folder';
import { cell, expectSaved, grid } from '../testing/sheet';
import { generateCases } from './harness/dataset';
import { test } from './harness/fixtures';
import { Table } from './harness/table';
import { costTo, interleave, median } from './harness/timing';

const caseCount = Number(process.env.GOLDSHEET_BENCH_CASES ?? 100_000);
const suite = (name: string) => `version: 1
name: ${name}
cases: cases.jsonl
output: { column: answer }
criteria:
  - { name: Same, type: equals, expected: { column: expected } }
`;

test('an edit of a linked sheet', async ({ context }) => {
  test.setTimeout(20 * 60_000);
  const table = new Table('folder');
  const text = jsonl(
    generateCases(caseCount).map(({ ticket, ...rest }) => ({ id: ticket, ...rest })),
  );
  const names = ['linked', 'unlinked'];
  const folder = new TestFolder(
    Object.fromEntries(
      names.flatMap((name) => [
        [`${name}/suite.yaml`, suite(name)],
        [`${name}/cases.jsonl`, text],
      ]),
    ),
  );
  try {
    await folder.serve();
    const [linked, unlinked] = [await context.newPage(), await context.newPage()];
    for (const [name, page] of Object.entries({ unlinked, linked })) {
      await page.bringToFront();
      await page.goto(`${folder.home}#/folder/${encodeURIComponent(`${name}/suite.yaml`)}`);
      await grid(page).waitFor();
      await expect(folderStatus(page)).toHaveText('In sync', { timeout: 120_000 });
      if (page === linked) continue;
      await page.getByRole('button', { name: /^Linked folder/ }).click();
      await page.getByRole('button', { name: 'Unlink', exact: true }).click();
      await page
        .getByRole('dialog', { name: /^Unlink/ })
        .getByRole('button', { name: 'Unlink', exact: true })
        .click();
      await folderStatus(page).waitFor({ state: 'detached' });
    }

    const path = join(folder.path, 'linked', 'cases.jsonl');
    const delays: number[] = [];
    async function edit(page: Page, attempt: number) {
      await page.bringToFront();
      await cell(page, attempt + 1, 'question').click();
      await page.waitForTimeout(500);
      await page.evaluate(`addEventListener('keydown', () => (window.keyAt = Date.now()), true)`);
      let writtenAt = 0;
      const watcher = watch(join(path, '..'), (_, name) => {
        if (name === 'cases.jsonl') writtenAt ||= Date.now();
      });
      const cost = await costTo(page, async () => {
        await page.keyboard.press('x');
        await page.keyboard.press('Enter');
      });
      await expectSaved(page);
      if (page === linked) {
        await expectInSync(page);
        delays.push(writtenAt - (await page.evaluate<number>('window.keyAt')));
        expect(readFileSync(path, 'utf8').split('"question":"x"')).toHaveLength(attempt + 2);
      }
      watcher.close();
      return cost;
    }
    const bytes = Buffer.from(text);
    async function replaceFile() {
      const [draft, start] = [join(folder.path, 'draft'), performance.now()];
      const file = openSync(draft, 'w');
      writeFileSync(file, bytes);
      fsyncSync(file);
      closeSync(file);
      renameSync(draft, join(folder.path, 'written'));
      return performance.now() - start;
    }
    const { ours, theirs, floor } = await interleave(11, {
      ours: (attempt) => edit(linked, attempt),
      theirs: (attempt) => edit(unlinked, attempt),
      floor: replaceFile,
    });
    table.compare({
      work: 'The page’s time for an edit',
      ours: median(ours),
      beside: 'unlinked',
      theirs: median(theirs),
      atMost: 1.2,
    });
    table.compare({
      work: 'From Enter to the disk',
      ours: median(delays),
      beside: 'writing the file',
      theirs: median(floor),
      atMost: 2,
    });
    const saves: number[] = [];
    await linked.bringToFront();
    for (const word of ['one', 'two', 'three']) {
      await expect(folderStatus(linked)).toHaveText('In sync', { timeout: 120_000 });
      await linked.waitForTimeout(10_000);
      const saved = readFileSync(path, 'utf8').replace(/"question":"\w+"/, `"question":"${word}"`);
      writeFileSync(path, saved);
      const start = performance.now();
      // A locator would wait in steps of up to half a second.
      await expect
        .poll(() => cell(linked, 1, 'question').textContent(), { intervals: [20], timeout: 60_000 })
        .toContain(word);
      saves.push(performance.now() - start);
    }
    table.compare({
      work: 'From an editor’s save to the sheet',
      ours: median(saves),
      beside: 'a second',
      theirs: 1000,
      atMost: 1,
    });
    const size = `${Math.round(bytes.length / 1e6)} MB of JSONL`;
    await table.publish(linked, `${caseCount.toLocaleString('en')} cases, ${size}.`);
  } finally {
    await folder.stop();
    rmSync(folder.path, { recursive: true });
  }
});
