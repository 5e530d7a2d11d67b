import {
  chmodSync,
  lstatSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
} from 'node:fs';
import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { FolderChanged, FolderOffline } from '#core/folder/protocol';
import { limits } from '#core/model/limits';
import { readBytes } from '../files';
import { lacks } from '../testing/programs';
import { edited, joined } from './contents';
import { openServedFolder } from './served-folder';
import { newFiles, served, suiteText, usualFiles, whole } from './testing/served';

vi.mock('../files', { spy: true });

const decoded = (bytes) => Buffer.from(bytes).toString();

describe('finding suites', () => {
  test.skipIf(lacks('git'))(
    'goes by shape or by name, skips what git ignores, and is fresh each time',
    async () => {
      const { server, git, put } = served({
        'evals/support/suite.yaml': '<<<<<<< ours\n',
        'evals/tone.yml': `name: Tono\n${suiteText}`,
        'evals/flow.json': '{"version":1,"cases":"a.csv"}',
        'evals/baseline.json': '{"version":1,"summary":{"cases":3},"cases":[]}',
        'evals/loop/suite.yaml': 'output: { command: &a [*a] }',
        'package.json': '{"version":"1.0.0"}',
        'node_modules/a/suite.yaml': suiteText,
        'build/suite.yaml': suiteText,
        '.gitignore': 'build\n',
      });
      git('init', '-q');
      expect((await server.list()).suites).toMatchObject([
        { path: 'evals/flow.json', name: 'flow' },
        { path: 'evals/loop/suite.yaml', name: 'loop' },
        { path: 'evals/support/suite.yaml', name: 'support' },
        { path: 'evals/tone.yml', name: 'Tono' },
      ]);
      put('new/suite.yaml', suiteText);
      expect((await server.list()).suites).toHaveLength(5);
    },
  );

  test('a suite file is served alone', async () => {
    const { key, at } = served({ ...usualFiles, 'other.yaml': suiteText });
    const server = openServedFolder(key, { allowsCommands: false });
    expect((await server.list()).suites).toMatchObject([{ key }]);
    await expect(server.state(at('other.yaml'))).rejects.toThrow(FolderOffline);
    await expect(server.create('new', whole(usualFiles))).rejects.toThrow('serve its folder');
  });
});

describe('state', () => {
  test('has the suite’s own files, also while the suite is broken', async () => {
    const others = { 'answers/a.jsonl': '', 'answers/b.txt': '', 'baseline.json': '', '.env': '' };
    const { state, put, key, server } = served({ ...usualFiles, ...others });
    const own = [...Object.keys(usualFiles), 'answers/a.jsonl', 'baseline.json'];
    expect(Object.keys((await state()).versions)).toEqual(own);
    put('suite.yaml', `${suiteText}gate: [\n`);
    const { versions, problem } = await state();
    expect([Object.keys(versions), problem]).toEqual([own, undefined]);
    expect(decoded(await server.read(key, 'suite.yaml', versions['suite.yaml']))).toContain('[');
  });

  test('follows the bytes, and not the time', async () => {
    const { state, put, write, server, key } = served();
    const first = await state();
    put('cases.jsonl', usualFiles['cases.jsonl']);
    expect(await state()).toEqual(first);
    const { versions } = await write({ 'cases.jsonl': 'one\n' });
    put('cases.jsonl', 'two\n');
    const read = server.read(key, 'cases.jsonl', versions['cases.jsonl']);
    await expect(read).rejects.toThrow(FolderChanged);
  });

  test('waits for an editor that has emptied the file to fill it', async () => {
    const { state, put } = served();
    const first = await state();
    put('cases.jsonl', '');
    setTimeout(put, 120, 'cases.jsonl', usualFiles['cases.jsonl']);
    expect(await state()).toEqual(first);
  });

  test('a missing suite is a problem, and one elsewhere is offline', async () => {
    const { server, at } = served();
    const missing = { problem: expect.stringContaining('is missing'), versions: {} };
    expect(await server.state(at('gone/suite.yaml'))).toMatchObject(missing);
    await expect(server.state(at('../suite.yaml'))).rejects.toThrow(FolderOffline);
  });

  test('refuses a file over the limit unread, and a baseline only when it is asked for', async () => {
    const { state, at, server, key } = served({ ...usualFiles, 'baseline.json': '' });
    truncateSync(at('baseline.json'), limits.fileBytes + 1);
    const { problem, versions } = await state();
    expect(problem).toBeUndefined();
    const read = server.read(key, 'baseline.json', versions['baseline.json']);
    await expect(read).rejects.toThrow('the limit is 200 MB');
    truncateSync(at('cases.jsonl'), limits.fileBytes + 1);
    expect((await state()).problem).toBe('cases.jsonl is 201 MB, and the limit is 200 MB.');
  });
});

