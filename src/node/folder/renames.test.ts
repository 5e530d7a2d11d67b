import { linkSync, readdirSync, renameSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { FolderChanged } from '#core/folder/protocol';
import { served, suiteText, usualFiles } from './testing/served';

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, renameSync: vi.fn(fs.renameSync), linkSync: vi.fn(fs.linkSync) };
});
const fs = await vi.importActual<typeof import('node:fs')>('node:fs');
afterEach(() => void vi.resetAllMocks());

const mine = { 'cases.jsonl': 'mine\n', 'baseline.json': '{}', 'suite.yaml': `${suiteText}#\n` };
const theirs = `${suiteText}# theirs\n`;

function beforeRenaming(name: string, act: () => void) {
  vi.mocked(renameSync).mockImplementation((from, to) => {
    if (String(to).endsWith(name)) {
      vi.mocked(renameSync).mockImplementation(fs.renameSync);
      act();
    }
    fs.renameSync(from, to);
  });
}

function expectFiles({ root, text }, changed = {}) {
  expect(readdirSync(root).sort()).toEqual(['cases.jsonl', 'checks', 'suite.yaml']);
  for (const [path, held] of Object.entries({ ...usualFiles, ...changed }))
    expect(text(path)).toBe(held);
}

test.each(['cases.jsonl', 'suite.yaml'])(
  'a save of the suite just before %s is renamed stays, and nothing is written',
  async (name) => {
    const folder = served();
    beforeRenaming(name, () => folder.put('suite.yaml', theirs));
    await expect(folder.write(mine)).rejects.toThrow(FolderChanged);
    expectFiles(folder, { 'suite.yaml': theirs });
  },
);

test('a rename that fails takes back the earlier ones, but not a save since', async () => {
  const folder = served();
  beforeRenaming('suite.yaml', () => {
    folder.put('checks/short.txt', 'theirs');
    throw new Error('it is locked');
  });
  const writing = folder.write({ 'checks/short.txt': 'mine', ...mine });
  await expect(writing).rejects.toThrow('suite.yaml: it is locked');
  expectFiles(folder, { 'checks/short.txt': 'theirs' });
});

test('a disk with no hard links is written, and a save between two renames stays', async () => {
  const folder = served();
  vi.mocked(linkSync).mockImplementation(() => {
    throw new Error('not supported');
  });
  await folder.write(mine);
  beforeRenaming('cases.jsonl', () => folder.put('suite.yaml', theirs));
  // Some of it was written, so the link must not be told that nothing was.
  await expect(folder.write(mine)).rejects.not.toBeInstanceOf(FolderChanged);
  expect([folder.text('cases.jsonl'), folder.text('suite.yaml')]).toEqual(['mine\n', theirs]);
});
