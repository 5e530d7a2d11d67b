import { distance } from 'fastest-levenshtein';

const surrogate = /[\uD800-\uDFFF]/;

/** The library counts UTF-16 units, so each code point is given one unit of its own. */
function oneUnitEach(texts: readonly string[]): string[] {
  const units = new Map<string, string>();
  return texts.map((text) =>
    text.replace(/./gsu, (character) => {
      if (!units.has(character)) units.set(character, String.fromCharCode(units.size));
      return units.get(character) as string;
    }),
  );
}

/** Levenshtein distance and the longer text's length, both in code points. */
export function editDistance(a: string, b: string): { edits: number; longer: number } {
  const [first = '', second = ''] =
    surrogate.test(a) || surrogate.test(b) ? oneUnitEach([a, b]) : [a, b];
  const edits = first === second ? 0 : distance(first, second);
  return { edits, longer: Math.max(first.length, second.length) };
}
