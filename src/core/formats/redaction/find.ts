// Finds the values in one text that is not JSON.
import { plainForms } from '#core/model/plain-forms';
import { findAccounts } from './accounts';
import { findEmails } from './emails';
import { blank, blankedOut, withoutOverlaps, type Context, type Finding } from './finding';
import { findKeys } from './keys';
import type { KnownValues } from './known-values';
import { findNumbers } from './numbers';

/** Text with its escapes read, and the way back to places in what was written. */
interface Unescaped {
  readonly text: string;
  /** Takes places in rising order. */
  readonly placeInSource: (index: number) => number;
}

export function unescaped(
  source: string,
  escape: RegExp,
  read: (escape: string) => string,
): Unescaped {
  const places: number[] = [];
  const shifts: number[] = [];
  const text = source.replace(escape, (written, index: number) => {
    const shift = shifts.at(-1) ?? 0;
    places.push(index - shift);
    shifts.push(shift + written.length - 1);
    return read(written);
  });
  let passed = 0;
  const placeInSource = (index: number): number => {
    while ((places[passed] ?? Infinity) < index) passed++;
    return index + (shifts[passed - 1] ?? 0);
  };
  return { text, placeInSource };
}

/** As in JSON that was cut short, a Python string or a URL. */
const looseEscape = /\\{1,16}(?:u[\da-fA-F]{4}|[nrt"'/])|%(?:40|2[0Bb])/g;
const codeEscape = /\\(?:u[\da-fA-F]{4}|[^])/g;
const controls: Partial<Record<string, string>> = { n: '\n', r: '\r', t: '\t', s: ' ' };

function readEscape(written: string): string {
  const code = /(?:\\u|%)([\da-f]+)$/i.exec(written)?.[1];
  if (code) return String.fromCharCode(parseInt(code, 16));
  const last = written.slice(-1);
  return controls[last] ?? (/\w/.test(last) ? blank : last);
}

/** A picture or a file, in which anything can occur by chance. */
const encoded = /(?<=;base64,)[\w+/=-]+|(?<![A-Za-z\d+/])[A-Za-z\d+/]{4097,}/g;
const longestKey = 4096;
const shortestValue = 4;

/** `isCode` says that it is a regular expression or a script, where `\.` is a point. */
export function findInText(
  source: string,
  context: Context,
  known: KnownValues,
  isCode = false,
): Finding[] {
  if (source.length < shortestValue) return [];
  const { text: read, placeInSource } = unescaped(
    source,
    isCode ? codeEscape : looseEscape,
    readEscape,
  );
  let text = plainForms(read);
  if (text.length > longestKey || text.includes(';base64,'))
    text = text.replace(encoded, (data) => blank.repeat(data.length));
  let found: Finding[] = [];
  const take = (findings: readonly Finding[]): void => {
    if (findings.length === 0) return;
    const taken = withoutOverlaps(findings);
    text = blankedOut(text, taken);
    found = found.concat(taken);
  };
  take([...findKeys(text, context, known), ...(text.includes('@') ? findEmails(text, known) : [])]);
  if (/\d/.test(text)) {
    take(findAccounts(text, context, known));
    take(findNumbers(text, context, known));
  }
  return withoutOverlaps(found).map(({ start, end, kind, value }) => ({
    start: placeInSource(start),
    end: placeInSource(end),
    kind,
    value,
  }));
}
