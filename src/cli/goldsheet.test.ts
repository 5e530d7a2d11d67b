import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { commandPath, goldsheet } from './testing/command';

function start(...args) {
  const child = spawn(process.execPath, [commandPath, ...args]);
  onTestFinished(() => void child.kill());
  return child;
}

test('serves the app by default, and refuses a busy port', async () => {
  const [line] = await once(start('--port', '0', '--no-open').stdout, 'data');
  const [address, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(String(line));
  expect(await (await fetch(address)).text()).toContain('Goldsheet');
  expect((await fetch(`${address}..%2Fcli%2Fgoldsheet.js`)).status).toBe(404);
  for (const range of ['bytes=5-1', 'bytes=x-y', 'bytes=-9-9']) {
    expect((await fetch(address, { headers: { range } })).status).toBe(200);
  }
  expect((await fetch(`${address}%00`)).ok).toBe(false);
  expect((await fetch(address)).status).toBe(200);

  const second = goldsheet(['serve', '--port', port, '--no-open']);
  expect([second.status, second.stderr]).toEqual([
    2,
    expect.stringContaining(`Port ${port} is in use`),
  ]);
});

test.each([['serve', 'data/support-triage'], ['data/support-triage/suite.yaml']])(
  '%s prints the address of the only suite',
  async (...words) => {
    const [line] = await once(start(...words, '--port', '0', '--no-open').stdout, 'data');
    expect(String(line)).toMatch(/:\d+\/#\/folder\/suite\.yaml\n$/);
  },
);

test.each([
  [['serve', 'absent'], 2, 'Cannot serve absent: there is no such folder or file'],
  [['package.json'], 2, 'package.json is not a suite'],
  [['--allow-commands'], 2, 'needs a folder'],
  [['--help'], 0, ''],
  [['evl', 'suite.yaml'], 2, "unknown command 'evl'"],
  [['eval'], 2, 'missing required argument'],
  [['eval', 'absent.yaml'], 2, 'Cannot read absent.yaml: no such file'],
  [['--port', '70000'], 2, 'up to 65535'],
])('%j exits with %i', (args, status, message) => {
  expect(goldsheet(args)).toMatchObject({ status, stderr: expect.stringContaining(message) });
});

test('a reader that leaves early changes neither the exit code nor the log', async () => {
  const child = start('eval', 'data/support-triage/suite.yaml', '--min-pass-rate', '1');
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
  expect([status, stderr.join('')]).toEqual([1, '']);
});
