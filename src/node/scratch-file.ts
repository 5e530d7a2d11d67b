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

/**
 * A temporary file that is made at its first write and loses its name at once. The system frees it
 * however the process ends, even by a kill.
 */
export class ScratchFile {
  size = 0;
  private descriptor?: number;

  /** `content` completes "Cannot keep …". */
  constructor(private readonly content: string) {}

  append(bytes: Uint8Array): void {
    this.using((descriptor) => {
      for (let done = 0; done < bytes.length;)
        done += writeSync(descriptor, bytes, done, bytes.length - done, this.size + done);
    });
    this.size += bytes.length;
  }

  read(buffer: Buffer, start: number): Buffer {
    return this.using((descriptor) => readAt(descriptor, buffer, start));
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  private using<Result>(work: (descriptor: number) => Result): Result {
    try {
      if (this.descriptor === undefined) {
        const path = join(tmpdir(), `goldsheet-${randomUUID()}.tmp`);
        this.descriptor = openSync(path, 'wx+', 0o600);
        unlinkSync(path);
      }
      return work(this.descriptor);
    } catch (error) {
      const variable = process.platform === 'win32' ? 'TEMP' : 'TMPDIR';
      throw new Problem(
        `Cannot keep ${this.content} in a temporary file in ${tmpdir()}: ${causeOf(error)}. Make room there, or set ${variable} to another folder.`,
      );
    }
  }
}
