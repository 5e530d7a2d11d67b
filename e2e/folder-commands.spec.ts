import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect } from '@playwright/test';
import { goldsheet } from '../src/cli/testing/command';
import { promote, runEval } from './testing/evals';
import { acceptBaseline, capitals, expectInSync, gateStatus, jsonl, test } from './testing/folder';
import { outputDialog, runOutput } from './testing/prompt';
import { cell, expectColumn, notices } from './testing/sheet';

const files = {
  'suite.yaml': capitals['suite.yaml'].replace('column: answer', 'command: [node, app.mjs]'),
  'cases.jsonl': jsonl([
    { id: 'pe', country: 'Perú', expected: 'Lima', tags: ['sur'], rank: 1.5 },
    { id: 'xx', country: 'Atlantis', expected: '?', tags: [], rank: 2 },
  ]),
  'app.mjs': `import { appendFileSync, existsSync, readFileSync } from 'node:fs';
    const input = readFileSync(0, 'utf8');
    appendFileSync('inputs.log', input);
    if (existsSync('slow')) {
      appendFileSync('slow', process.pid + '\\n');
      setTimeout(() => {}, 60_000);
    } else if (JSON.parse(input).country === 'Perú') console.log('Lima');
    else { console.error('No such country'); process.exitCode = 3; }`,
};

const linesOf = (text: string) => text.split('\n').filter(Boolean).sort();

test('Output runs the suite’s command as eval does, and so does an eval', async ({
  page,
  makeFolder,
}) => {
  const folder = makeFolder(files);
  await folder.open(page);
  // The link's code must have come before its server is stopped.
  await expectInSync(page);
  await page.getByRole('button', { name: 'Evaluate', exact: true }).click();
  await notices(page).getByRole('button', { name: 'Make outputs' }).click();
  await expect(outputDialog(page).getByRole('group', { name: 'Command' })).toContainText(
    'node app.mjs',
  );
  await expect(outputDialog(page)).toContainText('with --allow-commands');
  await expect(outputDialog(page).getByRole('button', { name: 'Run' })).toBeDisabled();

  await folder.stop();
  await folder.serve('.', ['--allow-commands']);
  await expect(outputDialog(page)).toContainText('2 runs of the command');
  await outputDialog(page).getByRole('button', { name: 'Run' }).click();
  await expectColumn(page, 'output', [/Lima/, /exited with code 3: No such country/]);
  await expect(notices(page)).toContainText('1 case failed');
  const fromSheet = linesOf(folder.read('inputs.log'));
  folder.write('inputs.log', '');
  goldsheet(['eval', 'suite.yaml'], folder.path);
  expect(linesOf(folder.read('inputs.log'))).toEqual(fromSheet);
  await expectInSync(page);
  expect(folder.read('cases.jsonl')).toBe(files['cases.jsonl']);

  folder.replace('suite.yaml', 'app.mjs', 'app.mjs, --fast');
  await expect(cell(page, 1, 'output').getByRole('img', { name: /out of date/i })).toBeVisible();
  await promote(page, 'Application');
  await runEval(page);
  await expectColumn(page, 'output', [/Lima/, /No such country/]);
});

test('the folder is followed while commands run, and Undo ends them', async ({
  page,
  makeFolder,
}) => {
  const many = Array.from({ length: 9 }, (_, n) => ({ id: `c${n}`, expected: `e${n}` }));
  const folder = makeFolder({ ...files, 'cases.jsonl': jsonl(many), slow: '' });
  await folder.serve('.', ['--allow-commands']);
  await folder.open(page);
  await expectInSync(page);
  await runOutput(page);
  await expect.poll(() => linesOf(folder.read('slow'))).toHaveLength(4);
  folder.replace('cases.jsonl', '"e0"', '"edited"');
  await expect(cell(page, 1, 'expected')).toHaveText('edited');
  await page.keyboard.press('ControlOrMeta+z');
  for (const pid of linesOf(folder.read('slow')))
    await expect(() => expect(() => process.kill(Number(pid), 0)).toThrow()).toPass();
  expect(linesOf(folder.read('slow'))).toHaveLength(4);
});

test('the gate does not pass on outputs from before a checkout or an unfinished run', async ({
  page,
  makeFolder,
}) => {
  const folder = makeFolder({ ...files, 'cases.jsonl': files['cases.jsonl'].split('\n')[0]! });
  folder.commit();
  folder.git('switch', '--create', 'worse');
  folder.replace('app.mjs', 'Lima', 'Quito');
  folder.commit();
  folder.git('switch', 'main');
  await folder.serve('.', ['--allow-commands']);
  await folder.open(page);
  await runOutput(page);
  await expect(gateStatus(page)).toHaveText('Gate passes');
  await acceptBaseline(page);

  folder.git('switch', 'worse');
  await expect(page.getByRole('banner')).toContainText('worse');
  await expect(gateStatus(page)).toHaveText('Gate unknown');
  folder.git('switch', 'main');
  await expect(page.getByRole('banner')).toContainText('main');
  await runOutput(page);
  await expect(gateStatus(page)).toHaveText('Gate passes');

  folder.write('slow', '');
  await runOutput(page);
  await page.getByRole('button', { name: /^(Cancel|Stop)/ }).click();
  await expect(gateStatus(page)).toHaveText('Gate unknown');
});

test('a page of another origin can neither read the folder nor run a command', async ({
  page,
  makeFolder,
}) => {
  const folder = makeFolder(files);
  await folder.serve('.', ['--allow-commands']);
  const other = createServer((_, response) => response.end('Another site'));
  await once(other.listen(0, '127.0.0.1'), 'listening');
  const body = JSON.stringify([`${folder.path}/suite.yaml`, ['node', 'app.mjs'], '{}']);
  const ask = () =>
    page.evaluate(
      async ([url, body]) => {
        const request = { method: 'POST', body, headers: { 'x-goldsheet-folder': '1' } };
        await fetch(url, { ...request, mode: 'no-cors' });
        return fetch(url, request).then((reply) => reply.text(), String);
      },
      [`${folder.home}folder/runCommand`, body],
    );
  await page.goto(`http://127.0.0.1:${(other.address() as AddressInfo).port}/`);
  const reply = await ask().finally(() => other.close().closeAllConnections());
  expect(reply).toContain('Failed to fetch');
  expect(() => folder.read('inputs.log')).toThrow('ENOENT');
  await page.goto(folder.home);
  expect(await ask()).toContain('No such country');
});
