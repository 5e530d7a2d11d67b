import { constants } from 'node:buffer';
import { readFileSync, statSync, type Stats } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { decode } from '#core/formats/bytes/decode';
import { megabytes } from '#core/formats/bytes/file-size';
import { limits } from '#core/model/limits';
import { messageOf, Problem } from '#core/model/problem';

/** V8 gives a string of 128 kB or more a page of its own, which is slow to get and to free. */
const chunkLength = 48 * 1024;

export function causeOf(error: unknown): string {
  const { errno = 0 } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? messageOf(error);
}

export function cannotRead(path: string, error: unknown): Problem {
  if (error instanceof Problem) return error;
  return new Problem(`Cannot read ${path}: ${causeOf(error)}.`);
}

/** Throws if a file was written to between the two looks at it. */
export function checkUnchanged(path: string, before: Stats, after: Stats): void {
  if (before.isFile() && (after.size !== before.size || after.mtimeMs !== before.mtimeMs))
    throw new Problem(`${path} changed while it was read. Run the command again.`);
}

/** `advice` is for a file that is too large. */
export async function readBytes(path: string, advice = ''): Promise<Uint8Array> {
  try {
    if ((await stat(path)).size <= limits.fileBytes) return await readFile(path);
  } catch (error) {
    throw cannotRead(path, error);
  }
  throw new Problem(
    `${path} is larger than the limit of ${megabytes(limits.fileBytes)}. ${advice}`.trimEnd(),
  );
}

/** Why `readText` would refuse the file, if it is longer than Node lets a text be. */
function tooLongToRead(path: string): string | undefined {
  const { size } = statSync(path);
  if (size <= constants.MAX_STRING_LENGTH) return undefined;
  return `it is ${megabytes(size)}, and the limit is ${megabytes(constants.MAX_STRING_LENGTH)}`;
}

export function readText(path: string): string {
  let bytes: Uint8Array;
  try {
    const excess = tooLongToRead(path);
    if (excess) throw new Error(excess);
    bytes = readFileSync(path);
  } catch (error) {
    throw cannotRead(path, error);
  }
  try {
    return decode(bytes);
  } catch {
    throw new Problem(`${path} is not UTF-8 text. Save it as UTF-8.`);
  }
}

/** For text that may be too long for one string. */
export function* inChunks(pieces: Iterable<string>): Generator<string> {
  let chunk = '';
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < chunkLength) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}
