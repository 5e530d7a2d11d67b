import { expect, test, vi } from 'vitest';
import { settlement } from '#core/model/labels/ratings';
import { newToken, TeamApi, versionHeader } from '#core/sharing/protocol/team-api';
import { hashOf } from './store/secrets';
import {
  apiAt,
  cellsOf,
  invite,
  joinAsOwner,
  personNamed,
  secretOf,
  setup,
  synced,
} from './testing/clients';
import { connect, localTeam, refusalOf } from './testing/local-team';

const outcome = (call: Promise<unknown>) =>
  call.then(
    () => 'ok',
    (refusal) => refusal.reason,
  );
const blob = new TextEncoder().encode('verdicts');
const hash = hashOf(blob);

test('each role can make only its own calls, and an outsider none', async () => {
  const { owner, sharer } = await localTeam();
  const { dataset } = owner;
  await owner.api.putBlob(dataset, hash, blob);
  const link = await owner.api.createInvite(dataset, 'viewer');
  const revoked = await invite(owner, 'editor', 'revoked');
  await owner.api.revokeMember(dataset, revoked.member.id);

  async function outcomes({ api }: { api: TeamApi }) {
    const each = async (...calls) => [...new Set(await Promise.all(calls.map(outcome)))].join();
    return [
      await each(
        api.members(dataset),
        api.getBlob(dataset, hash),
        api.blobHashes(dataset),
        api.storedUpdates(dataset, `${dataset}/setup`),
      ),
      await each(api.putBlob(dataset, hash, blob), api.deleteBlob(dataset, hashOf('other'))),
      await each(
        api.invites(dataset),
        api.createInvite(dataset, 'editor'),
        api.revokeInvite(dataset, link.id),
        api.revokeMember(dataset, revoked.member.id),
        api.finishSeeding(dataset),
      ),
      await each(
        api.createDataset({ key: 'new', name: 'New', cases: 1, maker: personNamed('a') }),
        api.enter(dataset, personNamed('b')).then(() => api.deleteDataset(dataset)),
      ),
    ].join(' ');
  }
  const outsider = await invite(await sharer.share('other'), 'editor');
  expect(await outcomes(outsider)).toBe('unknown unknown unknown forbidden');
  expect(await outcomes(revoked)).toBe('revoked revoked revoked forbidden');
  for (const role of ['viewer', 'rater'] as const) {
    expect(await outcomes(await invite(owner, role))).toBe('ok forbidden forbidden forbidden');
  }
  const editor = await invite(owner, 'editor');
  expect(await outcomes(editor)).toBe('ok ok forbidden forbidden');
  expect(await outcome(editor.api.deleteDataset(dataset))).toBe('forbidden');
  expect(await outcome(owner.api.revokeMember(dataset, owner.member.id))).toBe('forbidden');
  expect(await outcome(owner.api.revokeMember(dataset, outsider.member.id))).toBe('gone');
  expect(await outcome(outsider.api.getBlob(outsider.dataset, hash))).toBe('gone');
  expect(await outcome(outsider.api.storedUpdates(outsider.dataset, `${dataset}/setup`))).toBe(
    'forbidden',
  );
  expect((await outsider.api.datasets()).map(({ dataset }) => dataset.id)).toEqual([
    outsider.dataset,
  ]);
  expect(await revoked.api.datasets()).toEqual([]);
  expect(await outcomes(owner)).toBe('ok ok ok ok');
  expect(await outcome(editor.api.members(dataset))).toBe('gone');
});

test('several people join by one link until it is revoked, each as one member', async () => {
  const { owner, address } = await localTeam();
  const { id, link } = await owner.api.createInvite(owner.dataset, 'rater');
  const [secret, api] = [secretOf(link), apiAt(address)];
  const joined = await api.join(secret, personNamed('评审'));
  expect(await api.join(secret, personNamed('评审'))).toEqual(joined);
  expect(await outcome(apiAt(address).join(secret, personNamed(' ')))).toBe('invalid');
  await apiAt(address).join(secret, personNamed('second'));

  await owner.api.revokeInvite(owner.dataset, id);
  expect(await outcome(apiAt(address).join(secret, personNamed('late')))).toBe('unknown');
  expect(await owner.api.invites(owner.dataset)).toMatchObject([{ id, isRevoked: true }]);
  expect((await api.members(owner.dataset)).map(({ name, role }) => `${name} ${role}`)).toEqual([
    'owner owner',
    '评审 rater',
    'second rater',
  ]);
});

test.each([settlement, '__proto__', 'named@in.a.file'])(
  'nobody joins as %s, which is no browser’s rater id',
  async (rater) => {
    const { owner, address } = await localTeam();
    const { link } = await owner.api.createInvite(owner.dataset, 'viewer');
    expect(await outcome(apiAt(address).join(secretOf(link), { name: 'a', rater }))).toBe(
      'invalid',
    );
  },
);

test('a name of any length can be shared, and is listed by its start', async () => {
  const { api } = (await localTeam()).owner;
  const name = '🙂'.repeat(201);
  const maker = { name, rater: 'rater-a' };
  const { dataset, member } = await api.createDataset({ key: 'long', name, cases: 1, maker });
  expect([dataset.name, member.name]).toEqual(['🙂'.repeat(200), '🙂'.repeat(200)]);
});

