import { parsed } from '#core/model/json-text';
import type { OpenFile } from './open-file';

export type JsonPath = readonly (string | number)[];

export interface LongList {
  readonly path: JsonPath;
  /** Where its opening bracket, each comma between items, and its end are in the file. */
  readonly bounds: number[];
}

const [quote, backslash, comma, colon] = [0x22, 0x5c, 0x2c, 0x3a];
const [openList, closeList, openObject, closeObject] = [0x5b, 0x5d, 0x7b, 0x7d];

const chunkSize = 2 ** 20;
/** No long list is looked for deeper than this, or under a longer key. */
const [deepest, longestKey] = [6, 200];

/**
 * Finds the items of a JSON file's long lists, whatever its layout. It only follows brackets and
 * quotes, several times faster than a parser in JavaScript, and leaves all checks to `JSON.parse`.
 */
export function longListsIn(file: OpenFile, isLong: (path: JsonPath) => boolean): LongList[] {
  const lists: LongList[] = [];
  const path: (string | number)[] = [];
  let list: LongList | undefined;
  /** Within a long list, or below `deepest`. */
  let untracked = 0;
  let isInString = false;
  let stringStart = 0;

  function keyBefore(end: number): string {
    const bytes = file.read(
      Buffer.allocUnsafe(Math.min(end - stringStart, longestKey)),
      stringStart,
    );
    return String(parsed(bytes.toString()));
  }
  function follow(byte: number, place: number): void {
    const last = path.length - 1;
    if (byte === openList && isLong(path)) {
      lists.push((list = { path: [...path], bounds: [place] }));
      untracked++;
    } else if (byte === openList || byte === openObject) {
      if (path.length === deepest) untracked++;
      else path.push(byte === openList ? 0 : '');
    } else if (byte === closeList || byte === closeObject) path.pop();
    else if (byte === colon && typeof path[last] === 'string') path[last] = keyBefore(place);
    else if (byte === comma && typeof path[last] === 'number') path[last]++;
  }
  /** Gives how far it read, which is one past the chunk if that ends in a backslash. */
  function scan(chunk: Buffer, start: number): number {
    const { length } = chunk;
    let at = 0;
    for (; at < length; at++) {
      if (isInString) {
        while (at < length && chunk[at] !== quote) at += chunk[at] === backslash ? 2 : 1;
        if (at >= length) break;
        isInString = false;
        continue;
      }
      const byte = chunk[at] as number;
      if (byte === quote) {
        isInString = true;
        if (untracked === 0) stringStart = start + at;
      } else if (untracked === 0) follow(byte, start + at);
      else if (byte === openList || byte === openObject) untracked++;
      else if (byte === comma && untracked === 1) list?.bounds.push(start + at);
      else if ((byte === closeList || byte === closeObject) && --untracked === 0) {
        list?.bounds.push(start + at);
        list = undefined;
      }
    }
    return at;
  }

  const buffer = Buffer.allocUnsafe(Math.min(chunkSize, file.size));
  for (let start = 0; start < file.size;) {
    const chunk = file.read(buffer, start);
    if (chunk.length === 0) break;
    start += scan(chunk, start);
  }
  list?.bounds.push(file.size);
  return lists;
}
