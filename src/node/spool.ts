import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { GrowingList } from '#core/model/long-lists';
import { Problem } from '#core/model/problem';
import { causeOf } from './files';

/** Small enough for its items to die young, which keeps the heap from growing. */
const batchSize = 64 * 1024;

const unused = new FinalizationRegistry(closeSync);

/** It loses its name at once, so no one else can open it and not even a kill leaves it behind. */
function namelessFile(): number {
  const path = join(tmpdir(), `goldsheet-${randomUUID()}`);
  const file = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return file;
}

/** A list that is kept in a temporary file, in batches. */
export class Spool<Item> implements GrowingList<Item> {
  length = 0;
  private file?: number;
  /** Where each written batch ends. */
  private readonly ends: number[] = [];
  private batch: Item[] = [];
  private size = 0;

  constructor(private readonly sizeOf: (item: Item) => number) {}

  push(item: Item): number {
    this.batch.push(item);
    this.size += this.sizeOf(item);
    if (this.size >= batchSize) this.write();
    return ++this.length;
  }

  *[Symbol.iterator](): Generator<Item> {
    let start = 0;
    for (const end of this.ends) {
      yield* this.read(start, end);
      start = end;
    }
    yield* this.batch;
  }

  discard(): void {
    if (this.file !== undefined && unused.unregister(this)) closeSync(this.file);
    this.file = -1;
  }

  private write(): void {
    const bytes = serialize(this.batch);
    const start = this.ends.at(-1) ?? 0;
    try {
      if (this.file === undefined) unused.register(this, (this.file = namelessFile()), this);
      for (let done = 0; done < bytes.length;)
        done += writeSync(this.file, bytes, done, bytes.length - done, start + done);
    } catch (error) {
      throw new Problem(
        `Cannot write a temporary file in ${tmpdir()}: ${causeOf(error)}. A large file of cases needs one. Set TMPDIR (on Windows, TEMP) to a folder with room.`,
      );
    }
    this.ends.push(start + bytes.length);
    [this.batch, this.size] = [[], 0];
  }

  private read(start: number, end: number): Item[] {
    const bytes = Buffer.allocUnsafe(end - start);
    if (readSync(this.file as number, bytes, 0, bytes.length, start) < bytes.length)
      throw new Problem(`A temporary file in ${tmpdir()} was cut short.`);
    return deserialize(bytes) as Item[];
  }
}
