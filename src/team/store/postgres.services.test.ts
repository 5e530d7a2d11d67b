import { execFileSync } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { findService } from '../../../scripts/find-services.js';
import { writeTo } from './datasets';
import { openDatabase, openStore } from './store';
import { cellsOf, roomy, writer } from './testing/documents';
import { password, usePostgres } from './testing/services';
import { create, expectCounted, patiently, storedCells, storeSuite } from './testing/store-suite';

const postgres = usePostgres(test);

async function open(url: string) {
  const store = await openStore({ url }, roomy);
  onTestFinished(() => store.close());
  return store;
}

storeSuite(async () => ({ url: await postgres.emptyDatabase() }));

test('an append waits for an earlier one to commit, so no reader skips that', async () => {
  const url = await postgres.emptyDatabase();
  const store = await open(url);
  await create(store);
  const database = await openDatabase({ url });
  onTestFinished(() => database.close());

  let later: Promise<number>;
  const earlier = await writeTo(database, 'd1', async ({ query, revision }) => {
    await query("INSERT INTO updates VALUES ('d1', 'd1/setup', $1, $2)", revision, writer()('a'));
    later = store.updates.append('d1/setup', writer()('b'));
    const waiting = () => database.query('SELECT pid FROM pg_locks WHERE NOT granted');
    await expect.poll(waiting, patiently).toHaveLength(1);
    expect(await store.updates.read('d1/setup')).toEqual({ updates: [], revision: 0 });
    return revision;
  });
  expect(await later).toBe(earlier + 1);
  expect(cellsOf((await store.updates.read('d1/setup', earlier)).updates)).toEqual({ b: 'b' });
});

test('a crash of PostgreSQL loses no append that had resolved, and the store carries on', async () => {
  const store = await open(await postgres.emptyDatabase());
  await create(store);
  const set = writer();
  let stored = 0;
  const writing = (async () => {
    for (; ; stored++) await store.updates.append('d1/setup', set(`key${stored + 1}`));
  })().catch((error) => error);
  await expect.poll(() => stored, patiently).toBeGreaterThan(20);
  await postgres.crash();
  expect(await writing).not.toHaveProperty('reason');
  expect(await store.isReachable()).toBe(false);

  await postgres.start();
  expect(await store.isReachable()).toBe(true);
  expect(await storedCells(store)).toHaveProperty(`key${stored}`);
  await store.updates.append('d1/setup', writer()('later'));
  await expectCounted(store);
});

test('what pg_dump writes opens as a team', async () => {
  const [url, restored] = [await postgres.emptyDatabase(), await postgres.emptyDatabase()];
  const store = await open(url);
  await create(store);
  await store.updates.append('d1/setup', writer()('a'));
  const input = execFileSync(findService('pg_dump'), ['--format=custom', url]);
  execFileSync(findService('pg_restore'), ['--dbname', restored], { input });
  expect(await storedCells(await open(restored))).toEqual({ a: 'a' });
});

test('a database that cannot be used is named, without its password', async () => {
  const url = await postgres.emptyDatabase("ENCODING 'LATIN1' TEMPLATE template0");
  for (const [address, cause] of [
    [url, "Create it with ENCODING 'UTF8'"],
    [`${url}0?password=${password}`, 'does not exist'],
    [url.replace(password, `${password}2`), `database postgres://127.0.0.1:${postgres.port}/team`],
    [url.replace('postgres', 'mysql'), '--database takes an address like'],
  ]) {
    const { message } = await open(address).catch((error) => error);
    expect(message).toContain(cause);
    expect(message).not.toContain(password);
  }
});
