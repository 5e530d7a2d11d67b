import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import * as Y from 'yjs';
import { ratingsOf } from '#core/model/labels/ratings';
import { documentName } from '#core/sharing/documents';
import { BlobLog } from '#core/sharing/evidence/blob-log';
import { Blobs } from '#core/sharing/evidence/blobs';
import { FirstCopy } from '#core/sharing/reading/first-copy';
import { parcelSchema, unpackParcel } from '#core/sharing/verdicts/parcel';
import { openDatabase, type Store, type StorePlace } from '../store';

/** Fills an empty database with the team that this version of the schema wrote. */
export async function loadFixture(place: StorePlace, version: number) {
  const path = join(import.meta.dirname, `../fixtures/version-${version}.sql`);
  const script = readFileSync(path, 'utf8');
  // The two databases differ only in how they write bytes.
  const statements = 'url' in place ? script.replace(/X'(\w*)'/g, "'\\x$1'") : script;
  const database = await openDatabase(place);
  try {
    for (const statement of statements.split(';\n').filter(Boolean))
      await database.query(statement);
  } finally {
    await database.close();
  }
}

/** Each holds a dataset that was shared from the app. These are the secrets behind its hashes. */
export const sharedFixtures = [
  {
    version: 2,
    token: 'd57450c70c5fa17ca29972aa7de2de7e240394e73824223dd7c37d39e7b36042',
    invite: 'tx8gHSj-N0G96nf12V6c699Rp_Jz4DpZUHON5caDOFM',
    ownerLink: 'OCP3O6RyYAuXeyLL5aDeH6-ZXtbCpSPlo-wa3Pr6Sv8',
  },
  {
    version: 3,
    token: 'a18d503a824c721f54df62d27f91b46a0f9e2947210c8dd9eba5e971462ee251',
    invite: 'gd8AEQ0p71gqD41c6P7iOEYSHxCpVj4HzcxENhnJu84',
    named: 'f9F35fR9N2JovU7YcJGgT3fwf9zFh97a98-h4IVhXj4',
    ownerLink: 'C8kgFM1LTHzlj4yclY9p5NNkfkmmh83bkFs6CpxexLk',
  },
];

export async function expectSharedFixture(store: Store, secrets: (typeof sharedFixtures)[number]) {
  expect(await store.owners.isLink(secrets.ownerLink)).toBe(true);
  expect(await store.owners.withToken(secrets.token)).toMatchObject({ name: 'Engineer' });
  const datasets = await store.datasets.list();
  expect(datasets).toMatchObject([{ name: 'Capitals', isSeeded: true }]);
  const { id } = datasets[0];
  const members = await store.members.list(id);
  expect(members).toMatchObject([
    { name: 'Engineer', role: 'owner', isRevoked: false },
    { name: 'Rater 1', role: 'rater', isRevoked: false },
    { name: 'Rater 2', role: 'rater', isRevoked: true },
  ]);
  expect(await store.members.withToken(id, secrets.token)).toMatchObject(members[0]);

  const copy = new FirstCopy(id, members);
  for (const document of [...copy.common, ...copy.pages])
    copy.take(document, (await store.updates.read(document)).updates);
  const { columns, criteria, cases } = copy.finish().content;
  expect(criteria).toMatchObject([{ config: { name: 'Right', type: 'equals' } }]);
  expect(
    cases.map((each) => [
      ...columns.map((column) => each.cells[column.id]),
      each.output?.text,
      ...ratingsOf(each).flatMap(({ rater, rating }) => [rater, rating.value]),
    ]),
  ).toEqual([
    ['日本', '東京', '東京', '東京', members[0].rater, 'good'],
    ['Perú', 'Lima', 'Cusco', 'Cusco', members[1].rater, 'bad'],
    ['Iceland', 'Reykjavík', 'Reykjavík', 'Reykjavík'],
  ]);

  const setup = new Y.Doc();
  for (const update of (await store.updates.read(documentName(id, { kind: 'setup' }))).updates)
    Y.applyUpdate(setup, update);
  const [{ hash }] = new BlobLog(setup, 'verdicts', () => {}).entries;
  const blobs = new Blobs({ getBlob: () => store.blobs.get(id, hash) } as never, id);
  const { caseIds, verdicts } = unpackParcel(await blobs.get(hash, parcelSchema));
  expect(caseIds).toEqual(cases.map((each) => each.id));
  expect(verdicts.map(({ status }) => status)).toEqual(['pass', 'fail', 'pass']);

  // The link is from before the revocation, so it admits only someone new.
  const join = async (secret: string, name: string, rater: string, token: string) =>
    (await store.invites.join(secret, { name, rater }, token)).member;
  expect((await join(secrets.invite, 'Rater 2', 'rater-2', '2'.repeat(64))).isRevoked).toBe(true);
  expect((await join(secrets.invite, 'Rater 4', 'rater-4', 'new')).isRevoked).toBe(false);
  if (secrets.named) expect((await store.invites.withSecret(secrets.named)).rater).toBe('rater-3');
}
