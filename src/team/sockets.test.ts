import { HocuspocusProvider } from '@hocuspocus/provider';
import { OutgoingMessage } from '@hocuspocus/server';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as Y from 'yjs';
import { casePages, documentName } from '#core/sharing/documents';
import { newToken } from '#core/sharing/protocol/team-api';
import { answersOf, cellsOf, invite, isSynced, page, setup, synced } from './testing/clients';
import { connect, localTeam, refusalOf, until } from './testing/local-team';

const presenceAt = (provider) =>
  [...provider.awareness.getStates().values()].filter(({ member }) => member);

test.each([
  ['editor', [true, true, true, false]],
  ['rater', [false, false, true, false]],
  ['viewer', [false, false, false, false]],
] as const)('%s: only what the role may write is kept, live or made offline', async (role, may) => {
  const { owner, stored } = await localTeam();
  const guest = await invite(owner, role);
  const parts = [setup, page(3), answersOf(guest), answersOf(owner)];
  const [client, watcher] = [connect(guest), connect(owner)];
  const providers = parts.map((part) => {
    const document = new Y.Doc();
    cellsOf({ document }).set('offline', 1);
    return client.provide(part, document);
  });
  await until(() => providers.every((provider) => provider.synced));
  for (const provider of providers) cellsOf(provider).set('live', 2);
  // A socket's messages are handled in order, so the edits are done with when this has opened.
  await client.open(page(9));

  const expected = may.map((isKept) => (isKept ? { offline: 1, live: 2 } : {}));
  const seen = await Promise.all(parts.map((part) => watcher.open(part)));
  expect(seen.map((provider) => cellsOf(provider).toJSON())).toEqual(expected);
  expect(await Promise.all(parts.map((part) => stored(part)))).toEqual(expected);
  expect(providers.map(isSynced)).toEqual(may);
});

test('nobody opens a document of another dataset, or of no member', async () => {
  const { owner, sharer } = await localTeam();
  const other = await sharer.share('other');
  const editor = await invite(owner, 'editor');

  expect((await refusalOf(connect({ ...editor, dataset: other.dataset }))).reason).toBe('unknown');
  expect((await refusalOf(connect({ ...editor, token: newToken() }))).reason).toBe('unknown');
  for (const name of [
    documentName(other.dataset, setup),
    documentName(owner.dataset, answersOf(other)),
    documentName(owner.dataset, page(casePages)),
  ]) {
    const client = connect(editor);
    const provider = new HocuspocusProvider({ websocketProvider: client.socket, name });
    onTestFinished(() => provider.destroy());
    provider.attach();
    expect([(await refusalOf(client)).reason, provider.synced]).toEqual(['forbidden', false]);
  }
});

test('members hear of a join and a revocation, which closes every socket of the revoked', async () => {
  const { owner, stored } = await localTeam();
  const watcher = connect(owner);
  await watcher.open(setup);
  const editor = await invite(owner, 'editor');
  await until(() => watcher.members.length === 2);
  const tabs = [connect(editor), connect(editor)];
  const [provider] = await Promise.all(tabs.map((tab) => tab.open(setup)));

  await owner.api.revokeMember(owner.dataset, editor.member.id);
  cellsOf(provider).set('late', 1);
  for (const client of [...tabs, connect(editor)]) {
    expect((await refusalOf(client)).reason).toBe('revoked');
  }
  await until(() => watcher.members[1].isRevoked);
  expect([await stored(setup), isSynced(provider)]).toEqual([{}, false]);
  expect(tabs[0].socket.shouldConnect).toBe(false);

  await owner.api.deleteDataset(owner.dataset);
  expect((await refusalOf(watcher)).reason).toBe('gone');
});

test('an edit is neither relayed nor acknowledged until it is stored', async () => {
  const { owner, store, stored, logged } = await localTeam();
  const [client, watcher] = [connect(owner), connect(owner)];
  const [writer, reader] = [await client.open(setup), await watcher.open(setup)];
  let fail;
  vi.spyOn(store.updates, 'append').mockImplementationOnce(
    () => new Promise((_, reject) => (fail = reject)),
  );
  cellsOf(writer).set('a', 1);
  cellsOf(writer).set('b', 2);
  await until(() => fail);
  await watcher.open(page(0));
  expect([writer.unsyncedChanges, cellsOf(reader).toJSON()]).toEqual([2, {}]);

  fail(new Error('disk failed'));
  expect((await refusalOf(client)).reason).toBe('unavailable');
  await synced(writer);
  expect(await stored(setup)).toEqual({ a: 1, b: 2 });
  await until(() => cellsOf(reader).size === 2);
  expect(logged).toEqual([expect.stringContaining('disk failed')]);
});

test('a document that failed to load is tried again', async () => {
  const { owner, store } = await localTeam();
  vi.spyOn(store.updates, 'read').mockRejectedValueOnce(new Error());
  const client = connect(owner);
  await client.open(setup);
  expect(client.refusals.map(({ reason }) => reason)).toEqual(['unavailable']);
});

