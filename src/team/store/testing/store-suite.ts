import fc from 'fast-check';
import { afterEach, describe, expect, test } from 'vitest';
import type { Database } from '../database';
import { migrate, migrations } from '../schema';
import { hashOf } from '../secrets';
import { openDatabase, openStore, storeOn, type Store, type StorePlace } from '../store';
import { cellsOf, roomy, writer } from './documents';
import { expectSharedFixture, loadFixture, sharedFixtures } from './fixtures';
import { useWritingProcess } from './processes';

export const patiently = { timeout: 30_000, interval: 10 };
const setup = 'd1/setup';
const ana = { name: 'Ана 李 🙂', rater: 'ana' };
const bo = { name: 'Bo', rater: 'bo' };

export async function storedCells(store: Store, document = setup) {
  return cellsOf((await store.updates.read(document)).updates);
}

export function create(store: Store, id = 'd1') {
  return store.datasets.create({ id, name: 'Résumés', dataVersion: 3 });
}

export async function expectCounted(store: Store, id = 'd1') {
  const { updates } = await store.updates.read(`${id}/setup`);
  const bytes = updates.reduce((sum, update) => sum + update.length, 0);
  expect((await store.datasets.get(id))?.bytes).toBe(bytes);
}

const tables = [
  ...migrations
    .flat()
    .join()
    .matchAll(/CREATE TABLE (\w+)/g),
].map(([, name]) => name);

async function everyRow(database: Database) {
  const rows = await Promise.all(tables.map((table) => database.query(`SELECT * FROM ${table}`)));
  return JSON.stringify(rows);
}

/** Runs `meanwhile` just before the database's next transaction. */
function interrupted(database: Database, meanwhile: () => Promise<unknown>): Store {
  const transaction: Database['transaction'] = (work) =>
    meanwhile().then(() => database.transaction(work));
  return storeOn({ ...database, transaction }, roomy);
}

