import { createHash } from 'node:crypto';
import type { BigIntStats } from 'node:fs';
import type { FileWrite } from '#core/folder/protocol';
import { Problem } from '#core/model/problem';
import { readBytes } from '../files';
import { checkSize } from './bounds';
import type { ByStamp } from './by-stamp';

/** A file's bytes. An edit shares the pieces that it leaves alone, and copies nothing. */
export interface Contents {
  readonly pieces: readonly Uint8Array[];
  readonly size: number;
  readonly version: string;
}

/** A larger file's version after an edit is made from its last version and the edit. */
const mostHashed = 2 ** 20;
const mostPieces = 2048;

function digest(parts: readonly (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part);
  return hash.digest('hex').slice(0, 32);
}

function contentsOf(bytes: Uint8Array): Contents {
  return { pieces: [bytes], size: bytes.length, version: digest([bytes]) };
}

export function joined({ pieces }: Contents): Uint8Array {
  return (pieces.length === 1 && pieces[0]) || Buffer.concat(pieces);
}

function holds({ pieces, size }: Contents, bytes: Uint8Array): boolean {
  let at = 0;
  const isNext = (piece: Uint8Array): boolean =>
    Buffer.compare(piece, bytes.subarray(at, (at += piece.length))) === 0;
  return size === bytes.length && pieces.every(isNext);
}

/** A file that was only touched keeps its version. */
export async function readContents(
  kept: ByStamp<Contents>,
  path: string,
  stats: BigIntStats,
): Promise<Contents> {
  const known = kept.get(path, stats);
  if (known) return known;
  const readAt = Date.now();
  const bytes = await readBytes(path);
  const last = kept.last(path);
  return kept.set(path, stats, readAt, last && holds(last, bytes) ? last : contentsOf(bytes));
}

export function edited(given: Contents | undefined, { path, change }: FileWrite): Contents {
  if ('text' in change) {
    checkSize(path, Buffer.byteLength(change.text));
    return contentsOf(Buffer.from(change.text));
  }
  const before = given ?? contentsOf(new Uint8Array());
  const pieces: Uint8Array[] = [];
  let [index, pieceStart, at] = [0, 0, 0];
  function advance(to: number, keeps: boolean): void {
    if (to < at || to > before.size)
      throw new Problem(`An edit of ${path} is out of order, or past the end of the file.`);
    for (let piece = before.pieces[index]; piece && at < to; piece = before.pieces[index]) {
      const pieceEnd = pieceStart + piece.length;
      const stop = Math.min(to, pieceEnd);
      if (keeps) pieces.push(piece.subarray(at - pieceStart, stop - pieceStart));
      at = stop;
      if (at === pieceEnd) [index, pieceStart] = [index + 1, pieceEnd];
    }
  }
  for (const { start, end, text } of change) {
    advance(start, true);
    advance(end, false);
    pieces.push(Buffer.from(text));
  }
  advance(before.size, true);
  const size = pieces.reduce((sum, { length }) => sum + length, 0);
  checkSize(path, size);
  if (size <= mostHashed || pieces.length > mostPieces) return contentsOf(Buffer.concat(pieces));
  return { pieces, size, version: digest([before.version, JSON.stringify(change)]) };
}