describe('write', () => {
  test('keeps mode and links, gives the next state, and leaves no draft', async () => {
    const { pid } = spawnSync(process.execPath, ['--version']);
    const stale = { [`.cases.jsonl.goldsheet-${pid}-0123abcd.tmp`]: '' };
    const { server, key, state, at, text, root } = served({ ...usualFiles, ...stale });
    renameSync(at('cases.jsonl'), at('real.jsonl'));
    symlinkSync('real.jsonl', at('cases.jsonl'));
    chmodSync(at('real.jsonl'), 0o664);
    const after = await server.write(key, await state(), [
      { path: 'cases.jsonl', change: [{ start: 20, end: 23, text: '否' }] },
      { path: 'answers/rater-1.jsonl', change: [{ start: 0, end: 0, text: '{}\n' }] },
    ]);
    expect(text('real.jsonl')).toBe('{"id":"a","answer":"否"}\n');
    expect(lstatSync(at('cases.jsonl')).isSymbolicLink()).toBe(true);
    expect(statSync(at('real.jsonl')).mode & 0o777).toBe(0o664);
    expect(after).toEqual(await state());
    expect(readdirSync(root).filter((name) => name.endsWith('.tmp'))).toEqual([]);
  });

  test('is refused if any file but an unwritten baseline has changed', async () => {
    const { server, key, state, put, text } = served();
    const first = await state();
    put('baseline.json', '{}');
    const baseline = server.write(key, first, whole({ 'baseline.json': '[]' }));
    await expect(baseline).rejects.toThrow(FolderChanged);
    const second = await server.write(key, first, whole({ 'cases.jsonl': 'mine\n' }));
    put('answers/rater-2.jsonl', '{}\n');
    const late = server.write(key, second, whole({ 'cases.jsonl': 'late\n' }));
    await expect(late).rejects.toThrow(FolderChanged);
    expect([text('cases.jsonl'), text('baseline.json')]).toEqual(['mine\n', '{}']);
  });

  test('is refused if a file changes while the drafts are written', async () => {
    const { server, key, state, put, text, root } = served();
    const drafts = () => readdirSync(root).filter((name) => name.endsWith('.tmp'));
    const writing = server.write(key, await state(), whole({ 'cases.jsonl': 'mine\n' }));
    while (drafts().length === 0) await new Promise(setImmediate);
    put('cases.jsonl', 'theirs\n');
    await expect(writing).rejects.toThrow(FolderChanged);
    expect([text('cases.jsonl'), drafts()]).toEqual(['theirs\n', []]);
  });

  test('of two from one state, only the first is made', async () => {
    const { server, key, state, text } = served();
    const first = await state();
    const both = ['one', 'two'].map((it) => server.write(key, first, whole({ 'cases.jsonl': it })));
    const outcomes = (await Promise.allSettled(both)).map(({ status }) => status);
    expect([outcomes, text('cases.jsonl')]).toEqual([['fulfilled', 'rejected'], 'one']);
  });

  test('a large file is not read back, until someone else touches it', async () => {
    const large = 'x'.repeat(2 ** 21);
    const { server, key, state, put, text } = served({ ...usualFiles, 'cases.jsonl': large });
    const change = [{ start: 5, end: 6, text: 'y' }];
    const first = await state();
    vi.mocked(readBytes).mockClear();
    const after = await server.write(key, first, [{ path: 'cases.jsonl', change }]);
    expect(await state()).toEqual(after);
    expect(after).not.toEqual(first);
    expect(readBytes).not.toHaveBeenCalled();
    put('cases.jsonl', text('cases.jsonl'));
    expect(await state()).toEqual(after);
    expect(readBytes).toHaveBeenCalledOnce();
  });

  test('splices over splices give what they would on the whole bytes', () => {
    const start = Buffer.alloc(2 ** 20 + 500, 'abcdefg');
    const splice = fc.tuple(fc.nat(20), fc.nat(20), fc.constantFrom('', 'é', '字\n'));
    const rounds = fc.array(fc.array(splice, { maxLength: 4 }), { maxLength: 5 });
    const holds = fc.property(rounds, (all) => {
      let contents = { pieces: [start], size: start.length, version: '' };
      let plain = start;
      for (const round of all) {
        let at = 0;
        const change = round.map(([gap, cut, text]) => ({
          start: (at += gap),
          end: (at += cut),
          text,
        }));
        contents = edited(contents, { path: 'a', change });
        for (const { start, end, text } of change.toReversed())
          plain = Buffer.concat([plain.subarray(0, start), Buffer.from(text), plain.subarray(end)]);
      }
      return plain.equals(joined(contents)) && contents.size === plain.length;
    });
    fc.assert(holds, { seed: 16, numRuns: 30 });
    const past = { path: 'a', change: [{ start: 0, end: 1, text: '' }] };
    expect(() => edited(undefined, past)).toThrow('past the end');
  });

  test('can move the cases to a new .jsonl', async () => {
    const { write, state, at } = served();
    const moved = suiteText.replace('./cases', 'more/cases');
    const after = await write({ 'suite.yaml': moved, 'more/cases.jsonl': '{}\n' });
    expect(after.versions).not.toHaveProperty(['cases.jsonl']);
    expect(after).toEqual(await state());
    rmSync(at('more/cases.jsonl'));
    expect((await state()).versions).not.toHaveProperty(['more/cases.jsonl']);
  });
});

test('create makes a suite in an empty folder, and replaces nothing', async () => {
  const { server, at, text } = served({});
  const made = await server.create('evals/soporte', whole(newFiles));
  const path = 'evals/soporte/suite.yaml';
  expect(made).toEqual({ key: at(path), path, name: 'soporte' });
  expect(Object.keys((await server.state(made.key)).versions)).toEqual(Object.keys(newFiles));
  const again = server.create('evals/soporte', whole({ ...newFiles, 'cases.jsonl': '' }));
  await expect(again).rejects.toThrow('exists already');
  expect(text('evals/soporte/cases.jsonl')).toBe(newFiles['cases.jsonl']);
});
