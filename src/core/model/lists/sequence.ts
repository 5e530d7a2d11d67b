/** A list that may be too long to hold, so that each pass reads it anew. An array is one. */
export interface Sequence<Item> extends Iterable<Item> {
  readonly length: number;
}

/** A sequence that is added to at its end. An item must not change once it is in. */
export interface GrowingList<Item> extends Sequence<Item> {
  push(item: Item): number;
  /** Frees what it takes up. It cannot be used again. */
  discard?(): void;
}

/** Makes a list that is kept outside memory. `sizeOf` is about how many characters an item holds. */
export type NewList = <Item>(sizeOf: (item: Item) => number) => GrowingList<Item>;

export function isHeld<Item>(list: Sequence<Item>): list is readonly Item[] {
  return Array.isArray(list);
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

/** For two lists of one length. An array's items are made at once, and any other's on each pass. */
export function zipped<Item, Other, Made>(
  list: Sequence<Item>,
  others: Sequence<Other>,
  make: (item: Item, other: Other) => Made,
): Sequence<Made> {
  function* pairs(): Generator<Made> {
    const beside = others[Symbol.iterator]();
    for (const item of list) yield make(item, beside.next().value as Other);
  }
  return isHeld(list) ? [...pairs()] : { length: list.length, [Symbol.iterator]: pairs };
}

/** Makes every item once, so that a fault in any of them is thrown now. */
export function checked<Item>(list: Sequence<Item>): Sequence<Item> {
  if (!isHeld(list)) someOf(list, () => false);
  return list;
}

export function firstOf<Item>(list: Iterable<Item>, count: number): Item[] {
  const first: Item[] = [];
  if (count > 0) someOf(list, (item) => first.push(item) >= count);
  return first;
}
