import type { Case } from '../dataset';

/** A few names stand on every case. */
const keys = new Map<string, string>();

/** The same for two spellings of a name that differ in capitals, spaces or how accents are stored. */
export function personKey(name: string): string {
  const known = keys.get(name);
  if (known !== undefined) return known;
  // By way of capitals, so that ß is ss, and Turkish and English agree on what an i is.
  const folded = name.toLowerCase().toUpperCase().normalize('NFKC').replaceAll('İ', 'I');
  const key = folded.trim().replace(/\s+/g, ' ');
  // A team server is given names for as long as it runs.
  if (keys.size > 10_000) keys.clear();
  keys.set(name, key);
  return key;
}

export function isAssignedTo({ assignedTo }: Case, person: string): boolean {
  return !!assignedTo?.some((name) => personKey(name) === personKey(person));
}

export function isSplit(cases: readonly Case[]): boolean {
  return cases.some(({ assignedTo }) => assignedTo?.length);
}
