import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { FolderOffline } from '#core/folder/protocol';
import { newFiles, served, suiteText, usualFiles, whole } from './testing/served';

const withCommand = (command) => suiteText.replace('{ column: answer }', `{ command: ${command} }`);

test('only the suite’s own files are read or written', async () => {
  const others = { '.env': 'KEY=1', 'settings.yaml': 'version: 1', '../out.jsonl': 'out' };
  const { server, key, state, write, at, text, root } = served({ ...usualFiles, ...others });
  const { versions } = await state();
  const existing = ['.env', '../out.jsonl', at('.env'), 'answers/../.env', './cases.jsonl'];
  for (const path of [...existing, 'new.jsonl', 'answers/a.py', 'answers/in/a.jsonl', 'a\0']) {
    await expect(server.read(key, path, versions['cases.jsonl'])).rejects.toThrow('not one of');
    await expect(server.readCommitted(key, path, 'a'.repeat(40))).rejects.toThrow('not one of');
    await expect(write({ [path]: '' })).rejects.toThrow(
      /not one of|outside|cannot make|Cannot find/,
    );
  }
  expect(Object.keys(others).map(text)).toEqual(Object.values(others));
  expect(readdirSync(root)).toHaveLength(5);
  expect((await server.state(at('settings.yaml'))).versions).toEqual({});
  for (const other of [at('.env'), 'suite.yaml', `${root}/a/../suite.yaml`, at('.git/suite.yaml')])
    await expect(server.state(other)).rejects.toThrow(FolderOffline);
});

test('what a suite names is not served from outside, from .git, or if it is no file', async () => {
  const { state, put, at, parent, write } = served({ ...usualFiles, '../out/a.jsonl': 'out' });
  symlinkSync('../out', at('door'));
  symlinkSync('../out/absent.jsonl', at('dangling.jsonl'));
  put('.git/a.jsonl', '');
  symlinkSync('.git', at('hidden'));
  const outside = `Serve the parent that holds both: goldsheet serve ${parent}`;
  for (const [cases, problem] of [
    ['../out/a.jsonl', outside],
    ['door/a.jsonl', outside],
    ['dangling.jsonl', outside],
    ['.git/a.jsonl', 'is in .git'],
    ['hidden/a.jsonl', 'is in .git'],
    ['checks', 'not a regular file'],
  ]) {
    put('suite.yaml', suiteText.replace('./cases.jsonl', cases));
    const now = await state();
    expect(now.problem).toContain(problem);
    expect(now.versions).not.toHaveProperty([cases]);
    await expect(write({ [cases]: '' })).rejects.toThrow(problem);
  }
});

test('a link in place of the answers or the baseline does not lead out', async () => {
  const { at, write, state } = served();
  mkdirSync(at('../out'));
  symlinkSync('../out/baseline.json', at('baseline.json'));
  await expect(write({ 'baseline.json': '{}' })).rejects.toThrow('outside');
  symlinkSync('../out', at('answers'));
  expect((await state()).problem).toContain('outside');
  await expect(write({ 'answers/a.jsonl': '' })).rejects.toThrow('outside');
  expect(readdirSync(at('../out'))).toEqual([]);
});

test('one file is not written under two names at once', async () => {
  const { at, write } = served();
  symlinkSync('cases.jsonl', at('baseline.json'));
  await expect(write({ 'cases.jsonl': 'a', 'baseline.json': 'b' })).rejects.toThrow('twice');
});

