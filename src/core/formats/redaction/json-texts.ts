// Rewrites the texts within a cell. Where the cell is JSON, no other byte of it changes.
import { readJson } from '#core/model/json-text';
import { measureValue, stringOf } from '../json/json-text';
import { unescaped } from './find';
import type { Context } from './finding';

export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Gives its splices in order. */
type Rewrite = (text: string, context: Context) => Splice[];

export function spliced(text: string, splices: readonly Splice[]): string {
  let result = '';
  let at = 0;
  for (const splice of splices) {
    result += text.slice(at, splice.start) + splice.text;
    at = splice.end;
  }
  return result + text.slice(at);
}

const jsonEscape = /\\(?:u....|.)/g;
/** Such a key says nothing without the one above it: `"phone": {"number": …}`. */
const vagueKey = /^(?:number|no|home|work|primary)$/;
const spokenKey = /^(?:content|text|value|parts)$/;

/** In JSON that stands within other text, a number that becomes a placeholder needs quotes too. */
function withQuotes(text: string, splice: Splice): Splice {
  const { start, end } = splice;
  const key = /(\\*)": ?$/.exec(text.slice(Math.max(0, start - 12), start));
  const isBare =
    key && /^[\d.]+$/.test(text.slice(start, end)) && /^\s*[,}]/.test(text.slice(end, end + 20));
  return isBare ? { ...splice, text: `${key[1] ?? ''}"${splice.text}${key[1] ?? ''}"` } : splice;
}

export function splicesIn(text: string, context: Context, rewrite: Rewrite): Splice[] {
  const json = /^\s*(?:[[{"]|```|~~~)/.test(text) ? readJson(text) : undefined;
  if (!json || 'fault' in json) return rewrite(text, context).map((each) => withQuotes(text, each));

  const splices: Splice[] = [];
  const offset = text.indexOf(json.source);
  const { source } = json;
  /** For each open object or list, its own label. */
  const outer: string[] = [];
  let { label, asked } = context;
  const tokenStart = /["\d[\]{}-]/g;
  const colon = /\s*:/y;
  for (let match; (match = tokenStart.exec(source));) {
    const { 0: first, index } = match;
    if (first === '{' || first === '[') outer.push(label);
    else if (first === '}' || first === ']') label = outer.pop() ?? '';
    else {
      const { end } = measureValue(source, index);
      tokenStart.lastIndex = colon.lastIndex = end;
      const token = source.slice(index, end);
      const start = offset + index;
      if (first !== '"') {
        const [whole] = rewrite(token, { label });
        if (whole?.start === 0 && whole.end === token.length)
          splices.push({ start, end: offset + end, text: `"${whole.text}"` });
        continue;
      }
      const inner = stringOf(token);
      const isKey = colon.test(source);
      const isSpoken = !isKey && spokenKey.test(label);
      const within = splicesIn(
        inner,
        { label: isKey ? '' : label, ...(isSpoken && { asked }) },
        rewrite,
      );
      for (const splice of inString(token, start, within)) splices.push(splice);
      if (isKey) label = vagueKey.test(inner) ? (outer.at(-1) ?? '') : inner.slice(-80);
      if (isSpoken) asked = inner.slice(-120);
    }
  }
  return splices;
}

/** Splices of a JSON string's text, as splices of the JSON in which that string starts at `start`. */
function inString(token: string, start: number, splices: readonly Splice[]): Splice[] {
  if (splices.length === 0) return [];
  const { placeInSource } = unescaped(token.slice(1), jsonEscape, () => ' ');
  return splices.map((splice) => ({
    start: start + 1 + placeInSource(splice.start),
    end: start + 1 + placeInSource(splice.end),
    text: JSON.stringify(splice.text).slice(1, -1),
  }));
}
