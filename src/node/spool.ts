import { createCipheriv, randomBytes } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import type { GrowingList } from '#core/model/lists/sequence';
import { ScratchFile } from './scratch-file';

/** Small enough for its items to die young, which keeps the heap from growing. */
const batchSize = 64 * 1024;

/** A list that is kept in a temporary file, in batches. */
export class Spool<Item> implements GrowingList<Item> {
  length = 0;
  private readonly file = new ScratchFile('the cases');
  /** Where each written batch ends. */
  private readonly ends: number[] = [];
  private batch: Item[] = [];
  private size = 0;
  private readonly key: Buffer | undefined;

  /** With `isSecret`, the file is encrypted with a key that is never stored, since a disk keeps what it frees. */
  constructor(
    private readonly sizeOf: (item: Item) => number,
    isSecret = false,
  ) {
    this.key = isSecret ? randomBytes(32) : undefined;
  }

  push(item: Item): number {
    this.batch.push(item);
    this.size += this.sizeOf(item);
    if (this.size >= batchSize) this.write();
    return ++this.length;
  }

  *[Symbol.iterator](): Generator<Item> {
    let start = 0;
    for (const end of this.ends) {
      const bytes = this.file.read(Buffer.allocUnsafe(end - start), start);
      yield* deserialize(this.crypted(bytes, start)) as Item[];
      start = end;
    }
    yield* this.batch;
  }

  discard(): void {
    this.file.close();
  }

  /** In counter mode, one step both encrypts and decrypts. A batch's place is its nonce. */
  private crypted(bytes: Buffer, start: number): Buffer {
    if (!this.key) return bytes;
    const counter = Buffer.alloc(16);
    counter.writeBigUInt64BE(BigInt(start));
    return createCipheriv('aes-256-ctr', this.key, counter).update(bytes);
  }

  private write(): void {
    this.file.append(this.crypted(serialize(this.batch), this.file.size));
    this.ends.push(this.file.size);
    [this.batch, this.size] = [[], 0];
  }
}