test.each(['offline', 'as the document opens'])(
  'edits made %s are acknowledged once, when all are stored',
  async (when) => {
    const { owner, store, stored } = await localTeam();
    const client = connect(owner);
    let provider = await client.open(setup);
    const edit = () => [...'abc'].forEach((key) => cellsOf(provider).set(key, 1));
    if (when === 'offline') {
      client.socket.disconnect();
      await until(() => !provider.synced);
      edit();
      // As in a browser, the provider starts its handshake before the server has said anything.
      const members = await store.members.list(owner.dataset);
      vi.spyOn(store.members, 'list').mockImplementationOnce(() =>
        until(() => provider.unsyncedChanges === 1 && members),
      );
      void client.socket.connect();
    } else {
      provider = client.provide(page(0));
      provider.on('outgoingMessage', () => cellsOf(provider).size || queueMicrotask(edit));
    }
    let zeros = 0;
    provider.on('unsyncedChanges', ({ number }) => (zeros += Number(number === 0)));
    await synced(provider);
    expect(await stored(when === 'offline' ? setup : page(0))).toEqual({ a: 1, b: 1, c: 1 });
    // One more would be taken for the next edit's.
    await client.open(page(1));
    expect(zeros).toBe(1);
  },
);

test('a document has one handshake on a connection', async () => {
  const client = connect((await localTeam()).owner);
  const provider = await client.open(setup);
  expect(() => client.provide(setup)).toThrow('make a new socket');
  await provider.sendToken();
  expect((await refusalOf(client)).message).toContain('opened twice');
});

test('an edit made during the handshake waits for the offline edits that it builds on', async () => {
  const { owner, stored } = await localTeam();
  const client = connect(owner);
  const document = new Y.Doc();
  cellsOf({ document }).set('offline', 1);
  const provider = client.provide(setup, document);
  provider.on('authenticated', () => cellsOf(provider).set('during', 2));
  await synced(provider);
  expect([await stored(setup), client.refusals]).toEqual([{ offline: 1, during: 2 }, []]);
});

test('a handshake with nothing new stores nothing, and a long log is compacted', async () => {
  const { owner, store, stored } = await localTeam();
  const writer = await connect(owner).open(setup);
  for (let edit = 1; edit <= 500; edit++) cellsOf(writer).set('a', edit);
  await synced(writer);
  const rows = async () => (await store.updates.read(writer.configuration.name)).updates.length;
  await until(async () => (await rows()) === 1);
  await connect(owner).open(setup, writer.document);
  expect([await rows(), await stored(setup)]).toEqual([1, { a: 500 }]);
});

test('a damaged or foreign message is refused, and the document goes on', async () => {
  const { owner, store } = await localTeam();
  const reader = await connect(owner).open(setup);
  const { name } = reader.configuration;
  const document = new Y.Doc();
  cellsOf({ document }).set('a', 'text');
  const cutShort = Y.encodeStateAsUpdate(document).slice(0, -1);
  for (const bytes of [
    new OutgoingMessage(name).createSyncMessage().writeUpdate(cutShort).toUint8Array(),
    new OutgoingMessage(name).writeBroadcastStateless('forged').toUint8Array(),
    Uint8Array.of(200),
  ]) {
    const client = connect(owner);
    await client.open(setup);
    client.socket.send(bytes);
    expect((await refusalOf(client)).reason).toBe('invalid');
  }
  expect((await store.updates.read(name)).updates).toEqual([]);
  cellsOf(await connect(owner).open(setup)).set('b', 1);
  await until(() => cellsOf(reader).size > 0);
  expect(cellsOf(reader).toJSON()).toEqual({ b: 1 });
});

test('presence speaks only for its own member, and comes back with a reconnection', async () => {
  const { owner } = await localTeam();
  const viewer = await invite(owner, 'viewer');
  const [ownerClient, viewerClient] = [connect(owner), connect(viewer)];
  const [mine, theirs] = [await ownerClient.open(setup), await viewerClient.open(setup)];
  const here = { member: owner.member.id, cell: 'A1' };
  mine.awareness!.setLocalState(here);
  await until(() => presenceAt(theirs).length === 1);

  for (const [client, state] of [
    [7, { ...here, cell: 'forged' }],
    [mine.document.clientID, { ...here, cell: 'forged' }],
    [mine.document.clientID, { member: viewer.member.id }],
    [mine.document.clientID, null],
  ] as const) {
    const forged = { states: new Map([[client, state]]), meta: new Map([[client, { clock: 99 }]]) };
    const message = new OutgoingMessage(mine.configuration.name);
    viewerClient.socket.send(
      message.createAwarenessUpdateMessage(forged as never, [client]).toUint8Array(),
    );
  }
  const there = { member: viewer.member.id, cell: 'B2' };
  theirs.awareness!.setLocalState(there);
  await viewerClient.open(page(0));
  const watcher = await connect(owner).open(setup);
  expect(presenceAt(watcher)).toEqual([here, there]);

  for (let round = 0; round < 2; round++) {
    viewerClient.socket.disconnect();
    await until(() => presenceAt(watcher).length === 1 && presenceAt(theirs).length === 1);
    void viewerClient.socket.connect();
    await synced(theirs);
    await viewerClient.open(page(round + 1));
    await ownerClient.open(page(round + 1));
    expect([presenceAt(mine).length, presenceAt(theirs).length]).toEqual([2, 2]);
  }
  theirs.awareness!.setLocalState({ ...there, cell: 'x'.repeat(5000) });
  expect((await refusalOf(viewerClient)).reason).toBe('tooLarge');
});
