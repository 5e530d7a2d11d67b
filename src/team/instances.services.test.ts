import { describe, expect, onTestFinished, test } from 'vitest';
import { documentName } from '#core/sharing/documents';
import { goldsheet } from '../cli/testing/command';
import { teamLimits } from './limits';
import { startTeamServer } from './server';
import { openStore } from './store/store';
import { writer } from './store/testing/documents';
import { freePort, password, usePostgres, useRedis } from './store/testing/services';
import { patiently, storedCells } from './store/testing/store-suite';
import {
  apiAt,
  cellsOf,
  invite,
  isSynced,
  joinAsOwner,
  secretOf,
  setup,
  synced,
  type Seat,
} from './testing/clients';
import { connect, refusalOf, until } from './testing/local-team';
import { startTeam } from './testing/team-process';

const postgres = usePostgres(test);
const redis = useRedis(test);
const never = 3_600_000;

async function storeAt(url: string) {
  const store = await openStore({ url }, teamLimits);
  onTestFinished(() => store.close());
  return store;
}

const via = (server: string, seat: Seat): Seat => ({
  ...seat,
  server,
  api: apiAt(server, seat.token),
});

async function healthOf(address: string) {
  const response = await fetch(`${address}/health`);
  return { code: response.status, ...(await response.json()) };
}

/** Two instances in this process, with the owner on one and an editor on the other. */
async function pair(catchUpMs: number) {
  const url = await postgres.emptyDatabase();
  const logged: string[] = [];
  async function instance() {
    const server = await startTeamServer({
      store: await storeAt(url),
      limits: teamLimits,
      log: (line) => logged.push(line),
      app: (_, response) => response.end(),
      port: 0,
      host: '127.0.0.1',
      peers: { redis: redis.url(), catchUpMs },
    });
    onTestFinished(() => server.stop());
    return server.address;
  }
  const [first, second, store] = await Promise.all([instance(), instance(), storeAt(url)]);
  const owner = await (await joinAsOwner(first, await store.owners.createLink())).share();
  const editor = via(second, await invite(owner, 'editor'));
  const [owners, editors] = [connect(owner), connect(editor)];
  const [here, there] = await Promise.all([owners.open(setup), editors.open(setup)]);
  return { first, second, store, logged, owner, editor, owners, editors, here, there };
}

describe('through Redis alone', () => {
  test('edits, deletions and presence reach the other instance', async () => {
    const { owner, owners, here, there } = await pair(never);
    cellsOf(here).set('a', 'Ответ');
    await until(() => cellsOf(there).get('a') === 'Ответ');
    cellsOf(there).delete('a');
    await until(() => !cellsOf(here).has('a'));

    here.awareness.setLocalState({ member: owner.member.id });
    const isShown = () => there.awareness.getStates().has(here.document.clientID);
    await until(isShown);
    // Well before the 30 s after which presence lapses by itself.
    owners.socket.disconnect();
    await expect.poll(isShown, { timeout: 15_000 }).toBe(false);
  });

  test('a revocation or a deletion closes the sockets of the other instance', async () => {
    const { second, owner, editor, editors } = await pair(never);
    const viewers = connect(via(second, await invite(owner, 'viewer')));
    await viewers.open(setup);
    // Well before the heartbeat, which would find it too.
    const soon = { timeout: 10_000 };
    await owner.api.revokeMember(owner.dataset, editor.member.id);
    await expect.poll(() => editors.refusals[0]?.reason, soon).toBe('revoked');
    await owner.api.deleteDataset(owner.dataset);
    await expect.poll(() => viewers.refusals[0]?.reason, soon).toBe('gone');
  });

  test('instances catch up when it is back, even on a document opened meanwhile', async () => {
    const { first, second, logged, owner, editor, owners, editors } = await pair(never);
    onTestFinished(() => redis.start());
    await redis.crash();
    await expect
      .poll(() => healthOf(first), patiently)
      .toMatchObject({ code: 200, status: 'degraded' });
    const page = { kind: 'cases', page: 3 } as const;
    const [here, there] = await Promise.all([owners.open(page), editors.open(page)]);
    cellsOf(here).set('during', 1);
    await synced(here);

    await redis.start();
    await until(() => cellsOf(there).has('during'));
    for (const each of [first, second]) {
      await expect.poll(() => healthOf(each), patiently).toEqual({ code: 200, status: 'ok' });
    }
    cellsOf(there).set('after', 1);
    await until(() => cellsOf(here).has('after'));
    await owner.api.revokeMember(owner.dataset, editor.member.id);
    await expect.poll(() => editors.refusals[0]?.reason, { timeout: 10_000 }).toBe('revoked');
    const line = `Redis at redis://127.0.0.1:${redis.port} is`;
    expect(logged).toEqual(
      [1, 2].map(() => `${line} out of reach.`).concat([1, 2].map(() => `${line} back.`)),
    );
  });
});

