import type { VerdictBook } from '#core/grading/verdicts/verdict-book';
import type { Replica } from '#core/model/edits/replica';
import type { VerdictBatch } from '#core/model/verdict';
import type { SheetStorage } from './sheet-storage';

/** Keeps a verdict book in step with storage, where the batch stored last wins in every tab. */
export class StoredVerdicts {
  private seen = 0;
  /** This tab's batches that need no reading back, as no other tab's has been laid over them. */
  private own = new Set<number>();
  /** Batches about a deleted case or criterion, newest first: another tab's undo may need them. */
  private setAside: number[] = [];
  private useless: number[] = [];

  constructor(
    private readonly id: string,
    private readonly storage: SheetStorage,
    private readonly replica: Replica,
    private readonly book: VerdictBook,
    private readonly onVerdicts: () => void,
  ) {}

  /** Call it when the book takes the batch. The write that it returns can be repeated. */
  prepareWrite(batch: VerdictBatch): () => Promise<void> {
    const { own } = this;
    return async () => void own.add(await this.storage.appendVerdicts(this.id, batch));
  }

  async recall(): Promise<void> {
    const keys = await this.storage.verdictKeys(this.id);
    this.seen = keys.at(-1) ?? 0;
    this.setAside = keys.reverse();
    await this.recallSetAside();
  }

  async recallSetAside(): Promise<void> {
    const setAside: number[] = [];
    this.useless = [];
    for await (const { key, batch } of this.storage.readVerdicts(this.setAside)) {
      const isOfUse = this.book.recall(batch);
      if (isOfUse) this.onVerdicts();
      else this.useless.push(key);
      if (!isOfUse || batch.caseIds.some((id) => !this.replica.draft.case(id))) setAside.push(key);
    }
    this.setAside = setAside;
  }

  async deleteUseless(): Promise<void> {
    if (this.useless.length > 0) await this.storage.deleteVerdicts(this.useless);
  }

  async readNew(): Promise<void> {
    const keys = await this.storage.verdictKeys(this.id, this.seen);
    const first = keys.findIndex((key) => !this.own.has(key));
    for await (const { batch } of this.storage.readVerdicts(first < 0 ? [] : keys.slice(first))) {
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
