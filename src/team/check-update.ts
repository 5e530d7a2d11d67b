import * as Y from 'yjs';

type Struct = Y.Item | Y.GC | Y.Skip;

type CheckedUpdate =
  | { readonly kind: 'new'; readonly update: Uint8Array }
  | { readonly kind: 'known' }
  | { readonly kind: 'damaged' }
  /** It builds on something that the document lacks. */
  | { readonly kind: 'early' };

const largestNumber = 2 ** 32 - 1;

/** The app writes no others. Yjs recurses into what is nested, and fails halfway if that is deep. */
function isFlat({ content }: Y.Item): boolean {
  if (content instanceof Y.ContentDeleted) return true;
  return content instanceof Y.ContentAny && content.arr.every((value) => typeof value !== 'object');
}

function isSound(struct: Struct): boolean {
  const { client, clock } = struct.id;
  if (struct.length === 0 || Math.max(client, clock + struct.length) > largestNumber) return false;
  return struct instanceof Y.Item ? isFlat(struct) : struct instanceof Y.GC;
}

/** Each client's structs, the last first. Undefined unless they come as one unbroken run. */
function runsOf(structs: readonly Struct[]): Map<number, Struct[]> | undefined {
  const runs = new Map<number, Struct[]>();
  let later: Struct | undefined;
  for (const struct of structs.toReversed()) {
    const { client, clock } = struct.id;
    const run = runs.get(client);
    if (!run) runs.set(client, [struct]);
    else if (later?.id.client === client && later.id.clock === clock + struct.length)
      run.push(struct);
    else return undefined;
    later = struct;
  }
  return runs;
}

/** Tells whether an id would be in the document, once all that it builds on had been applied. */
function reachability(document: Y.Doc, runs: Map<number, Struct[]>): (id: Y.ID) => boolean {
  const clocks = new Map<number, number>();
  const clockOf = (client: number): number =>
    clocks.get(client) ?? Y.getState(document.store, client);
  return function isReachable({ client, clock }): boolean {
    while (clockOf(client) <= clock) {
      // A cycle comes back to this client before its clock has moved, and finds a gap.
      const struct = runs.get(client)?.pop();
      if (struct?.id.clock !== clockOf(client)) return false;
      const needs =
        struct instanceof Y.Item ? [struct.origin, struct.rightOrigin, struct.parent] : [];
      for (const id of needs) if (id instanceof Y.ID && !isReachable(id)) return false;
      clocks.set(client, struct.id.clock + struct.length);
    }
    return true;
  };
}

function check(document: Y.Doc, given: Uint8Array): CheckedUpdate {
  let update = given;
  let { structs, ds } = Y.decodeUpdate(update);
  // Yjs trusts a struct that it has in part to agree with that part, and breaks if it does not.
  if (structs.some(({ id }) => id.clock < Y.getState(document.store, id.client))) {
    update = Y.diffUpdate(update, Y.encodeStateVector(document));
    ({ structs, ds } = Y.decodeUpdate(update));
  }
  const deletions = [...ds.clients].flatMap(([client, ranges]) =>
    ranges.map(({ clock, len }) => ({ id: Y.createID(client, clock), length: len })),
  );
  const runs = runsOf(structs);
  if (!runs || !structs.every(isSound) || deletions.some(({ length }) => length === 0)) {
    return { kind: 'damaged' };
  }
  // Yjs would hold the rest back unchecked, and hand it to everyone who joins.
  const isReachable = reachability(document, runs);
  const isWhole = [...structs, ...deletions].every(({ id, length }) =>
    isReachable(Y.createID(id.client, id.clock + length - 1)),
  );
  if (!isWhole) return { kind: 'early' };
  // Every handshake repeats all deletions, even when it has nothing new.
  const isKnown = structs.length === 0 && Y.snapshotContainsUpdate(Y.snapshot(document), update);
  return isKnown ? { kind: 'known' } : { kind: 'new', update };
}

/**
 * Gives what an update adds to a document, if Yjs can apply all of it. Yjs cannot take back an
 * update that fails halfway, and trying each on a copy would cost a pass over the document.
 */
export function checkUpdate(document: Y.Doc, update: Uint8Array): CheckedUpdate {
  try {
    return check(document, update);
  } catch {
    return { kind: 'damaged' };
  }
}
