import * as Y from 'yjs';

const largestNumber = 2 ** 32 - 1;

function isSound(struct: Y.Item | Y.GC | Y.Skip): boolean {
  const { client, clock } = struct.id;
  if (struct.length === 0 || Math.max(client, clock + struct.length) > largestNumber) return false;
  if (!(struct instanceof Y.Item)) return true;
  // Yjs waits for what another client has yet to send, but trusts a client about its own past.
  const isFromOwnFuture = (id: unknown): boolean =>
    id instanceof Y.ID && id.client === client && id.clock >= clock;
  if ([struct.origin, struct.rightOrigin, struct.parent].some(isFromOwnFuture)) return false;
  return !(struct.content instanceof Y.ContentDoc);
}

/**
 * Yjs cannot take back an update that fails halfway, so it is read whole first. Trying it on a
 * copy would cost a pass over the document for each edit.
 */
export function isSoundUpdate(update: Uint8Array): boolean {
  try {
    const { structs, ds } = Y.decodeUpdate(update);
    const deletions = [...ds.clients.values()].flat();
    return (
      structs.every(isSound) &&
      deletions.every(({ clock, len }) => len > 0 && clock + len <= largestNumber)
    );
  } catch {
    return false;
  }
}
