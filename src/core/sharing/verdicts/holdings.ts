import type { Receipt, StoredBatch, VerdictStore, VerdictWrite } from './store';

/** A write was refused: its sheet has moved on or is gone. The next round looks again. */
export class Overtaken extends Error {}

/** This browser's verdicts: which are the team's, and which are unsent. */
export class Holdings {
  private readonly byHash = new Map<string, Receipt>();
  private keys = new Map<string, number[]>();
  private isLoaded = false;

  constructor(private readonly store: VerdictStore) {}

  get sheets(): string[] {
    return [...this.keys.keys()];
  }

  get receipts(): Receipt[] {
    return [...this.byHash.values()];
  }

  has(hash: string): boolean {
    return this.byHash.has(hash);
  }

  async refresh(): Promise<void> {
    if (!this.isLoaded)
      for (const each of await this.store.receipts()) this.byHash.set(each.entry.hash, each);
    this.isLoaded = true;
    this.keys = await this.store.keysBySheet();
    // Batches go with their sheet, and must be fetched again if it comes back.
    const stored = new Set([...this.keys.values()].flat());
    for (const each of this.receipts)
      if (!each.keys.every((key) => stored.has(key))) await this.forget(each);
  }

  /** In the order of storage. */
  read(keys: readonly number[]): Promise<StoredBatch[]> {
    return this.store.read(keys.toSorted((a, b) => a - b));
  }

  about(sheet: string, topic: string): Receipt[] {
    return this.receipts.filter(({ entry }) => entry.sheet === sheet && entry.topic === topic);
  }

  /** Looks again, as a tab may have added some. */
  async unsentIn(sheet: string): Promise<{ keys: number[]; lastKey: number }> {
    const all = (await this.store.keysBySheet()).get(sheet) ?? [];
    return { keys: this.unsentAmong(all), lastKey: all.at(-1) ?? 0 };
  }

  /** As of the last refresh. */
  sheetsWithUnsent(): string[] {
    const unsent = new Set(this.unsentAmong([...this.keys.values()].flat()));
    return this.sheets.filter((sheet) => this.keys.get(sheet)?.some((key) => unsent.has(key)));
  }

  async write(sheet: string, write: VerdictWrite): Promise<void> {
    const receipts = await this.store.write(sheet, write);
    if (!receipts) throw new Overtaken();
    for (const each of receipts) this.byHash.set(each.entry.hash, each);
    for (const hash of write.forgotten ?? []) this.byHash.delete(hash);
  }

  /** With its batches. */
  forget({ entry, keys }: Receipt): Promise<void> {
    return this.write(entry.sheet, { deleted: keys, forgotten: [entry.hash] });
  }

  private unsentAmong(keys: readonly number[]): number[] {
    const received = new Set(this.receipts.flatMap((each) => each.keys));
    return keys.filter((key) => !received.has(key));
  }
}