test('a write cannot bring another file within reach', async () => {
  const { write, server, text, at } = served({
    ...usualFiles,
    '.env': '',
    'old/baseline.json': '',
  });
  const second = '{"version":1,"cases":".env"}';
  for (const [files, reason] of [
    [{ 'suite.yaml': suiteText.replace('checks/short.txt', '.env') }, 'name .env'],
    [{ 'suite.yaml': suiteText.replace('./cases.jsonl', 'later.jsonl') }, 'name later.jsonl'],
    [{ 'suite.yaml': suiteText.replace('checks/short.txt', 'a.py'), 'a.py': '' }, 'cannot make'],
    [{ 'suite.yaml': `${suiteText}gate: [` }, 'does not parse'],
    [{ 'baseline.json': second }, 'a suite of its own'],
  ])
    await expect(write(files)).rejects.toThrow(reason);
  const naming = (text) => ({ ...newFiles, 'suite.yaml': text });
  for (const [folder, files, reason] of [
    ['new', naming('version: 1\ncases: ../.env'), 'name ../.env'],
    ['new', { ...newFiles, 'conftest.py': '' }, 'cannot make'],
    ['new', usualFiles, 'cannot make the file checks/short.txt'],
    ['new', { 'package.json': '{"version":1,"cases":"a.jsonl"}', 'a.jsonl': '' }, 'no suite'],
    ['new', naming(`${newFiles['suite.yaml']}output: { command: [node] }`), 'cannot add'],
    ['old', newFiles, 'baseline.json exists already'],
    ['../new', newFiles, 'outside'],
    ['.git/hooks', newFiles, 'in .git'],
  ])
    await expect(server.create(folder, whole(files))).rejects.toThrow(reason);
  expect([text('suite.yaml'), existsSync(at('new'))]).toEqual([suiteText, false]);
});

describe('commands', () => {
  const suite = withCommand('&app [node, app.mjs, 007, --rules=checks/short.txt]');
  const command = ['node', 'app.mjs', '007', '--rules=checks/short.txt'];
  const app = `import { readFileSync, writeFileSync } from 'node:fs';
    const input = readFileSync(0, 'utf8');
    if (input !== 'wait') console.log(process.argv[2], input);
    else { writeFileSync('pid', String(process.pid)); setTimeout(() => {}, 60_000); }`;
  const files = { ...usualFiles, 'suite.yaml': suite, 'app.mjs': app };
  const { signal } = new AbortController();

  test('none is added, changed or removed, and no file that one names is written', async () => {
    const { write, text } = served(files);
    for (const changed of [
      suiteText,
      suite.replace('007', '7'),
      `${suite}variants: { b: { command: [node, b.mjs] } }`,
      `${suite}x: &x { command: [node, b.mjs] }\nvariants: { b: { <<: *x } }`,
      `${suite}x: &x { b: { command: [node, b.mjs] } }\nvariants: *x`,
      `${suite}<<: { variants: !!omap [b: { command: [node, b.mjs] }] }`,
    ])
      await expect(write({ 'suite.yaml': changed })).rejects.toThrow(
        'cannot add, change or remove',
      );
    await expect(write({ 'checks/short.txt': '' })).rejects.toThrow('A command names');
    await write({ 'suite.yaml': `${suite}name: Renamed\n` });
    expect(text('suite.yaml')).toContain('Renamed');
  });

  test('nor a file that another suite’s command names', async () => {
    const other = withCommand('[sh, -c, "cat ../cases.jsonl | wc"]');
    const { write } = served({ ...usualFiles, 'other/suite.yaml': other });
    await expect(write({ 'cases.jsonl': '' })).rejects.toThrow('A command names');
  });

  test('one runs only if it is allowed, and the suite has it now', async () => {
    const locked = served(files);
    const refused = locked.server.runCommand(locked.key, command, '', signal);
    await expect(refused).rejects.toThrow('--allow-commands');
    const { server, key, put, at } = served(files, true);
    const run = (words = command) => server.runCommand(key, words, '¿ñ?', signal);
    expect(await run()).toEqual({ text: '007 ¿ñ?', latencyMs: expect.any(Number) });
    await expect(run(['node', 'app.mjs'])).rejects.toThrow('does not have this command');
    put('suite.yaml', `${suite}timeoutSeconds: 0.001`);
    expect((await run()).error).toContain('did not finish in 0.001 s');
    rmSync(at('suite.yaml'));
    await expect(run()).rejects.toThrow('is missing');
  });

  test('a cancel ends it', async () => {
    const { server, key, text } = served(files, true);
    const cancel = new AbortController();
    const running = server.runCommand(key, command, 'wait', cancel.signal);
    const pid = await vi.waitFor(() => Number(/\d+/.exec(text('pid'))[0]), 30_000);
    cancel.abort();
    await expect(running).rejects.toThrow('aborted');
    await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), 30_000);
  });
});