/** What must hold on either database. `emptyPlace` gives a new one each time. */
export function storeSuite(emptyPlace: () => Promise<StorePlace>, writing = useWritingProcess()) {
  const opened: { close(): Promise<void> }[] = [];
  afterEach(() => Promise.all(opened.splice(0).map((each) => each.close())));

  async function closedLater<Open extends { close(): Promise<void> }>(opening: Promise<Open>) {
    opened.push(await opening);
    return opening;
  }

  /** Two instances' stores with one dataset, and the database under them. */
  async function team(limits = roomy) {
    const place = await emptyPlace();
    const store = await closedLater(openStore(place, limits));
    const other = await closedLater(openStore(place, limits));
    await create(store);
    return { place, store, other, database: await closedLater(openDatabase(place)) };
  }

  describe('people', () => {
    test('instances that start at once make one schema and one owner link', async () => {
      const place = await emptyPlace();
      const stores = await Promise.all([1, 2, 3].map(() => closedLater(openStore(place, roomy))));
      const secrets = (await Promise.all(stores.map((s) => s.owners.createLink()))).filter(Boolean);
      expect(secrets).toHaveLength(1);
      for (const store of stores) expect(await store.owners.isLink(secrets[0])).toBe(true);
    });

    test('only the present owner link makes owners, who outlast it', async () => {
      const { store, other } = await team();
      const first = await store.owners.createLink();
      const { owner, token } = await store.owners.join(first, ana.name);
      const second = await store.owners.replaceLink();
      expect(await other.owners.join(first, 'Bo')).toBeUndefined();
      expect(await other.owners.isLink(first)).toBe(false);
      expect((await other.owners.join(second, 'Bo')).owner.name).toBe('Bo');
      expect(await other.owners.withToken(token)).toEqual({ id: owner.id, name: ana.name });
      expect(await other.owners.withToken(second)).toBeUndefined();
    });

    test('revoking the owners ends their places and every link, until they join again', async () => {
      const { store, other } = await team();
      const { token } = await store.owners.join(await store.owners.createLink(), ana.name);
      const { member } = await store.members.add('d1', { ...ana, role: 'owner' }, token);
      const { secret } = await store.invites.create('d1', 'editor');
      const link = await other.owners.revokeAll();
      expect(await store.owners.withToken(token)).toBeUndefined();
      expect(await store.members.list('d1')).toEqual([{ ...member, isRevoked: true }]);
      expect(await store.invites.join(secret, bo)).toBeUndefined();
      const { owner } = await store.owners.join(link, ana.name, token);
      expect((await store.owners.join(link, ana.name, token)).owner).toEqual(owner);
      expect(await store.members.list('d1')).toEqual([member]);
    });

    test('several people join by one link until it is revoked', async () => {
      const { store, other, database } = await team();
      const { invite, secret } = await store.invites.create('d1', 'rater');
      const first = await store.invites.join(secret, ana);
      const second = await other.invites.join(secret, bo);
      expect(first.member).toMatchObject({ ...ana, role: 'rater', isRevoked: false });
      expect(await other.members.withToken('d1', first.token)).toEqual(first.member);

      const overtaken = interrupted(database, () => other.invites.revoke('d1', invite.id));
      expect(await overtaken.invites.join(secret, { name: 'C', rater: 'c' })).toBeUndefined();
      expect(await store.invites.join('unknown', { name: 'C', rater: 'c' })).toBeUndefined();
      expect(await store.invites.list('d1')).toEqual([{ ...invite, isRevoked: true }]);
      expect(await store.members.list('d1')).toEqual([first.member, second.member]);
    });

    test('a rater id goes to one member of a dataset, who can ask again by token', async () => {
      const { store, other } = await team();
      const person = { ...ana, role: 'editor' } as const;
      const both = await Promise.all(
        [store, other].map((s, at) => s.members.add('d1', { ...person, name: `Rater ${at}` })),
      );
      const raters = both.map(({ member }) => member.rater).sort();
      expect(raters).toEqual(['ana', expect.stringMatching(/^rater-\w+$/)]);
      const [value] = both;
      expect(await store.members.add('d1', person, value.token)).toEqual(value);
      await create(store, 'd2');
      expect((await store.members.add('d2', person)).member.rater).toBe('ana');
    });

    test('a name goes to one member, on any instance', async () => {
      const { store, other } = await team();
      const adding = [store, other].map((s) => s.members.add('d1', { ...bo, role: 'rater' }));
      const outcomes = (await Promise.allSettled(adding)).map(({ status }) => status);
      expect(outcomes.sort()).toEqual(['fulfilled', 'rejected']);
    });

    test('a revoked member writes nothing more, on any instance', async () => {
      const { store, other } = await team();
      const { member, token } = await store.members.add('d1', { ...ana, role: 'editor' });
      const set = writer();
      await other.updates.append(setup, set('before'), member.id);
      expect(await store.members.revoke('d1', member.id)).toBe(true);
      const revoked = { reason: 'revoked' };
      await expect(other.updates.append(setup, set('a'), member.id)).rejects.toMatchObject(revoked);
      await expect(other.blobs.put('d1', set('b'), member.id)).rejects.toMatchObject(revoked);
      expect((await other.members.withToken('d1', token)).isRevoked).toBe(true);
      expect(await storedCells(store)).toEqual({ before: 'before' });
    });

    test('nothing of one dataset is reached through another', async () => {
      const { store } = await team();
      await create(store, 'd2');
      const { invite, secret } = await store.invites.create('d1', 'editor');
      const { member, token } = await store.invites.join(secret, ana);
      const hash = await store.blobs.put('d1', Uint8Array.of(1));
      expect(await store.members.withToken('d2', token)).toBeUndefined();
      expect(await store.members.revoke('d2', member.id)).toBe(false);
      expect(await store.invites.revoke('d2', invite.id)).toBe(false);
      expect(await store.blobs.get('d2', hash)).toBeUndefined();
      await expect(store.updates.append('d2/setup', writer()('a'), member.id)).rejects.toThrow(
        'no longer a member',
      );
    });

    test('secrets are stored only as hashes', async () => {
      const { store, database } = await team();
      const link = await store.owners.createLink();
      const owner = await store.owners.join(link, 'O');
      const { secret } = await store.invites.create('d1', 'viewer');
      const { token } = await store.invites.join(secret, ana);
      const rows = await everyRow(database);
      for (const each of [link, owner.token, secret, token]) {
        expect(rows).not.toContain(each);
        expect(rows).toContain(hashOf(each));
      }
    });
  });

  describe('datasets', () => {
    test('one is made once, then seeded and renamed', async () => {
      const { store, other } = await team();
      expect(await other.datasets.get('d1')).toMatchObject({ isSeeded: false, dataVersion: 3 });
      await expect(create(other)).rejects.toMatchObject({ reason: 'taken' });
      await store.datasets.finishSeeding('d1');
      await store.datasets.rename('d1', '履歴書');
      await expect(store.datasets.rename('d1', 'a\0b')).rejects.toThrow('U+0000');
      expect(await other.datasets.list()).toMatchObject([{ name: '履歴書', isSeeded: true }]);
    });

    test('deleting one removes all of it and nothing else', async () => {
      const { store, database } = await team();
      await create(store, 'd2');
      for (const id of ['d1', 'd2']) {
        await store.invites.join((await store.invites.create(id, 'rater')).secret, ana);
        await store.updates.append(`${id}/setup`, writer()('a'));
        await store.blobs.put(id, Uint8Array.of(1));
      }
      expect(await store.datasets.delete('d1')).toBe(true);
      const rows = await everyRow(database);
      expect(rows).not.toContain('"d1"');
      expect(rows.match(/"d2"/g)).toHaveLength(5);
      expect(await store.datasets.delete('d1')).toBe(false);
      await expect(store.updates.append(setup, writer()('a'))).rejects.toMatchObject({
        reason: 'gone',
      });
    });

    test('a blob comes back whole, and counts once', async () => {
      const { store, other } = await team({ datasetBytes: 300_000 });
      const content = Uint8Array.from({ length: 300_001 }, (_, at) => at).subarray(1);
      const hashes = await Promise.all([store, other].map((s) => s.blobs.put('d1', content)));
      expect(hashes).toEqual([hashOf(content), hashOf(content)]);
      expect(hashOf(await other.blobs.get('d1', hashes[0]))).toBe(hashes[0]);
      expect((await store.datasets.get('d1')).bytes).toBe(300_000);
      await expect(store.blobs.put('d1', Uint8Array.of(1))).rejects.toThrow(
        '"Résumés" is full: this server keeps at most 0.2861 MB for a dataset.',
      );
    });

    test('a deleted blob frees its bytes once, and only in its own dataset', async () => {
      const { store, other } = await team();
      await store.datasets.create({ id: 'd2', name: 'Other', dataVersion: 1 });
      const content = Uint8Array.of(1, 2, 3);
      const [hash] = await Promise.all(['d1', 'd2'].map((id) => store.blobs.put(id, content)));
      await Promise.all([store, other].map(({ blobs }) => blobs.delete('d1', hash)));
      expect([await other.blobs.size('d1', hash), await other.blobs.size('d2', hash)]).toEqual([
        0, 3,
      ]);
      expect((await store.datasets.get('d1')).bytes).toBe(0);
    });

    test('writers on two instances cannot pass the bound together', async () => {
      const { store, other } = await team({ datasetBytes: 5_500 });
      const tries = await Promise.allSettled(
        Array.from({ length: 12 }, (_, at) =>
          (at % 2 ? store : other).updates.append(setup, writer()('key', 'x'.repeat(1_000))),
        ),
      );
      const reasons = tries.flatMap((each) =>
        each.status === 'rejected' ? each.reason.reason : [],
      );
      expect(reasons).toEqual(Array(7).fill('full'));
      await expectCounted(store);

      await store.updates.compact(setup);
      await store.updates.append(setup, writer()('room', 'x'.repeat(4_000)));
      await expectCounted(store);
    });
  });

  describe('updates', () => {
    test('a reader who follows revisions misses nothing, while others append and compact', async () => {
      const { store, other } = await team();
      const steps = fc.array(fc.constantFrom('append', 'append', 'compact'), { maxLength: 12 });
      let round = 0;
      const property = fc.asyncProperty(
        fc.array(steps, { minLength: 2, maxLength: 4 }),
        async (plans) => {
          const { id } = await create(store, `round${round++}`);
          const name = `${id}/setup`;
          const acknowledged: Uint8Array[] = [];
          const seen: Uint8Array[] = [];
          let revision = 0;
          const follow = async () => {
            const next = await other.updates.read(name, revision);
            seen.push(...next.updates);
            revision = next.revision;
          };
          let isWriting = true;
          const following = (async () => {
            while (isWriting) await follow();
          })();
          await Promise.all(
            plans.map(async (plan, who) => {
              const { updates } = who % 2 ? store : other;
              const set = writer();
              for (const [at, step] of plan.entries()) {
                if (step === 'compact') await updates.compact(name);
                else
                  await updates.append(
                    name,
                    acknowledged[acknowledged.push(set(`${who}.${at}`)) - 1],
                  );
              }
            }),
          ).finally(() => (isWriting = false));
          await following;
          await follow();
          expect(cellsOf(seen)).toEqual(cellsOf(acknowledged));
          expect(await storedCells(store, name)).toEqual(cellsOf(acknowledged));
          await expectCounted(store, id);
        },
      );
      await fc.assert(property, { seed: 17, numRuns: 12 });
    });

    test('each document tells how far it has come', async () => {
      const { store, other } = await team();
      await store.updates.append(setup, writer()('a'));
      const page = await store.updates.append('d1/cases/0', writer()('b'));
      const last = await store.updates.append(setup, writer()('c'));
      await store.updates.compact(setup);
      expect(new Set(await other.updates.latest('d1'))).toEqual(
        new Set([
          { document: setup, revision: last },
          { document: 'd1/cases/0', revision: page },
        ]),
      );
    });

    test('a compaction keeps an update whose predecessor has not arrived', async () => {
      const { store } = await team();
      const set = writer();
      const [first, second, third] = [set('a'), set('b'), set('a', 'again')];
      await store.updates.append(setup, second);
      await store.updates.append(setup, third);
      await store.updates.compact(setup);
      expect((await store.updates.read(setup)).updates).toHaveLength(1);
      await store.updates.append(setup, first);
      expect(await storedCells(store)).toEqual({ a: 'again', b: 'b' });
    });

    test.each<[string, (store: Store) => Promise<unknown>, string[]]>([
      ['an append', (store) => store.updates.append(setup, writer()('c')), ['a', 'b', 'c']],
      ['another compaction', (store) => store.updates.compact(setup), ['a', 'b']],
      [
        'a further compaction',
        async (store) => {
          await store.updates.append(setup, writer()('c'));
          await store.updates.compact(setup);
        },
        ['a', 'b', 'c'],
      ],
      [
        'a new dataset with the same id',
        async (store) => {
          await store.datasets.delete('d1');
          await create(store);
          await store.updates.append(setup, writer()('c'));
        },
        ['c'],
      ],
    ])('a compaction can be overtaken by %s', async (_, meanwhile, keys) => {
      const { store, database } = await team();
      for (const key of 'ab') await store.updates.append(setup, writer()(key));
      await interrupted(database, () => meanwhile(store)).updates.compact(setup);
      expect(Object.keys(await storedCells(store)).sort()).toEqual(keys);
      await expectCounted(store);
    });
  });

  describe('a process that is killed', () => {
    test('after any statement of a compaction leaves the updates as they were', async () => {
      const { place, store } = await team();
      for (const key of 'abc') await store.updates.append(setup, writer()(key));
      let statements = 0;
      while ((await writing.start(place, ++statements).ended)[0] !== 0) {
        expect((await store.updates.read(setup)).updates).toHaveLength(3);
        await expectCounted(store);
        expect(statements).toBeLessThan(10);
      }
      expect(statements).toBeGreaterThan(3);
      expect((await store.updates.read(setup)).updates).toHaveLength(1);
      expect(await storedCells(store)).toEqual({ a: 'a', b: 'b', c: 'c' });
    });

    test('loses no append that had resolved', async () => {
      const { place, store } = await team();
      const child = writing.start(place, 'append');
      await expect.poll(() => child.acknowledged, patiently).toBeGreaterThan(30);
      await child.kill();
      // Waits for a commit that was on its way.
      await store.datasets.finishSeeding('d1');
      expect(await storedCells(store)).toHaveProperty(`key${child.acknowledged}`);
      await expectCounted(store);
    });
  });

  describe('the schema', () => {
    const next = ['ALTER TABLE datasets ADD COLUMN note TEXT'];

    test('a team that version 1 wrote still opens', async () => {
      const place = await emptyPlace();
      await loadFixture(place, 1);
      const store = await closedLater(openStore(place, roomy));
      expect(await store.owners.createLink()).toBeUndefined();
      expect(await store.owners.isLink('owner-link')).toBe(true);
      expect(await store.owners.withToken('owner-token')).toMatchObject({ name: 'Owner' });
      expect(await store.datasets.list()).toMatchObject([{ name: 'Résumés', isSeeded: true }]);
      expect(await store.members.withToken('d1', 'ana-token')).toMatchObject(ana);
      expect(await store.members.withToken('d1', 'bo-token')).toMatchObject({ isRevoked: true });
      expect((await store.invites.withSecret('invite')).role).toBe('rater');
      expect((await store.invites.join('invite', bo, 'bo-token')).member.isRevoked).toBe(true);
      const { secret } = await store.invites.create('d1', 'rater');
      expect((await store.invites.join(secret, bo, 'bo-token')).member.isRevoked).toBe(false);
      expect([...(await store.blobs.get('d1', hashOf(Uint8Array.of(0, 255))))]).toEqual([0, 255]);
      await store.updates.append(setup, writer()('d'));
      expect(await storedCells(store)).toEqual({ a: 'a', b: 'b', c: 'c', d: 'd' });
    });

    test.each(sharedFixtures)('a team that version $version wrote opens whole', async (fixture) => {
      const place = await emptyPlace();
      await loadFixture(place, fixture.version);
      await expectSharedFixture(await closedLater(openStore(place, roomy)), fixture);
    });

    test('a newer one is refused and left as it was', async () => {
      const { place, database } = await team();
      await migrate(database, [...migrations, next]);
      const before = await everyRow(database);
      await expect(openStore(place, roomy)).rejects.toThrow(
        `newer Goldsheet: its schema is version ${migrations.length + 1}`,
      );
      expect(await everyRow(database)).toBe(before);
    });

    test('a migration that fails is undone whole', async () => {
      const { database } = await team();
      await expect(migrate(database, [...migrations, next, ['NO SQL']])).rejects.toThrow('syntax');
      expect(await everyRow(database)).not.toContain('note');
      await migrate(database, [...migrations, next]);
      expect(await everyRow(database)).toContain('"note":null');
    });
  });

  test('a closed store fails its calls, and says that it is out of reach', async () => {
    const { store } = await team();
    expect(await store.isReachable()).toBe(true);
    await store.close();
    expect(await store.isReachable()).toBe(false);
    await expect(create(store, 'd2')).rejects.toThrow();
  });
}
