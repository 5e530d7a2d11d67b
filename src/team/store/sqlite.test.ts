import { spawnSync } from 'node:child_process';
import {
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { backUp } from './backup';
import { openDatabase, openStore } from './store';
import { roomy, writer } from './testing/documents';
import { useWritingProcess } from './testing/processes';
import { create, expectCounted, patiently, storedCells, storeSuite } from './testing/store-suite';

const folder = mkdtempSync(join(tmpdir(), 'goldsheet-store-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));
const newFile = () => join(mkdtempSync(join(folder, 'équipe ')), 'team.db');
const writing = useWritingProcess();

async function open(file: string) {
  const store = await openStore({ file }, roomy);
  onTestFinished(() => store.close());
  return store;
}

storeSuite(async () => ({ file: newFile() }), writing);

test('a backup that is taken while another process writes opens as a team', async () => {
  const [file, copy] = [newFile(), newFile()];
  const store = await open(file);
  await create(store);
  const { token } = await store.members.add('d1', { name: 'A', rater: 'a', role: 'owner' });
  const child = writing.start({ file }, 'append');
  await expect.poll(() => child.acknowledged, patiently).toBeGreaterThan(10);
  const before = child.acknowledged;
  await backUp(file, copy);
  expect(readdirSync(dirname(copy))).toEqual(['team.db']);

  const restored = await open(copy);
  expect(await storedCells(restored)).toHaveProperty(`key${before}`);
  expect((await restored.members.withToken('d1', token)).role).toBe('owner');
  await restored.updates.append('d1/setup', writer()('later'));
  await expectCounted(restored);
});

test('a backup needs a team, and overwrites nothing', async () => {
  const [file, copy] = [newFile(), newFile()];
  await expect(backUp(file, copy)).rejects.toThrow('There is no team to back up');
  writeFileSync(file, 'Some notes, which are long enough to be no empty database.');
  await expect(backUp(file, copy)).rejects.toThrow(/Cannot back up .* not a database/);
  expect(readdirSync(dirname(copy))).toEqual([]);
  await expect(backUp(file, file)).rejects.toThrow('team.db exists');
  writeFileSync(`${copy}-wal`, '');
  await expect(backUp(file, copy)).rejects.toThrow('team.db-wal exists');
});

test('once the store is closed, its file alone holds everything', async () => {
  const [file, copy] = [newFile(), newFile()];
  const store = await open(file);
  await create(store);
  await store.close();
  cpSync(file, copy);
  expect(await (await open(copy)).datasets.list()).toHaveLength(1);
});

test.skipIf(process.platform === 'win32')('only its user can read the files', async () => {
  const [file, copy] = [newFile(), newFile()];
  await open(file);
  await backUp(file, copy);
  for (const each of [file, `${file}-wal`, copy]) expect(statSync(each).mode & 0o077).toBe(0);
});

test('a newer file, or one that is no database, keeps every byte', async () => {
  const [newer, notes] = [newFile(), newFile()];
  const database = await openDatabase({ file: newer });
  await database.query('CREATE TABLE goldsheet_schema AS SELECT 99 AS version');
  await database.close();
  writeFileSync(notes, 'Some notes, which are long enough to be no empty database.');
  for (const [file, cause] of [
    [newer, `${newer} was written by a newer Goldsheet`],
    [notes, `Cannot open the team's database ${notes}: file is not a database`],
  ]) {
    const before = readFileSync(file);
    await expect(open(file)).rejects.toThrow(cause);
    expect(readFileSync(file)).toEqual(before);
  }
});

test('without libsql, the message says what to do', () => {
  const file = newFile();
  cpSync(writing.folder(), dirname(file), { recursive: true });
  const { stderr } = spawnSync(process.execPath, ['main.mjs', JSON.stringify({ file }), '1'], {
    cwd: dirname(file),
    env: { ...process.env, NODE_PATH: '' },
    encoding: 'utf8',
  });
  expect(stderr).toMatch(/Cannot find module 'libsql'.* --omit=optional, or use PostgreSQL/);
});
