import { constants, isUtf8 } from 'node:buffer';
import { megabytes } from '#core/formats/bytes/file-size';
import { listOf, type List } from '#core/model/lists/list';
import { messageOf, Problem } from '#core/model/problem';
import { formatCount } from '#core/model/wording';
import { longListsIn, type JsonPath, type LongList } from './json-outline';
import type { OpenFile } from './open-file';

interface JsonInParts {
  /** With its long lists empty. */
  readonly json: unknown;
  /** What the file has in one of the lists of `json`. Each item is parsed when it is asked for. */
  readonly itemsOf: (list: readonly unknown[]) => List<unknown>;
  /** Throws for a fault in any list that `itemsOf` was not asked about. */
  readonly checkUnread: () => void;
}

interface Reading {
  readonly name: string;
  readonly isLong: (path: JsonPath) => boolean;
  readonly refusal: (why: string) => Error;
}

const windowSize = 64 * 1024;
/** A faulty file up to this size is parsed whole, for the words that the sheet has for it too. */
const mostParsedWhole = 64 * 2 ** 20;

const spelled = (path: JsonPath): string =>
  path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`))
    .join('')
    .slice(1);

/** Reads JSON that may be longer than a string can be. The file must stay open for `itemsOf`. */
export function readInParts(file: OpenFile, { name, isLong, refusal }: Reading): JsonInParts {
  const bytesAt = (start: number, end: number): Buffer =>
    file.read(Buffer.allocUnsafe(end - start), start);
  function textOf(bytes: Buffer): string {
    if (!isUtf8(bytes)) throw new Problem(`${name} is not UTF-8 text. Save it as UTF-8.`);
    return bytes.toString();
  }
  function checkLength(what: string, size: number): void {
    const most = constants.MAX_STRING_LENGTH;
    if (size > most)
      throw refusal(`${what} is ${megabytes(size)}, and the limit is ${megabytes(most)}`);
  }
  const start = bytesAt(0, 3).toString() === '\uFEFF' ? 3 : 0;

  /** `inFile` says where a byte of the text is. */
  function syntaxFault(error: unknown, text: string, inFile: (byte: number) => number): string {
    try {
      if (file.size <= mostParsedWhole) JSON.parse(textOf(bytesAt(start, file.size)));
    } catch (whole) {
      throw whole instanceof Problem ? whole : refusal(messageOf(whole));
    }
    return messageOf(error).replace(/position (\d+).*$/, (_, position: string) => {
      return `byte ${formatCount(inFile(Buffer.byteLength(text.slice(0, Number(position)))))}`;
    });
  }

  function itemsIn({ path, bounds }: LongList): List<unknown> {
    let buffer = Buffer.alloc(0);
    let window: { start: number; bytes: Buffer } = { start: 0, bytes: buffer };
    const placeOf = (index: number): string =>
      `${spelled([...path, index])}, from byte ${formatCount((bounds[index] as number) + 1)}`;
    function bytesOf(index: number): Buffer {
      const [from, to] = [(bounds[index] as number) + 1, bounds[index + 1] as number];
      if (from < window.start || to > window.start + window.bytes.length) {
        if (buffer.length < to - from) {
          checkLength(`${placeOf(index)},`, to - from);
          buffer = Buffer.allocUnsafe(Math.max(windowSize, to - from));
        }
        window = { start: from, bytes: file.read(buffer, from) };
      }
      return window.bytes.subarray(from - window.start, to - window.start);
    }
    const isEmpty = bounds.length === 2 && /^[ \t\n\r]*$/.test(bytesOf(0).toString('latin1'));
    return listOf(isEmpty ? 0 : bounds.length - 1, (index) => {
      const bytes = bytesOf(index);
      // A cut may fall inside a character, which says nothing of the file's encoding.
      const isCutOff = bounds[index + 1] === file.size;
      const text = isCutOff ? bytes.toString() : textOf(bytes);
      try {
        return JSON.parse(text) as unknown;
      } catch (error) {
        const why = syntaxFault(error, text, (byte) => (bounds[index] as number) + 1 + byte);
        throw refusal(`${placeOf(index)}: ${why}`);
      }
    });
  }

  const lists = longListsIn(file, isLong);
  const unread = new Set(lists);
  function checkUnread(): void {
    for (const list of unread) {
      const items = itemsIn(list);
      for (let index = 0; index < items.length; index++) items.at(index);
    }
  }

  /** All but the items. In their place, each long list has its number. */
  function parseRest(): unknown {
    const starts = [start, ...lists.map(({ bounds }) => bounds.at(-1) as number)];
    const parts = starts.map((from, index) => {
      const opening = lists[index]?.bounds[0];
      const size = (opening === undefined ? file.size : opening + 1) - from;
      return { from, size, mark: opening === undefined ? '' : String(index) };
    });
    const total = parts.reduce((sum, { size, mark }) => sum + size + mark.length, 0);
    checkLength('what it has beside its cases', total);
    const text = parts.map((it) => textOf(bytesAt(it.from, it.from + it.size)) + it.mark).join('');
    function inFile(byte: number): number {
      for (const { from, size, mark } of parts) {
        if (byte < size + mark.length) return from + byte;
        byte -= size + mark.length;
      }
      return file.size;
    }
    try {
      return JSON.parse(text);
    } catch (error) {
      throw refusal(syntaxFault(error, text, inFile));
    }
  }
  let json: unknown;
  try {
    json = parseRest();
  } catch (error) {
    // A stray quote in an item garbles all that follows, and the item is the place to name.
    checkUnread();
    throw error;
  }

  const found = new Map<unknown, LongList>();
  for (const [index, list] of lists.entries()) {
    const value = list.path.reduce((within, key) => Reflect.get(Object(within), key), json);
    // Of a key that comes twice, only the later is there.
    if (Array.isArray(value) && value[0] === index)
      found.set(Object.assign(value, { length: 0 }), list);
  }
  function itemsOf(given: readonly unknown[]): List<unknown> {
    const list = found.get(given);
    if (!list) return given;
    unread.delete(list);
    return itemsIn(list);
  }
  return { json, itemsOf, checkUnread };
}
