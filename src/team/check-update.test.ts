import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { checkUpdate } from './check-update';

function documentOf(updates: Uint8Array[]) {
  const document = new Y.Doc();
  // As on a server or a page, each change is encoded again for others.
  document.on('update', () => {});
  for (const update of updates) Y.applyUpdate(document, update);
  return document;
}

/** Two clients' updates, with lists, overwrites and deletions; then all of them as one. */
function history() {
  const updates: Uint8Array[] = [];
  for (const [turn, clientID] of [1, 2, 1, 2].entries()) {
    const document = documentOf(updates);
    document.clientID = clientID;
    document.on('update', (update) => updates.push(update));
    const [cells, list] = [document.getMap('c'), document.getArray('l')];
    cells.set('a', turn);
    cells.set('m', 'x');
    list.insert(turn, [1, 2, 3]);
    list.delete(1);
  }
  return [...updates, Y.encodeStateAsUpdate(documentOf(updates))];
}
const updates = history();

/** As the server takes them: gives what it would have stored. */
function admitted(sent: Uint8Array[]) {
  const server = documentOf([]);
  const stored = sent.flatMap((update) => {
    const checked = checkUpdate(server, update);
    if (checked.kind !== 'new') return [];
    Y.applyUpdate(server, checked.update);
    return [checked.update];
  });
  return { server, stored };
}

function expectUnbroken(sent: Uint8Array[]) {
  const { server, stored } = admitted(sent);
  const reloaded = documentOf([]);
  reloaded.transact(() => stored.forEach((update) => Y.applyUpdate(reloaded, update)));
  const joiner = documentOf([Y.encodeStateAsUpdate(reloaded)]);
  expect([server.store.pendingStructs, server.store.pendingDs]).toEqual([null, null]);
  expect(Y.encodeStateVector(joiner)).toEqual(Y.encodeStateVector(server));
  joiner.getMap('c').set('new', 1);
  const checked = checkUpdate(server, Y.encodeStateAsUpdate(joiner));
  if (checked.kind === 'new') Y.applyUpdate(server, checked.update);
  expect(server.getMap('c').get('new')).toBe(1);
}

test('honest updates are taken once, and only after what they build on', () => {
  const whole = updates.at(-1)!;
  for (let count = 0; count < updates.length; count++) {
    const { server } = admitted([...updates.slice(0, count), whole]);
    expect(Y.encodeStateAsUpdate(server)).toEqual(whole);
  }
  expect(admitted(updates).stored).toEqual(updates.slice(0, -1));
  expect(checkUpdate(new Y.Doc(), updates[1]).kind).toBe('early');
});

test('an update that disagrees with what the document has of it does no harm', () => {
  const [first, second] = [documentOf([]), documentOf([])];
  first.clientID = second.clientID = 1;
  first.getMap('c').set('m', new Y.Map([['k', 1]]));
  first.getMap('c').delete('m');
  second.getArray('l').insert(0, [1, 2, 3, 4]);
  const sent = [first, second].map((each) => Y.encodeStateAsUpdate(each));
  expect(() => documentOf(sent)).toThrow();
  expectUnbroken(sent);
});

test.each([
  ['a nested type', new Y.Map()],
  ['a nested document', new Y.Doc()],
  ['a structured value', [[]]],
])('%s is refused, since a deep one would overflow the stack at every loading', (_, value) => {
  const document = new Y.Doc();
  document.getMap('c').set('a', value);
  expect(checkUpdate(new Y.Doc(), Y.encodeStateAsUpdate(document)).kind).toBe('damaged');
});

test('whatever damage passes the check leaves a document that loads and takes edits', () => {
  const byte = fc.oneof(fc.nat(12), fc.nat(255));
  const damage = fc.array(fc.tuple(fc.nat(999), byte), { minLength: 1, maxLength: 3 });
  const property = fc.property(
    fc.nat(updates.length - 1),
    fc.nat(2),
    damage,
    (which, earlier, changes) => {
      const damaged = updates[which].slice();
      for (const [place, value] of changes) damaged[place % damaged.length] = value;
      expectUnbroken(updates.toSpliced(Math.max(0, which - earlier), 0, damaged));
    },
  );
  fc.assert(property, { seed: 17, numRuns: 150 });
});
