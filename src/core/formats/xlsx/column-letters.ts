/** 0 is A, and 26 is AA. */
export function columnLetters(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : columnLetters(Math.floor(index / 26) - 1) + last;
}

/** The column of an address such as AB12. */
export function columnIndex(address: string): number {
  const [letters] = /^[A-Z]{1,3}(?=\d)/.exec(address) ?? [];
  if (!letters) throw new Error('a cell has no valid address');
  return Array.from(letters).reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}
