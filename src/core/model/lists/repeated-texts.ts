import { fingerprint } from '../fingerprint';
import { isHeld, type Sequence } from './sequence';

/** A set of fingerprints, at 8 bytes each. */
export class Fingerprints {
  private readonly sorted: Float64Array;

  constructor(all: Float64Array) {
    this.sorted = all.slice().sort();
  }

  get haveRepeats(): boolean {
    return this.sorted.some((hash, at) => hash === this.sorted[at + 1]);
  }

  /** A number below the count that equal fingerprints share, or -1 for one that is not here. */
  slotOf(hash: number): number {
    let [low, high] = [0, this.sorted.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.sorted[middle] as number) < hash) low = middle + 1;
      else high = middle;
    }
    return this.sorted[low] === hash ? low : -1;
  }

  isRepeated(hash: number): boolean {
    return this.sorted[this.slotOf(hash) + 1] === hash;
  }
}

/**
 * The place where each repeated text first stands, in the order of their second places. An item
 * without a text is passed over. Of a long list, only texts that share a fingerprint are held.
 */
export function repeatedTexts<Item>(
  list: Sequence<Item>,
  textOf: (item: Item) => string | undefined,
): Map<string, number> {
  const repeated = new Map<string, number>();
  const hashes = isHeld(list) ? undefined : fingerprintsOf(list, textOf);
  if (hashes && !hashes.haveRepeats) return repeated;
  const firstPlaces = new Map<string, number>();
  let place = 0;
  for (const item of list) {
    const text = textOf(item);
    if (text !== undefined && (!hashes || hashes.isRepeated(fingerprint(text)))) {
      const first = firstPlaces.get(text);
      if (first === undefined) firstPlaces.set(text, place);
      else repeated.set(text, first);
    }
    place++;
  }
  return repeated;
}

export function repeatsIn(texts: Sequence<string>): string[] {
  return [...repeatedTexts(texts, (text) => text).keys()];
}

function fingerprintsOf<Item>(
  list: Sequence<Item>,
  textOf: (item: Item) => string | undefined,
): Fingerprints {
  const all = new Float64Array(list.length);
  let count = 0;
  for (const item of list) {
    const text = textOf(item);
    if (text !== undefined) all[count++] = fingerprint(text);
  }
  return new Fingerprints(all.subarray(0, count));
}