describe('through PostgreSQL', () => {
  test('an update that was stored and never relayed reaches everyone', async () => {
    const { store, owner, here, there } = await pair(50);
    await store.updates.append(documentName(owner.dataset, setup), writer()('last words'));
    await expect
      .poll(() => [here, there].map((each) => cellsOf(each).get('last words')), patiently)
      .toEqual(['last words', 'last words']);
  });

  test('edits and revocations arrive while Redis is away', async () => {
    const { owner, editor, editors, here, there } = await pair(50);
    onTestFinished(() => redis.start());
    await redis.crash();
    cellsOf(here).set('a', 1);
    await until(() => cellsOf(there).has('a'));
    await owner.api.revokeMember(owner.dataset, editor.member.id);
    await expect.poll(() => editors.refusals[0]?.reason, { timeout: 10_000 }).toBe('revoked');
  });

  test('nothing is acknowledged while it is away, and all is stored once it is back', async () => {
    const { first, store, owner, owners, here, there } = await pair(50);
    cellsOf(here).set('before', 1);
    await synced(here);
    onTestFinished(() => postgres.start());
    await postgres.crash();
    cellsOf(here).set('during', 1);
    expect((await refusalOf(owners)).reason).toBe('unavailable');
    expect(isSynced(here)).toBe(false);
    expect(cellsOf(there).has('during')).toBe(false);
    expect(await healthOf(first)).toMatchObject({ code: 503 });

    await postgres.start();
    await until(() => isSynced(here) && cellsOf(there).has('during'));
    expect(await healthOf(first)).toEqual({ code: 200, status: 'ok' });
    const stored = await storedCells(store, documentName(owner.dataset, setup));
    expect(stored).toEqual({ before: 1, during: 1 });
  });
});

describe('the command', () => {
  test('two instances lose no acknowledged edit while one is killed again and again', async () => {
    const url = await postgres.emptyDatabase();
    async function start(port: number) {
      const running = await startTeam(
        '--database',
        url,
        '--redis',
        redis.url(),
        '--port',
        `${port}`,
      );
      onTestFinished(() => running.stop());
      return running;
    }
    const port = await freePort();
    const [first, survivor] = await Promise.all([start(port), start(0)]);
    let doomed = first;
    const links = [doomed.link, survivor.link].filter(Boolean);
    expect(links).toHaveLength(1);
    const owner = await (await joinAsOwner(survivor.address, secretOf(links[0]))).share();
    const editor = via(doomed.address, await invite(owner, 'editor'));
    const here = await connect(owner).open(setup);

    for (let round = 0; round < 3; round++) {
      // A new browser each time, so that only the server can have kept the last one's edits.
      const client = connect(editor);
      const there = await client.open(setup);
      const keys = Array.from({ length: 60 }, (_, at) => `${round}.${at}`);
      for (const key of keys) {
        cellsOf(there).set(key, 1);
        cellsOf(here).set(`other ${key}`, 1);
      }
      await until(() => there.unsyncedChanges <= keys.length - 10 * (round + 1));
      const acknowledged = keys.slice(0, keys.length - there.unsyncedChanges);
      const killed = doomed.stop('SIGKILL');
      client.close();
      await killed;
      await until(() => acknowledged.every((key) => cellsOf(here).has(key)));
      doomed = await start(port);
    }

    await synced(here);
    const stored = await storedCells(await storeAt(url), documentName(owner.dataset, setup));
    expect(Object.keys(stored).length).toBeGreaterThanOrEqual(3 * 60 + 60);
    const there = await connect(editor).open(setup);
    for (const each of [here, there]) {
      await expect.poll(() => cellsOf(each).toJSON(), patiently).toEqual(stored);
    }
    for (const each of [doomed, survivor]) {
      const { status, stderr } = await each.stop('SIGTERM');
      expect(status).toBe(0);
      expect(stderr).not.toMatch(new RegExp(`${password}|error|failed`, 'i'));
    }
  });

  test('refuses a Redis that it cannot use, and keeps its password out of the message', async () => {
    const database = ['--port', '0', '--database', await postgres.emptyDatabase()];
    for (const [url, cause] of [
      [`:${password}@127.0.0.1`, '--redis takes an address like'],
      [redis.url().replace(password, `${password}2`), `127.0.0.1:${redis.port}: WRONGPASS`],
    ]) {
      const { status, stderr } = goldsheet(['team', ...database, '--redis', url]);
      expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
      expect(stderr).not.toContain(password);
    }
  });
});
