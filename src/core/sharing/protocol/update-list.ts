// A document's stored updates as one download: each follows its length, in four bytes.

export function packUpdates(updates: readonly Uint8Array[]): Uint8Array {
  const packed = new Uint8Array(updates.reduce((sum, { length }) => sum + 4 + length, 0));
  const view = new DataView(packed.buffer);
  let at = 0;
  for (const update of updates) {
    view.setUint32(at, update.length);
    packed.set(update, at + 4);
    at += 4 + update.length;
  }
  return packed;
}

/** Views of `packed`, not copies. */
export function unpackUpdates(packed: Uint8Array): Uint8Array[] {
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  const updates: Uint8Array[] = [];
  for (let at = 0; at < packed.length;) {
    const start = at + 4;
    at = start + view.getUint32(at);
    updates.push(packed.subarray(start, at));
  }
  return updates;
}
