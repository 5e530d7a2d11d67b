import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';
import { expectInSync, type TestFolder } from '../folder';
import { runInShell } from '../for-ci';
import { button } from '../storage';

const inProject = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const suitePath = 'evals/support/suite.yaml';

/** The built package and Vitest, where npm would put them, and the test that the guide gives. */
export function setUpProject(repository: TestFolder) {
  const modules = join(repository.path, 'node_modules');
  for (const part of ['package.json', 'dist/cli', 'dist/library'])
    cpSync(inProject(part), join(modules, 'goldsheet', part), { recursive: true });
  symlinkSync(inProject('node_modules/vitest'), join(modules, 'vitest'), 'junction');
  const guide = readFileSync(inProject('docs/guides/test-from-code.md'), 'utf8');
  repository.write('support.test.mjs', /^\/\/ support\.test\.mjs\n([^]*?)```/m.exec(guide)![1]);
  repository.write('package.json', '{ "name": "shop" }\n');
  repository.write('.gitignore', 'node_modules/\n');
  repository.commit('Add a test of the support agent');
}

export async function linkToRepository(page: Page) {
  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: 'Save to folder…' }).click();
  await page.getByRole('textbox', { name: 'Folder' }).fill('evals/support');
  await button(page, 'Save and link').click();
  await expectInSync(page);
}

/** The command, and then the Vitest test. */
export async function runChecks(repository: TestFolder) {
  const node = 'NO_COLOR=1 node';
  const goldsheet = '../../node_modules/goldsheet/dist/cli/goldsheet.js';
  const command = await runInShell(
    `${node} ${goldsheet} eval suite.yaml --baseline baseline.json`,
    join(repository.path, 'evals/support'),
  );
  const vitest = await runInShell(`${node} node_modules/vitest/vitest.mjs run`, repository.path);
  return { command, vitest };
}
