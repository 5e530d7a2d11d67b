import { expect } from '@playwright/test';
import { goldsheet } from '../src/cli/testing/command';
import { blocksOf, commandsOf, readPage } from '../src/cli/testing/manual';
import { lacks } from '../src/node/testing/programs';
import { acceptBaseline, expectInSync, gateStatus, test } from './testing/folder';
import { runOutput } from './testing/prompt';
import { cell, expectCases, fillOutputs, grid, paste } from './testing/sheet';

const tutorial = 'docs/tutorial.md';

/** A name or a value that the page itself must give. */
function told(words: string) {
  expect(readPage(tutorial).split(/\*\*|`/)).toContain(words);
  return words;
}

test('the tutorial leads from a paste to a red check, and back to green', async ({
  page,
  makeFolder,
}) => {
  test.skip(lacks('git'), 'It needs git.');
  const folder = makeFolder({});
  const blocks = blocksOf(tutorial);
  const next = () => blocks.shift()!.text;
  const press = (name) => page.getByRole('button', { name: told(name), exact: true }).click();
  const field = (label) => page.getByRole('dialog').getByLabel(told(label), { exact: true });
  const header = grid(page).getByRole('columnheader', { name: 'Queue' });
  async function runBlock() {
    let log = '';
    for (const { command, status } of commandsOf(next())) {
      const [program, ...args] = command.match(/"[^"]*"|\S+/g)!;
      if (program === 'git') log += folder.git(...args);
      else if (args[0] === 'serve') await folder.serve(args[1], args.slice(2));
      else {
        const ran = goldsheet(args, folder.path);
        log += ran.stdout + ran.stderr;
        expect(ran.status, log).toBe(status);
      }
    }
    return log;
  }
  function patch(file: string) {
    const lines = next().split('\n');
    const side = (sign) => lines.flatMap((line) => (line[0] === sign ? line.slice(1) : []));
    folder.replace(told(file), side('-').join('\n'), side('+').join('\n'));
  }
  async function regrade(sixth: string) {
    await runOutput(page);
    await expect(page.getByRole('progressbar')).toHaveCount(0);
    await expect(cell(page, 2, 'output')).toHaveText(sixth);
    await press('Evaluate');
  }

  await runBlock();
  await page.goto(folder.address);
  await press('New dataset');
  await field('Name').fill(told('Tickets'));
  await press('Start from scratch');
  await expect(grid(page)).toBeVisible();
  await paste(page, next());
  await press('Use first row as headers');
  await expectCases(page, 6);
  await fillOutputs(page, told('answer'));
  await press('Add criterion');
  await field('Name').fill(told('Queue'));
  await field('Type').selectOption({ label: told('Equals') });
  await field('Expected').selectOption(told('expected'));
  await press('Save');
  await press('Evaluate');
  await expect(header).toContainText('5 of 6');

  await press('Export');
  await page.getByRole('menuitem', { name: told('Save to folder…') }).click();
  await field('Folder').fill(told('evals/tickets'));
  await press('Save and link');
  await expectInSync(page);
  folder.write(told('route.mjs'), next());
  patch('evals/tickets/suite.yaml');
  await expect(grid(page).getByRole('columnheader', { name: /^output/ })).toContainText('recorded');
  await regrade('billing');
  await expect(gateStatus(page)).toHaveText(told('Gate fails'));
  await acceptBaseline(page);
  await expect(gateStatus(page)).toHaveText(told('Gate passes'));
  await runBlock();

  patch('route.mjs');
  expect(await runBlock()).toContain('¿Dónde está mi factura?');
  await regrade('other');
  await expect(gateStatus(page)).toHaveText('Gate fails');
  await expect(header).toContainText('5 of 6');

  patch('route.mjs');
  await regrade('billing');
  await expect(header).toContainText('6 of 6');
  await acceptBaseline(page);
  await cell(page, 5, 'ticket').click();
  await page.keyboard.type(`Are you open on ${told('Saturdays')}?\n`);
  await expect.poll(() => folder.read('evals/tickets/cases.jsonl')).toContain('Saturdays');
  expect((await runBlock()).match(/^[-+]\{.*(?:Sun|Satur)days|^[-+]\{/gm)).toEqual([
    expect.stringMatching(/^-.*Sundays/),
    expect.stringMatching(/^\+.*Saturdays/),
  ]);
  expect(blocks).toEqual([]);
});
