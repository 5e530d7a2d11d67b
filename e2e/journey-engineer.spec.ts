import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { follow, promote, runEval, runStatus } from './testing/evals';
import { downloadRepository, openForCi, runInShell } from './testing/for-ci';
import { chooseFakeModel, expect, test } from './testing/models';
import { promptPanel, runOutput, writePrompt } from './testing/prompt';
import {
  expectCases,
  expectColumn,
  grid,
  importText,
  nameNewDataset,
  notices,
} from './testing/sheet';

const tickets = [
  ['I was charged twice.', 'billing'],
  ['My parcel is late.', 'shipping'],
  ['I cannot log in.', 'account'],
  ['¿Dónde está mi factura?', 'billing'],
  ['¿Cuándo llega mi paquete?', 'shipping'],
  ['Do you sell gift cards?', 'sales'],
];
const firstPrompt = 'Name the queue for this ticket.';
const addition = ' Answer in English.';

/** Knows no sales queue, and answers Spanish in Spanish unless it is told otherwise. */
function route({ system, prompt }) {
  const queue = tickets.find(([ticket]) => ticket === prompt)[1].replace('sales', 'other');
  if (system.includes('English')) return { text: queue, inputTokens: 15 };
  return { text: prompt.startsWith('¿') ? `cola de ${queue}` : queue, inputTokens: 10 };
}

test('an engineer improves a prompt, and CI keeps the gain', async ({ page, server }) => {
  test.slow();
  server.onChat = route;
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const systemPrompt = promptPanel(page).getByRole('textbox', { name: 'System prompt' });
  const criterion = grid(page).getByRole('columnheader', { name: 'Routing' });

  await test.step('write a prompt and a criterion', async () => {
    await importText(page, ['ticket,queue', ...tickets].join('\n'), 'tickets.csv', 'Tickets');
    await writePrompt(page, server, { system: firstPrompt, message: '{{ ticket }}' });
    await runOutput(page);
    await expect(notices(page)).toContainText('Made 6 outputs');
    await expectColumn(page, 'output', ['billing', 'shipping', 'account', /cola/, /cola/, 'other']);
    await press('Add criterion');
    await page.getByRole('dialog').getByLabel('Name', { exact: true }).fill('Routing');
    await page.getByRole('dialog').getByLabel('Expected', { exact: true }).selectOption('queue');
    await press('Save');
    await press('Evaluate');
    await expect(criterion).toContainText('3 of 6');
  });

  await test.step('promote, change the prompt and compare', async () => {
    await promote(page, 'Router');
    await runEval(page);
    await expect(runStatus(page)).toContainText('3 of 6');
    await follow(page, 'Router');
    await press('Edit');
    await systemPrompt.fill(firstPrompt + addition);
    await page.getByRole('textbox', { name: 'Hypothesis' }).fill('It copies the ticket’s language');
    await press('Save version');
    await expect(page.getByRole('group', { name: 'Changes in version 2' })).toBeVisible();
    await runEval(page);
    await expect(runStatus(page)).toContainText('5 of 6');
    await press('Compare with run 1');
    const rates = page.getByRole('table', { name: 'Pass rates' });
    await expect(rates.getByRole('button', { name: '2 fixed' })).toBeVisible();
    const usage = page.getByRole('table', { name: 'Latency, tokens and cost' });
    const figures = (name) => usage.getByRole('row', { name }).getByRole('cell');
    await expect(figures('Outputs measured')).toHaveText(['6', '6', '0%']);
    await expect(figures('Median latency')).toHaveText([/\d.*s/, /\d.*s/, /%|—/]);
    await expect(figures('Tokens in')).toHaveText(['60', '90', '+50%']);
    await expect(figures('Tokens out')).toHaveText(['30', '30', '0%']);
    await page.goBack();
    await expect(runStatus(page)).toContainText('5 of 6');
  });

  const dialog = await openForCi(page);
  await expect(dialog.getByLabel('Baseline', { exact: true })).toHaveValue('sheet');
  await expect(dialog).toContainText(`The suite calls ${server.origin}, on this computer.`);
  const { zip, root } = await downloadRepository(page);

  await test.step('a regression turns the workflow’s command red, and its fix green', async () => {
    const { log: workflow } = await runInShell('cat .github/workflows/*.yml', root);
    const { defaults, steps } = parse(workflow).jobs.gate;
    const folder = join(root, defaults.run['working-directory']);
    const gate = () => runInShell(steps.find(({ run }) => run).run, folder);
    const suitePath = join(folder, 'suite.yaml');
    const suite = readFileSync(suitePath, 'utf8');
    expect(await gate()).toMatchObject({ status: 0 });
    writeFileSync(suitePath, suite.replace(addition, ''));
    const red = await gate();
    expect(red).toMatchObject({ status: 1, log: expect.stringContaining('2 cases broke') });
    expect(readFileSync(join(folder, 'results/summary.md'), 'utf8')).toContain('cola de billing');
    writeFileSync(suitePath, suite.replace(addition, ' Always use English.'));
    expect(await gate()).toMatchObject({ status: 0 });
    expect(server.chats.at(-1).system).toContain('Always use English.');
  });

  await test.step('the zip opens as a dataset that works', async () => {
    await nameNewDataset(page, 'From CI');
    const file = { name: 'tickets.zip', mimeType: 'application/zip', buffer: zip };
    await page.locator('input[type=file]').setInputFiles(file);
    await expectCases(page, 6);
    await press('Prompt');
    await expect(systemPrompt).toHaveValue(firstPrompt + addition);
    await expect(promptPanel(page).getByRole('alert')).toContainText('not connected yet');
    await chooseFakeModel(page, promptPanel(page), server);
    await runOutput(page);
    await expect(notices(page)).toContainText('Made 6 outputs');
    await press('Evaluate');
    await expect(criterion).toContainText('5 of 6');
  });
});
