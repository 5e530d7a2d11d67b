import { deserialize, serialize } from 'node:v8';
import type { GrowingList } from '#core/model/sequence';
import { ScratchFile } from './scratch-file';

/** Small enough for its items to die young, which keeps the heap from growing. */
const batchSize = 64 * 1024;

/** A program that uses the library may read many files. */
const unused = new FinalizationRegistry((file: ScratchFile) => file.close());

/** A list that is kept in a temporary file, in batches. */
export class Spool<Item> implements GrowingList<Item> {
  length = 0;
  private readonly file = new ScratchFile('the cases');
  /** Where each written batch ends. */
  private readonly ends: number[] = [];
  private batch: Item[] = [];
  private size = 0;

  constructor(private readonly sizeOf: (item: Item) => number) {
    unused.register(this, this.file);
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
      yield* deserialize(this.file.read(Buffer.allocUnsafe(end - start), start)) as Item[];
      start = end;
    }
    yield* this.batch;
  }

  discard(): void {
    this.file.close();
  }

  private write(): void {
    this.file.append(serialize(this.batch));
    this.ends.push(this.file.size);
    [this.batch, this.size] = [[], 0];
  }
}
