import type { VerdictBatch } from '#core/grading/verdict';
import type { VerdictBook } from '#core/grading/verdict-book';
import { appendVerdicts, deleteVerdicts, readVerdicts, verdictKeys } from '#storage/verdicts';

/** Keeps a verdict book in step with storage, where the batch stored last wins in every tab. */
export class StoredVerdicts {
  private seen = 0;
  /** This tab's batches that need no reading back, as no other tab's has been laid over them. */
  private own = new Set<number>();
  /** Batches of no use to the draft as it stood, which an undo in some tab could change. */
  private setAside: number[] = [];

  constructor(
    private readonly id: string,
    private readonly book: VerdictBook,
    private readonly onVerdicts: () => void,
  ) {}

  /** Call it when the book takes the batch. The write that it returns can be repeated. */
  prepareWrite(batch: VerdictBatch): () => Promise<void> {
    const { own } = this;
    return async () => void own.add(await appendVerdicts(this.id, batch));
  }

  async recall(): Promise<void> {
    const keys = await verdictKeys(this.id);
    this.seen = keys.at(-1) ?? 0;
    this.setAside = keys.reverse();
    await this.recallSetAside();
  }

  async recallSetAside(): Promise<void> {
    const useless: number[] = [];
    for await (const { key, batch } of readVerdicts(this.setAside)) {
      if (this.book.recall(batch)) this.onVerdicts();
      else useless.push(key);
    }
    this.setAside = useless;
  }

  async deleteSetAside(): Promise<void> {
    if (this.setAside.length > 0) await deleteVerdicts(this.setAside.splice(0));
  }

  async readNew(): Promise<void> {
    const keys = (await verdictKeys(this.id)).filter((key) => key > this.seen);
    const first = keys.findIndex((key) => !this.own.has(key));
    for await (const { batch } of readVerdicts(first < 0 ? [] : keys.slice(first))) {
      this.own = new Set();
      this.book.add(batch);
      this.onVerdicts();
    }
    this.seen = keys.at(-1) ?? this.seen;
  }

  /** The dataset is being stored anew, under other keys. */
  forgetKeys(): void {
    this.seen = 0;
    this.own = new Set();
    this.setAside = [];
  }
}
