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

/** Stands in for a file that could not be made, as in a read-only container, or cannot grow. */
interface Memory {
  readonly bytes: Buffer;
  /** The place in the file from which it does. */
  readonly start: number;
  readonly cause: unknown;
}

function openNameless(): number {
  const path = join(tmpdir(), `goldsheet-${randomUUID()}.tmp`);
  const descriptor = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return descriptor;
}

/**
 * A temporary file that is made at its first write and loses its name at once. The system frees it
 * however the process ends, even by a kill.
 */
export class ScratchFile {
  size = 0;
  private descriptor?: number;
  private memory?: Memory;

  /** `content` completes "Cannot keep …". */
  constructor(private readonly content: string) {}

  append(bytes: Uint8Array): void {
    if (!this.memory) this.write(bytes);
    if (this.memory) {
      const at = this.size - this.memory.start;
      if (at + bytes.length > mostInMemory) throw this.problem(this.memory.cause);
      this.memory.bytes.set(bytes, at);
    }
    this.size += bytes.length;
  }

  read(buffer: Buffer, start: number): Buffer {
    const { descriptor, memory, size } = this;
    const onDisk = buffer.subarray(0, Math.max(0, (memory?.start ?? size) - start));
    let filled: number;
    try {
      filled = descriptor === undefined ? 0 : readAt(descriptor, onDisk, start).length;
    } catch (error) {
      throw this.problem(error);
    }
    if (memory && filled < buffer.length) {
      const rest = memory.bytes.subarray(start + filled - memory.start, size - memory.start);
      filled += rest.copy(buffer, filled);
    }
    return buffer.subarray(0, filled);
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = this.memory = undefined;
  }

  private write(bytes: Uint8Array): void {
    try {
      this.descriptor ??= openNameless();
      for (let done = 0; done < bytes.length;)
        done += writeSync(this.descriptor, bytes, done, bytes.length - done, this.size + done);
    } catch (cause) {
      // The system gives it pages only as they are written.
      this.memory = { bytes: Buffer.allocUnsafe(mostInMemory), start: this.size, cause };
    }
  }

  private problem(cause: unknown): Problem {
    const variable = process.platform === 'win32' ? 'TEMP' : 'TMPDIR';
    return new Problem(
      `Cannot keep ${this.content} in a temporary file in ${tmpdir()}: ${causeOf(cause)}. Make room there, or set ${variable} to another folder.`,
    );
  }
}
