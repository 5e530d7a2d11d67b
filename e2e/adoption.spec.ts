import { cpSync, appendFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import sirv from 'sirv';
import { expect, test } from './testing/models';
import { runOutput, writePrompt } from './testing/prompt';
import {
  cell,
  expectCases,
  expectColumn,
  expectSaved,
  grid,
  importText,
  notices,
} from './testing/sheet';
import { expectKeptForOffline } from './testing/offline';

const evaluate = (page) => page.getByRole('button', { name: 'Evaluate', exact: true }).click();

test.describe('installed from a static host', () => {
  test.use({ serviceWorkers: 'allow' });

  test('it runs under a sub-path, waits to update, and opens with the host gone', async ({
    page,
    context,
  }) => {
    const root = mkdtempSync(join(tmpdir(), 'goldsheet-'));
    cpSync('dist/app', join(root, 'tools/goldsheet'), { recursive: true });
    const host = createServer(sirv(root, { dev: true })).listen(0, '127.0.0.1');
    await once(host, 'listening');
    await page.goto(`http://127.0.0.1:${(host.address() as AddressInfo).port}/tools/goldsheet/`);
    await expectKeptForOffline(page);
    const session = await context.newCDPSession(page);
    const { errors, data } = await session.send('Page.getAppManifest');
    expect(errors).toEqual([]);
    expect(JSON.parse(data!)).toMatchObject({ display: 'standalone', start_url: './' });

    await page.getByRole('button', { name: /Support triage/ }).click();
    await cell(page, 1, 'ticket').click();
    await page.keyboard.type('a medi');
    appendFileSync(join(root, 'tools/goldsheet/sw.js'), '\n// A later version.');
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect(notices(page)).toContainText('A new version');
    await page.keyboard.type('as\n');
    await expectSaved(page);
    await Promise.all([
      page.waitForEvent('load'),
      page.getByRole('button', { name: 'Update now' }).click(),
    ]);

    host.close().closeAllConnections();
    rmSync(root, { recursive: true });
    await context.setOffline(true);
    await page.reload();
    await expect(cell(page, 1, 'ticket')).toHaveText('a medias');
    await evaluate(page);
    await expect(page.getByRole('status', { name: 'Results' })).toContainText(
      /Category, \d+ passed/,
    );
  });
});

test('it loads little script, and asks nothing of any host but its own and the user’s', async ({
  page,
  context,
  server,
  otherServer,
  baseURL,
}) => {
  const requested: string[] = [];
  const complaints: string[] = [];
  context.on('request', (request) => requested.push(request.url()));
  page.on(
    'console',
    (message) => /Content.Security.Policy/i.test(message.text()) && complaints.push(message.text()),
  );
  await importText(page, 'q\nsol\n');
  await expectSaved(page);

  const beforeReload = requested.length;
  await page.reload();
  await expectCases(page, 1);
  await page.getByRole('link', { name: 'Datasets' }).click();
  await page.getByRole('link', { name: 'Cases' }).click();
  await expectCases(page, 1);
  const scripts = new Set(requested.slice(beforeReload).filter((url) => url.endsWith('.js')));
  const sizes = [...scripts].map(
    (url) => gzipSync(readFileSync(`dist/app${new URL(url).pathname}`)).length,
  );
  const total = sizes.reduce((sum, size) => sum + size, 0);
  console.log(`The list and the sheet load ${total} bytes of gzipped script.`);
  expect(total).toBeGreaterThan(0);
  expect(total).toBeLessThanOrEqual(300_000);

  const bait = `${otherServer.origin}/pixel.png`;
  server.onChat = () => `**Mira** ![foto](${bait}) <img src="${bait}">`;
  await writePrompt(page, server);
  await runOutput(page);
  await page.getByRole('button', { name: 'Add criterion' }).click();
  await page.getByRole('combobox', { name: 'Type' }).selectOption('javascript');
  await page
    .getByRole('dialog')
    .getByRole('textbox', { name: /Code|Function/ })
    .fill('return output.length > 0');
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await evaluate(page);
  await expectColumn(page, 'JavaScript', [/PASS/]);
  await cell(page, 1, 'output').dblclick({ position: { x: 10, y: 10 } });
  await expect(page.getByRole('complementary').getByRole('strong')).toContainText(['Mira']);

  const origins = new Set(requested.map((url) => new URL(url).origin));
  expect(origins).toEqual(new Set([new URL(baseURL!).origin, server.origin]));
  expect(complaints).toEqual([]);
  expect(
    await page.evaluate(
      (url) =>
        fetch(url).then(
          () => 'sent',
          () => 'blocked',
        ),
      bait,
    ),
  ).toBe('blocked');
  expect(otherServer.requests).toEqual([]);
});

test('the command palette reaches buttons and menu items, and gives the focus back', async ({
  page,
}) => {
  await importText(page, 'q\nb\nc\na\n');
  const command = async (words: string) => {
    await page.keyboard.press('ControlOrMeta+k');
    await page.getByRole('combobox', { name: 'Command' }).fill(words);
    await page.keyboard.press('Enter');
  };
  await command('sort desc q');
  await expectColumn(page, 'q', ['c', 'b', 'a']);
  await expect(grid(page).getByRole('textbox')).toBeFocused();
  await command('delete case');
  await expectColumn(page, 'q', ['b', 'a']);
  await command('coverage');
  await expect(page.getByRole('region', { name: 'Coverage' })).toBeVisible();
  await Promise.all([page.waitForEvent('download'), command('jsonl')]);
  await command('add criterion');
  await expect(page.getByRole('dialog', { name: 'New criterion' })).toBeVisible();
});

test('a panel that crashes leaves the sheet and an export within reach', async ({ page }) => {
  await page.route(/CoveragePanel.*\.js/, (route) => route.abort());
  await importText(page, 'q\nsol\n');
  await page.getByRole('button', { name: 'Coverage' }).click();
  await expect(page.getByRole('alert')).toContainText('Coverage stopped working');
  await cell(page, 1, 'q').click();
  await page.keyboard.type('mar\n');
  await page.getByRole('button', { name: 'Export' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'CSV' }).click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toContain('mar');
});
