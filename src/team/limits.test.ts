import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { casePages } from '#core/sharing/documents';
import { newToken, TeamApi } from '#core/sharing/protocol/team-api';
import { hashOf } from './store/secrets';
import {
  apiAt,
  cellsOf,
  invite,
  isSynced,
  page,
  personNamed,
  setup,
  synced,
} from './testing/clients';
import { connect, localTeam, refusalOf, until } from './testing/local-team';

const once = (burst: number) => ({ burst, perSecond: 0 });
const refused = (reason: string, words: string) => ({
  reason,
  message: expect.stringContaining(words),
});

test.each([
  [{ messageBytes: 10_000 }, refused('tooLarge', 'holds more'), refused('tooLarge', 'limit')],
  [{ datasetBytes: 10_000 }, refused('full', 'is full'), refused('full', 'is full')],
  [{ uploadBytes: once(15_000) }, refused('busy', 'large'), refused('busy', 'large')],
])('past %j an edit stays unsynced, and a blob is refused', async (limits, ofEdit, ofBlob) => {
  const { owner, stored } = await localTeam(limits);
  const client = connect(owner);
  const provider = await client.open(setup);
  cellsOf(provider).set('small', 1);
  await synced(provider);
  cellsOf(provider).set('large', 'x'.repeat(20_000));
  expect(await refusalOf(client)).toMatchObject(ofEdit);
  expect([await stored(setup), isSynced(provider)]).toEqual([{ small: 1 }, false]);

  const blob = new Uint8Array(2_000_000);
  await expect(owner.api.putBlob(owner.dataset, hashOf(blob), blob)).rejects.toMatchObject(ofBlob);
});

test('a flood is refused, and costs the other members nothing', async () => {
  const { owner } = await localTeam({ messages: once(30) });
  const flooder = connect(await invite(owner, 'editor'));
  const [flooding, calm] = [await flooder.open(setup), await connect(owner).open(setup)];
  for (let edit = 0; edit < 40; edit++) cellsOf(flooding).set('a', edit);
  expect(await refusalOf(flooder)).toMatchObject(refused('busy', 'Too many changes'));
  cellsOf(calm).set('b', 1);
  await synced(calm);
  expect(isSynced(flooding)).toBe(false);
});

test('opening every member’s document again uses none of the allowance of messages', async () => {
  const { owner, store } = await localTeam({ messages: once(5), members: 20 });
  const parts = [setup, ...Array.from({ length: casePages }, (_, index) => page(index))];
  for (let index = 0; index < 20; index++) {
    const person = { ...personNamed(`${index}`), role: 'rater' } as const;
    const { member } = index ? await store.members.add(owner.dataset, person) : owner;
    parts.push({ kind: 'answers', member: member.id });
  }
  for (let round = 0; round < 2; round++) {
    const client = connect(owner);
    const providers = parts.map((part) => client.provide(part));
    await until(() => providers.every(isSynced) || client.refusals.length > 0);
    expect(client.refusals).toEqual([]);
  }
});

test('a member’s downloads are bounded', async () => {
  const { api, dataset } = (await localTeam({ downloadBytes: once(1500) })).owner;
  const blob = new Uint8Array(1000);
  await api.putBlob(dataset, hashOf(blob), blob);
  await api.getBlob(dataset, hashOf(blob));
  await expect(api.getBlob(dataset, hashOf(blob))).rejects.toMatchObject(
    refused('busy', 'downloads'),
  );
});

test.each([
  [{ sockets: 4 }, 'takes at most 4 connections'],
  [{ memberSockets: 4 }, 'member has at most 4 connections'],
])('past %j a connection waits until another closes', async (limits, words) => {
  const { owner } = await localTeam(limits);
  const clients = Array.from({ length: 4 }, () => connect(owner));
  await until(() => clients.every(({ members }) => members.length > 0));
  const late = connect(owner);
  expect(await refusalOf(late)).toMatchObject(refused('busy', words));
  clients[0].close();
  await late.open(setup);
});

test('reconnections, requests, members, links and datasets are bounded', async () => {
  const limits = { connects: once(1), requests: once(40), members: 2, invites: 2, datasets: 1 };
  const { owner, sharer } = await localTeam(limits);
  await invite(owner, 'viewer');
  await expect(invite(owner, 'rater')).rejects.toMatchObject(refused('full', '2 members'));
  await expect(invite(owner, 'rater')).rejects.toMatchObject(refused('full', '2 invite links'));
  await expect(sharer.begin('other')).rejects.toMatchObject(refused('full', '1 dataset'));
  await connect(owner).open(setup);
  expect(await refusalOf(connect(owner))).toMatchObject(refused('busy', 'connections'));
  const many = Promise.all(Array.from({ length: 40 }, () => owner.api.datasets()));
  await expect(many).rejects.toMatchObject(refused('busy', 'requests'));
});

test.each([
  [{}, 'busy'],
  [{ publicUrl: 'https://team.example' }, 'unknown'],
])('with %j, a second forwarded address that fails to join is %s', async (options, reason) => {
  const { address } = await localTeam({ failedJoins: once(1) }, options);
  function joinFrom(forwarded: string) {
    const viaProxy: typeof fetch = (url, init) =>
      fetch(url, { ...init, headers: { ...init!.headers, 'x-forwarded-for': forwarded } });
    const api = new TeamApi({ server: address, token: newToken(), dataVersion: 1 }, viaProxy);
    return api.join('wrong', personNamed('a')).catch((refusal) => refusal.reason);
  }
  expect([await joinFrom('a, one'), await joinFrom('b, one')]).toEqual(['unknown', 'busy']);
  expect(await joinFrom('a, two')).toBe(reason);
});

test('only failed attempts to join count, and then even a good link must wait', async () => {
  const { address, secret, owner } = await localTeam({ failedJoins: once(2) });
  for (const name of 'abc') await invite(owner, 'rater', name);
  const join = (secret: string) => apiAt(address).join(secret, personNamed('guesser'));
  for (const guess of 'ab') await expect(join(guess)).rejects.toMatchObject({ reason: 'unknown' });
  await expect(join(secret)).rejects.toMatchObject(refused('busy', 'attempts to join'));
});

test('the first sync of 100,000 cases, 52 MB, is within the usual limits', async () => {
  const { sharer, store } = await localTeam();
  const owner = await sharer.begin('large', 100_000);
  const maker = connect(owner);
  const pages = Array.from({ length: casePages }, (_, index) => page(index));
  // The limits count bytes and messages, so one long value stands for a page’s cases.
  const cases = 'x'.repeat(64 * 54_000);
  await Promise.all(
    pages.map((part) => {
      const document = new Y.Doc();
      cellsOf({ document }).set('cases', cases);
      return maker.open(part, document);
    }),
  );
  await owner.api.finishSeeding(owner.dataset);
  const guest = connect(await invite(owner, 'viewer'));
  const opened = await Promise.all(pages.map((part) => guest.open(part)));
  expect(opened.map((each) => cellsOf(each).size)).toEqual(pages.map(() => 1));
  expect((await store.datasets.get(owner.dataset))!.bytes).toBeGreaterThan(52 * 2 ** 20);
  expect([...maker.refusals, ...guest.refusals]).toEqual([]);
});
