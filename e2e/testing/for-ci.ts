import type { Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { folderWith } from '../../src/cli/testing/command';

export async function openForCi(page: Page) {
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name: 'For CI' }).click();
  return page.getByRole('dialog', { name: 'Export for CI' });
}

/** Presses Download, and unzips into a new folder. */
export async function downloadRepository(page: Page) {
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download' }).click();
  const zip = readFileSync(await (await download).path());
  return { zip, root: folderWith(unzipSync(zip)) };
}

/** Without the real environment's keys, and without blocking servers in this process. */
export async function runInShell(command: string, cwd: string) {
  const child = spawn(command, { cwd, shell: true, env: { PATH: process.env.PATH } });
  const [[status], ...streams] = await Promise.all([
    once(child, 'close'),
    text(child.stdout),
    text(child.stderr),
  ]);
  return { status, log: streams.join('') };
}
