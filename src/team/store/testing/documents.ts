import * as Y from 'yjs';

export const roomy = { datasetBytes: 2 ** 30 };

/** Makes the updates of one client that sets keys of a map. */
export function writer() {
  const document = new Y.Doc();
  return (key: string, value: unknown = key) => {
    let made!: Uint8Array;
    document.once('update', (update) => (made = update));
    document.getMap('cells').set(key, value);
    return made;
  };
}

export function cellsOf(updates: readonly Uint8Array[]) {
  const document = new Y.Doc();
  for (const update of updates) Y.applyUpdate(document, update);
  return document.getMap('cells').toJSON();
}
