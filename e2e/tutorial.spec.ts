import { expect, test } from '@playwright/test';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { blocksOf, commandsOf, readPage } from '../src/cli/testing/manual';
import { downloadRepository, openForCi, runInShell } from './testing/for-ci';
import { expectCases, fillOutputs, grid, paste, startFromScratch } from './testing/sheet';

const tutorial = 'docs/tutorial.md';

/** A name or a value that the page itself must give. */
function told(words: string) {
  expect(readPage(tutorial).split(/\*\*|`/)).toContain(words);
  return words;
}

test('the tutorial leads from a paste to a red check, and back to green', async ({ page }) => {
  const [cases, ...steps] = blocksOf(tutorial);
  const press = (name) => page.getByRole('button', { name: told(name), exact: true }).click();
  const field = (label) => page.getByRole('dialog').getByLabel(told(label), { exact: true });

  await startFromScratch(page, told('Tickets'));
  await paste(page, cases.text);
  await press('Use first row as headers');
  await expectCases(page, 6);
  await fillOutputs(page, told('answer'));
  await press('Add criterion');
  await field('Name').fill(told('Queue'));
  await field('Type').selectOption({ label: told('Equals') });
  await field('Expected').selectOption(told('expected'));
  await press('Save');
  await press('Evaluate');
  await expect(grid(page).getByRole('columnheader', { name: 'Queue' })).toContainText('5 of 6');

  await openForCi(page);
  await field('Outputs in CI come from').selectOption({ label: told('A command') });
  await field('Command').fill(told('node ../../route.mjs'));
  const { root } = await downloadRepository(page);

  const router = join(root, told('route.mjs'));
  const runs = [];
  let folder = root;
  for (const { language, text } of steps) {
    if (language === 'js') writeFileSync(router, text);
    else if (language === 'diff') {
      const [before, after] = text.split('\n').map((line) => line.slice(1));
      expect(readFileSync(router, 'utf8')).toContain(before);
      writeFileSync(router, readFileSync(router, 'utf8').replace(before, after));
    } else {
      for (const { command, status } of commandsOf(text)) {
        if (command.startsWith('cd ')) folder = join(folder, command.slice(3));
        else {
          const run = await runInShell(command, folder);
          expect(run.status, run.log).toBe(status);
          runs.push(run);
        }
      }
    }
  }
  expect(runs.map(({ status }) => status)).toEqual([0, 1, 0, 0]);
  expect(runs[1].log).toContain('¿Dónde está mi factura?');
});
