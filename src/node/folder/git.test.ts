import { mkdirSync, rmSync } from 'node:fs';
import { expect, onTestFinished, test as base, vi } from 'vitest';
import { FolderChanged } from '#core/folder/protocol';
import { lacks } from '../testing/programs';
import { headOf } from './git-head';
import { served, usualFiles, whole } from './testing/served';

const test = base.skipIf(lacks('git'));

function inGit(files = usualFiles) {
  const folder = served(files);
  folder.git('init', '-qb', 'main');
  return { ...folder, first: folder.commit() };
}

test('knows the branch and the commit in every layout, without git', () => {
  const { git, commit, root, at } = served();
  onTestFinished(() => void vi.unstubAllEnvs());
  function expectHead(folder, branch, hash) {
    vi.stubEnv('PATH', '');
    expect(headOf(folder)).toMatchObject({ branch, commit: hash, busy: undefined });
    vi.unstubAllEnvs();
  }
  expect(headOf(root)).toEqual({});
  git('init', '-qb', 'función/a');
  expectHead(root, 'función/a', undefined);
  const hash = commit();
  expectHead(at('checks'), 'función/a', hash);
  git('worktree', 'add', '-qb', 'beside', '../tree');
  git('pack-refs', '--all');
  expectHead(root, 'función/a', hash);
  expectHead(at('../tree/checks'), 'beside', hash);
  git('clone', '-q', '--separate-git-dir=../module', '--branch=beside', '.', 'inner');
  expectHead(at('inner'), 'beside', hash);
  git('checkout', '-q', '--detach');
  expectHead(root, hash, hash);
});

test('a checkout is seen whole, and a write for the branch that was left is refused', async () => {
  const { git, commit, put, state, server, key } = inGit();
  const onMain = await state();
  git('checkout', '-qb', 'other');
  const write = server.write(key, onMain, whole({ 'cases.jsonl': '' }));
  await expect(write).rejects.toThrow(FolderChanged);
  put('cases.jsonl', 'other\n');
  commit();
  await state();
  // The two steps of a checkout, with a pause between.
  git('read-tree', '-mu', 'main');
  setTimeout(git, 120, 'symbolic-ref', 'HEAD', 'refs/heads/main');
  expect(await state()).toEqual({ ...onMain, checkout: expect.any(String) });
});

test('a merge or a checkout may have changed the application, and a commit has not', () => {
  const { git, commit, put, root } = inGit();
  const seen = [headOf(root).checkout];
  function changes(work) {
    work();
    const { checkout } = headOf(root);
    return !seen.includes(checkout) && seen.push(checkout) > 0;
  }
  put('app.mjs', '');
  expect(changes(() => git('checkout', '-qb', 'other'))).toBe(false);
  expect(changes(commit)).toBe(false);
  expect(changes(() => git('checkout', '-q', 'main'))).toBe(true);
  expect(changes(() => git('merge', '-q', 'other'))).toBe(true);
});

test('a lock is waited for, and work that goes on is a problem', async () => {
  const { put, state, at, git, root } = inGit();
  put('.git/index.lock', '');
  setTimeout(rmSync, 100, at('.git/index.lock'));
  expect((await state()).problem).toBeUndefined();
  put('.git/HEAD.lock', '');
  expect((await state()).problem).toContain(`delete ${at('.git/HEAD.lock')}`);
  rmSync(at('.git/HEAD.lock'));
  git('bisect', 'start');
  expect(headOf(root).busy).toContain('A bisect');
  mkdirSync(at('.git/rebase-merge'));
  expect(headOf(root).busy).toContain('A rebase');
});

test('reads a committed file as a checkout would write it', async () => {
  const { server, key, put, first } = inGit({
    ...usualFiles,
    '.gitattributes': '*.jsonl eol=crlf',
  });
  put('cases.jsonl', 'edited');
  const read = (path, commit = first) => server.readCommitted(key, path, commit);
  expect(String(await read('cases.jsonl'))).toBe('{"id":"a","answer":"sí"}\r\n');
  expect(await read('baseline.json')).toBeUndefined();
  await expect(read('cases.jsonl', '--all')).rejects.toThrow('full hash');
  await expect(read('cases.jsonl', 'a'.repeat(40))).rejects.toThrow('git ls-tree failed');
});
