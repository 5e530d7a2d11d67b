import { comparePlainly, ordersPlainly } from './plain-letters';

/** How much of a text decides its rough place. */
const keyLength = 32;
/** With fewer, asking how the language orders plain letters costs more than it saves. */
const manyTexts = 1000;
const zero = 0x30;
/** The rank of the places past a text's end. */
const ended = 0;

const isDigit = (unit: number): boolean => unit >= zero && unit <= zero + 9;

/** The start of each text, with a run of digits led by its length so that 9 comes before 10. */
function startsOf(texts: readonly string[], isUsed: Uint8Array): Uint16Array {
  const starts = new Uint16Array(texts.length * keyLength);
  texts.forEach((text, index) => {
    const end = (index + 1) * keyLength;
    let at = end - keyLength;
    let isInNumber = false;
    const { length } = text;
    for (let place = 0; place < length && at < end; place++) {
      const unit = text.charCodeAt(place);
      if (isDigit(unit) && !isInNumber) {
        let digits = 1;
        while (digits < 9 && isDigit(text.charCodeAt(place + digits))) digits++;
        starts[at++] = zero + digits;
      }
      isInNumber = isDigit(unit);
      isUsed[unit] = 1;
      if (at < end) starts[at++] = unit;
    }
  });
  return starts;
}

/** By character: its place in the alphabet, which it shares with its other forms. */
function ranksOf(isUsed: Uint8Array, byLetter: Intl.Collator): Uint16Array {
  const letters: string[] = [];
  isUsed.fill(1, zero, zero + 10);
  for (let unit = isUsed.indexOf(1); unit >= 0; unit = isUsed.indexOf(1, unit + 1))
    letters.push(String.fromCharCode(unit));
  const ranks = new Uint16Array(isUsed.length);
  let rank = ended + 1;
  letters.sort(byLetter.compare).forEach((letter, index) => {
    if (byLetter.compare(letters[index - 1] ?? '', letter) !== 0) rank++;
    ranks[letter.charCodeAt(0)] = rank;
  });
  return ranks;
}

/** A three-way radix quicksort, which never reads again the start that some texts share. */
function roughOrder(starts: Uint16Array, ranks: Uint16Array): Uint32Array {
  const order = new Uint32Array(starts.length / keyLength);
  for (let index = 0; index < order.length; index++) order[index] = index;
  /** Beside `order`: each text's rank at the place that its stretch is being sorted by. */
  const keys = new Uint16Array(order.length);

  function sortFrom(place: number, from: number, to: number): void {
    if (to - from < 2) return;
    for (let at = from; at < to; at++) {
      keys[at] = ranks[starts[(order[at] as number) * keyLength + place] as number] as number;
    }
    partition(place, from, to);
  }

  function partition(place: number, from: number, to: number): void {
    const pivot = keys[(from + to) >>> 1] as number;
    let lower = from;
    let higher = to;
    for (let at = from; at < higher; at++) {
      const key = keys[at] as number;
      if (key === pivot) continue;
      const other = key < pivot ? lower++ : --higher;
      const index = order[at] as number;
      order[at] = order[other] as number;
      keys[at] = keys[other] as number;
      order[other] = index;
      keys[other] = key;
      if (key > pivot) at--;
    }
    if (lower - from > 1) partition(place, from, lower);
    if (to - higher > 1) partition(place, higher, to);
    if (pivot !== ended && place + 1 < keyLength) sortFrom(place + 1, lower, higher);
    else if (higher - lower > 1) order.subarray(lower, higher).sort();
  }

  sortFrom(0, 0, order.length);
  return order;
}

/**
 * The texts' indexes in the order of the user's language; equal texts keep theirs. The collator is
 * slow, so cheap keys put the texts nearly in order first. The collator still has the last
 * word, except on two texts that first differ in a plain letter.
 */
export function collatedOrder(texts: readonly string[], language?: string): number[] {
  const { compare } = new Intl.Collator(language, { numeric: true });
  const byLetter = new Intl.Collator(language, { sensitivity: 'base' });
  const plainLength = texts.length >= manyTexts && ordersPlainly(byLetter) ? keyLength : 0;
  const isUsed = new Uint8Array(2 ** 16);
  const starts = startsOf(texts, isUsed);
  const order = roughOrder(starts, ranksOf(isUsed, byLetter));
  const indexes = texts.map((_, at) => order[at] as number);
  return indexes.sort((a, b) => {
    const plainly = comparePlainly(starts, a * keyLength, b * keyLength, plainLength);
    if (plainly) return plainly;
    const first = texts[a] as string;
    const second = texts[b] as string;
    return (first === second ? 0 : compare(first, second)) || a - b;
  });
}