test('a revoked member comes back only by a later link, and a link can raise a role', async () => {
  const { owner, stored } = await localTeam();
  const linkFor = async (role) =>
    secretOf((await owner.api.createInvite(owner.dataset, role)).link);
  const [earlier, guest] = [await linkFor('editor'), await invite(owner, 'editor')];
  const joinBy = async (secret) =>
    (await guest.api.join(secret, personNamed('editor'))).membership.member;
  await owner.api.revokeMember(owner.dataset, guest.member.id);
  expect(await outcome(joinBy(earlier))).toBe('revoked');
  expect(await joinBy(await linkFor('rater'))).toEqual({ ...guest.member, role: 'rater' });
  expect((await joinBy(await linkFor('viewer'))).role).toBe('rater');
  expect((await joinBy(earlier)).role).toBe('rater');

  const provider = await connect(guest).open(setup);
  expect((await joinBy(await linkFor('editor'))).role).toBe('editor');
  cellsOf(provider).set('as an editor', 1);
  await synced(provider);
  expect(await stored(setup)).toEqual({ 'as an editor': 1 });
});

test('nobody joins while a dataset is seeded, and a retry starts afresh or finds it done', async () => {
  const { sharer, address, secret, stored } = await localTeam();
  const cutOff = await sharer.begin('cases');
  const client = connect(cutOff);
  const provider = await client.open(setup);
  cellsOf(provider).set('first attempt', 1);
  await synced(provider);
  const second = await joinAsOwner(address, secret);
  expect(await outcome(invite(cutOff, 'editor'))).toBe('unseeded');
  expect(await outcome(second.api.enter(cutOff.dataset, personNamed('b')))).toBe('unseeded');

  const retried = await sharer.share('cases');
  expect((await refusalOf(client)).reason).toBe('gone');
  expect(await stored(setup, retried.dataset)).toEqual({});
  expect((await sharer.begin('cases')).dataset).toBe(retried.dataset);
  expect(await second.api.datasets()).toMatchObject([{}, { dataset: { isSeeded: true } }]);
  expect((await second.api.enter(retried.dataset, personNamed('b'))).member.role).toBe('owner');
  await expect(sharer.begin('large', 100_001)).rejects.toThrow('at most 100,000');
});

test('an older client is told so, and does not become a member', async () => {
  const { address, secret } = await localTeam();
  const owner = await (await joinAsOwner(address, secret, 2)).share();
  const { link } = await owner.api.createInvite(owner.dataset, 'editor');
  const words = /version 2, and this one reads up to 1. Update Goldsheet/;
  await expect(apiAt(address).join(secretOf(link), personNamed('old'))).rejects.toThrow(words);
  await expect(apiAt(address, owner.token).members(owner.dataset)).rejects.toThrow(words);
  expect((await refusalOf(connect({ ...owner, dataVersion: 1 }))).message).toMatch(words);
  expect(await owner.api.members(owner.dataset)).toHaveLength(1);
});

test('a blob comes back as it was put, and only under its own hash', async () => {
  const { api, dataset } = (await localTeam()).owner;
  expect(await outcome(api.putBlob(dataset, hashOf('other'), blob))).toBe('invalid');
  expect(await outcome(api.getBlob(dataset, hash))).toBe('gone');
  await api.putBlob(dataset, hash, blob);
  expect(await api.getBlob(dataset, hash)).toEqual(blob);
  expect(await api.blobHashes(dataset)).toEqual([hash]);
  await api.deleteBlob(dataset, hash);
  expect(await api.blobHashes(dataset)).toEqual([]);
  expect(await outcome(api.getBlob(dataset, hash))).toBe('gone');
});

test('another origin may call, and reads refusals too', async () => {
  const { address } = await localTeam();
  const { headers } = await fetch(`${address}/api/join`, { method: 'OPTIONS' });
  expect(headers.get('access-control-allow-headers')).toContain(versionHeader);
  const refused = await fetch(`${address}/api/datasets`);
  expect([refused.status, refused.headers.get('access-control-allow-origin')]).toEqual([401, '*']);
});

test('the health check asks the database', async () => {
  const { address, store, owner } = await localTeam();
  expect((await fetch(`${address}/health`)).status).toBe(200);
  await store.close();
  expect((await fetch(`${address}/health`)).status).toBe(503);
  expect(await outcome(owner.api.datasets())).toBe('unavailable');
});

test.each([
  () => Promise.reject(new TypeError('fetch failed')),
  async () => new Response('Bad gateway', { status: 502 }),
  async () => new Response('Sign in', { headers: { 'content-type': 'text/html' } }),
  async () => new Response('OK'),
  async () => Response.json({ status: 'ok' }),
  async () => Response.json([{ id: 1 }]),
])('what is not a team server is named as unavailable (%#)', async (send) => {
  const access = { server: 'https://team.example', token: newToken(), dataVersion: 1 };
  await expect(new TeamApi(access, vi.fn(send)).datasets()).rejects.toMatchObject({
    isTemporary: true,
    message: expect.stringContaining('https://team.example'),
  });
});
