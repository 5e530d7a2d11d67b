import { expect, type Page } from '@playwright/test';
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startEval } from '../../src/cli/testing/command';
import { startFakeServer, type FakeServer } from '../../src/providers/testing/fake-server';
import { promptPanel, runOutput, writePrompt } from '../testing/prompt';
import { notices } from '../testing/sheet';
import { generateCases, writeDataset, type DatasetFile } from './harness/dataset';
import { test } from './harness/fixtures';
import { chosenRows, Table } from './harness/table';
import { medians, percentile } from './harness/timing';
import { Goldsheet } from './sheet/goldsheet';
import { scrollBesideIdle } from './sheet/scrolling';

const [count, delayMs, concurrency] = [1000, 200, 16];
const ideal = { beside: 'the ideal', theirs: (count * delayMs) / concurrency };

interface Bench {
  readonly page: Page;
  readonly table: Table;
  readonly server: FakeServer;
  readonly file: DatasetFile;
  readonly folder: string;
}

/** The least that any Node program could do, to show what the machine itself adds to the ideal. */
async function timeBareLoop({ baseUrl }: FakeServer) {
  const script = `let left = ${count};
    const body = '{"messages":[{"role":"user","content":"T-1"}]}';
    for (let lane = 0; lane < ${concurrency}; lane++) (async () => {
      while (left-- > 0) await (await fetch('${baseUrl}/chat/completions', { method: 'POST', body })).json();
    })();`;
  const start = performance.now();
  await promisify(execFile)(process.execPath, ['-e', script]);
  return performance.now() - start;
}

async function commandRow({ table, server, file, folder }: Bench) {
  const suite = {
    version: 1,
    cases: file.path,
    models: { local: server.spec() },
    output: { prompt: { model: 'local', messages: ['{{ ticket }}'] } },
    criteria: [{ name: 'Same', type: 'equals', expected: { column: 'ticket' } }],
  };
  writeFileSync(join(folder, 'suite.yaml'), JSON.stringify(suite));
  async function time(attempt: number, calls: number) {
    server.requests.length = 0;
    const env = { GOLDSHEET_CACHE_FOLDER: join(folder, `cache-${attempt}`) };
    const start = performance.now();
    const { report } = await startEval(folder, ['--concurrency', String(concurrency)], env);
    const elapsed = performance.now() - start;
    expect([report.criteria[0].pass, server.chats.length]).toEqual([count, calls]);
    return elapsed;
  }
  const { cold, cached, bare } = await medians(3, {
    cold: (attempt) => time(attempt, count),
    cached: (attempt) => time(attempt, 0),
    bare: () => timeBareLoop(server),
  });
  expect(server.mostAtOnce).toBe(concurrency);
  table.compare({ work: '`goldsheet eval`, empty cache', ours: cold, ...ideal, atMost: 1.1 });
  table.add('A bare loop of `fetch`', `${Math.round(bare)} ms`, '', '', '', '');
  table.add('`goldsheet eval` again, from the cache', `${Math.round(cached)} ms`, '', '', '', '');
}

async function sheetRow({ page, table, server, file }: Bench) {
  const sheet = new Goldsheet(page, file);
  await sheet.import();
  await page.getByRole('button', { name: 'Settings', exact: true }).click();
  await page.getByLabel('Calls at once').fill(String(concurrency));
  await page.keyboard.press('Tab');
  await page.keyboard.press('Escape');
  await writePrompt(page, server, { message: '{{ ticket }}' });
  await promptPanel(page).getByRole('button', { name: 'Close the prompt panel' }).click();

  server.mostAtOnce = 0;
  const { comparison, frames } = await scrollBesideIdle(sheet, 'Making outputs', () =>
    runOutput(page),
  );
  await expect(notices(page)).toContainText('Made 1,000 outputs.');
  table.compare({ work: 'Scroll frame p95 while outputs arrive', ...comparison });
  const note = (work: string, figure: string) => table.add(work, figure, '', '', '', '');
  note('The longest of those frames', `${Math.round(percentile(frames, 1))} ms`);
  note('Most calls that the browser had under way', String(server.mostAtOnce));
}

test('a run against a server that answers in 200 ms', async ({ page, folder }) => {
  test.setTimeout(10 * 60_000);
  const chosen = chosenRows({ command: commandRow, sheet: sheetRow });
  const server = await startFakeServer();
  server.onChat = ({ prompt }) => ({ text: prompt, delayMs });
  const table = new Table('provider');
  const file = writeDataset(folder, generateCases(count));
  for (const [, measure] of chosen) await measure({ page, table, server, file, folder });
  await server.close();
  await table.publish(page, `1,000 cases, replies in ${delayMs} ms, ${concurrency} at once.`);
});
