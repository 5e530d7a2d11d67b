/** A list that may be too long to hold, so that each pass reads it anew. An array is one. */
export interface Sequence<Item> extends Iterable<Item> {
  readonly length: number;
}

export function* batchesOf<Item>(items: Iterable<Item>, size: number): Generator<Item[]> {
  let batch: Item[] = [];
  for (const item of items) {
    if (batch.push(item) < size) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

export function someOf<Item>(items: Iterable<Item>, test: (item: Item) => unknown): boolean {
  for (const item of items) if (test(item)) return true;
  return false;
}
