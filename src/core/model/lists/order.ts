import { generateNKeysBetween } from 'fractional-indexing';
import type { Ordered } from '../ids';
import { inParts, itemsPerStep, type Steps } from './steps';

/** Two tabs can pick the same key at once; the id then decides, the same way in both. */
export function byOrder(a: Ordered, b: Ordered): number {
  if (a.order !== b.order) return a.order < b.order ? -1 : 1;
  return a.id < b.id ? -1 : 1;
}

/** Order keys for `count` items between two neighbours; a missing neighbour is the list's end. */
export function ordersBetween(
  previous: Ordered | undefined,
  next: Ordered | undefined,
  count: number,
): string[] {
  if (!previous || previous.order !== next?.order) {
    return generateNKeysBetween(previous?.order, next?.order, count);
  }
  // Tied neighbours have no key between them, so the new items follow both.
  return generateNKeysBetween(previous.order, `${previous.order}01`, count);
}

/** `ordersBetween`, in steps. */
export function* orderingBetween(
  previous: Ordered | undefined,
  next: Ordered | undefined,
  count: number,
): Steps<string[]> {
  if (count <= itemsPerStep) return ordersBetween(previous, next, count);
  const ends = next ? ordersBetween(previous, next, Math.ceil(count / itemsPerStep)) : [];
  let last = previous?.order;
  return yield* inParts(Array<unknown>(count), ({ length }, start) => {
    const keys = generateNKeysBetween(last, ends[start / itemsPerStep], length);
    last = keys.at(-1);
    return keys;
  });
}

const digits = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';

/** The key that `ordersBetween` gives this place in a new list: a0 to az, b00 to bzz, and so on. */
export function orderAt(place: number): string {
  let [rest, length] = [place, 1];
  for (let count = digits.length; rest >= count; count *= digits.length, length++) rest -= count;
  let key = '';
  for (; key.length < length; rest = Math.floor(rest / digits.length))
    key = digits.charAt(rest % digits.length) + key;
  return String.fromCharCode(0x60 + length) + key;
}

export function orderBetween(previous: Ordered | undefined, next?: Ordered): string {
  return ordersBetween(previous, next, 1)[0] as string;
}
