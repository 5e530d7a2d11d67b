import { fingerprint } from '#core/model/fingerprint';

// A very large copy is plain text, so its marks are kept here, for a paste in any tab.

/** Its two ends, without the CRs that Windows adds. */
function keyFor(text: string): string {
  const plain = (part: string): string => part.replaceAll('\r', '');
  return `${fingerprint(plain(text.slice(0, 2000)).slice(0, 500), plain(text.slice(-2000)).slice(-500))} `;
}

const name = 'goldsheet.last-copy';

/** `ends` is the text, or begins and ends as it does. */
export function storeMarks(ends: string, html: string): void {
  localStorage.setItem(name, keyFor(ends) + html);
}

/** The HTML that stands for the text, if that is the last large copy. */
export function storedMarks(text: string): string {
  const stored = localStorage.getItem(name);
  return stored?.startsWith(keyFor(text)) ? stored : '';
}
