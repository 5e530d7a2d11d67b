const letters = Array.from('abcdefghijklmnopqrstuvwxyz');
const [space, a, z, lowerCaseBit, lastAscii] = [0x20, 0x61, 0x7a, 0x20, 0x7f];

/**
 * Whether the language orders a space and A to Z one character at a time. Czech, whose "ch" follows
 * "h", does not. Every language with a longer group of such letters also has a pair.
 */
export function ordersPlainly(byLetter: Intl.Collator): boolean {
  const plain = [' ', ...letters];
  const pairs = plain.flatMap((first) => plain.map((second) => first + second));
  return [pairs, pairs.map((pair) => pair.toUpperCase())].every((list) =>
    list.every((pair, at) => byLetter.compare(list[at - 1] ?? '', pair) < 0),
  );
}

/** 0 for what is neither a space nor A to Z. */
function plainRank(unit: number): number {
  const lower = unit | lowerCaseBit;
  return unit === space || (lower >= a && lower <= z) ? lower : 0;
}

/**
 * Compares two stretches of `units` as a collator that `ordersPlainly` would, if they are ASCII until
 * after the first character in which they differ, and that is a letter or a space. Otherwise 0.
 */
export function comparePlainly(
  units: Uint16Array,
  first: number,
  second: number,
  length: number,
): number {
  for (let place = 0; place + 1 < length; place++) {
    const one = units[first + place] as number;
    const other = units[second + place] as number;
    if (one === other) {
      if (one > lastAscii) return 0;
      continue;
    }
    // An accent can follow its letter, and make it another.
    const next = units[first + place + 1] as number;
    const otherNext = units[second + place + 1] as number;
    if ((next | otherNext) > lastAscii) return 0;
    const rank = plainRank(one);
    const otherRank = plainRank(other);
    return rank && otherRank && rank - otherRank;
  }
  return 0;
}
