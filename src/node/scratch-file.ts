import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Problem } from '#core/model/problem';
import { causeOf } from './files';

/** Fills the buffer from that place in the file, as far as the file goes. */
export function readAt(descriptor: number, buffer: Buffer, start: number): Buffer {
  let filled = 0;
  while (filled < buffer.length) {
    const count = readSync(descriptor, buffer, filled, buffer.length - filled, start + filled);
    if (count === 0) break;
    filled += count;
  }
  return buffer.subarray(0, filled);
}

/** In bytes. Enough for a file at the sheet's limit, at two bytes a character. */
const mostInMemory = 512 * 2 ** 20;

/** Stands in for a file that could not be made, as in a read-only container. */
interface Memory {
  readonly bytes: Buffer;
  readonly cause: unknown;
}

function newPlace(): number | Memory {
  try {
    const path = join(tmpdir(), `goldsheet-${randomUUID()}.tmp`);
    const descriptor = openSync(path, 'wx+', 0o600);
    unlinkSync(path);
    return descriptor;
  } catch (cause) {
    // The system gives it pages only as they are written.
    return { bytes: Buffer.allocUnsafe(mostInMemory), cause };
  }
}

/**
 * A temporary file that is made at its first write and loses its name at once. The system frees it
 * however the process ends, even by a kill.
 */
export class ScratchFile {
  size = 0;
  private place?: number | Memory;

  /** `content` completes "Cannot keep …". */
  constructor(private readonly content: string) {}

  append(bytes: Uint8Array): void {
    this.using((place) => {
      if (typeof place === 'number') {
        for (let done = 0; done < bytes.length;)
          done += writeSync(place, bytes, done, bytes.length - done, this.size + done);
      } else if (this.size + bytes.length <= mostInMemory) place.bytes.set(bytes, this.size);
      else throw place.cause;
    });
    this.size += bytes.length;
  }

  read(buffer: Buffer, start: number): Buffer {
    return this.using((place) =>
      typeof place === 'number'
        ? readAt(place, buffer, start)
        : buffer.subarray(0, place.bytes.subarray(start, this.size).copy(buffer)),
    );
  }

  close(): void {
    if (typeof this.place === 'number') closeSync(this.place);
    this.place = undefined;
  }

  private using<Result>(work: (place: number | Memory) => Result): Result {
    try {
      return work((this.place ??= newPlace()));
    } catch (error) {
      const variable = process.platform === 'win32' ? 'TEMP' : 'TMPDIR';
      throw new Problem(
        `Cannot keep ${this.content} in a temporary file in ${tmpdir()}: ${causeOf(error)}. Make room there, or set ${variable} to another folder.`,
      );
    }
  }
}
