const collator = new Intl.Collator(undefined, { numeric: true });
const byLetter = new Intl.Collator(undefined, { sensitivity: 'base' });

/** How much of a text decides its rough place. */
const keyLength = 40;
const zero = 0x30;

const isDigit = (unit: number): boolean => unit >= zero && unit <= zero + 9;

/** The start of each text, with a run of digits led by its length so that 9 comes before 10. */
function startsOf(texts: readonly string[]): Uint16Array {
  const starts = new Uint16Array(texts.length * keyLength);
  texts.forEach((text, index) => {
    const end = (index + 1) * keyLength;
    let at = end - keyLength;
    let isInNumber = false;
    for (let place = 0; place < text.length && at < end; place++) {
      const unit = text.charCodeAt(place);
      if (isDigit(unit) && !isInNumber) {
        let digits = 1;
        while (digits < 9 && isDigit(text.charCodeAt(place + digits))) digits++;
        starts[at++] = zero + digits;
      }
      isInNumber = isDigit(unit);
      if (at < end) starts[at++] = unit;
    }
  });
  return starts;
}

/** Replaces each character by its place in the alphabet, which it shares with its other forms. */
function rankInPlace(units: Uint16Array): void {
  const ranks = new Uint16Array(2 ** 16);
  const letters: string[] = [];
  for (let at = 0; at < units.length; at++) {
    const unit = units[at] as number;
    if (ranks[unit] === 0) letters.push(String.fromCharCode(unit));
    ranks[unit] = 1;
  }
  let rank = 0;
  letters.sort(byLetter.compare).forEach((letter, index) => {
    if (byLetter.compare(letters[index - 1] ?? '', letter) !== 0) rank++;
    ranks[letter.charCodeAt(0)] = rank;
  });
  for (let at = 0; at < units.length; at++) units[at] = ranks[units[at] as number] as number;
}

/**
 * In the order of the user's language. The collator is slow, so cheap keys put the texts nearly in
 * order first. It still has the last word, but then needs far fewer comparisons.
 */
export function collated(texts: readonly string[]): string[] {
  const keys = startsOf(texts);
  rankInPlace(keys);
  const byKey = (a: number, b: number): number => {
    for (let place = 0; place < keyLength; place++) {
      const gap = (keys[a + place] as number) - (keys[b + place] as number);
      if (gap !== 0) return gap;
    }
    return 0;
  };
  return texts
    .map((_, index) => index * keyLength)
    .sort(byKey)
    .map((start) => texts[start / keyLength] as string)
    .sort(collator.compare);
}
