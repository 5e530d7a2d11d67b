// IndexedDB copies and compresses bytes on the thread that stores them, which is a tenth of the time
// that joining takes. It writes a Blob elsewhere, as a file.

export type StoredUpdate = Uint8Array | Blob;

/** Below this, a file for each costs more than it saves. */
const leastBlobBytes = 2 ** 16;

/** A copy, since IndexedDB would store the whole buffer behind a view. */
export const asBytes = (update: Uint8Array): StoredUpdate => update.slice();

export function asBlobIfLarge(update: Uint8Array): StoredUpdate {
  if (update.length < leastBlobBytes) return asBytes(update);
  return new Blob([update as Uint8Array<ArrayBuffer>]);
}

export async function bytesOf(stored: StoredUpdate): Promise<Uint8Array> {
  return stored instanceof Blob ? new Uint8Array(await stored.arrayBuffer()) : stored;
}
