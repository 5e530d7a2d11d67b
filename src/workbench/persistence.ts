import type { Assignment, Change } from '#core/dataset/change';
import { Replica } from '#core/dataset/replica';
import type { VerdictBatch } from '#core/grading/verdict';
import { VerdictBook } from '#core/grading/verdict-book';
import { openChannel, type TabChannel } from '#storage/channel';
import { database, reconnect } from '#storage/database';
import { createDataset, eraseDataset } from '#storage/datasets';
import { describeStorageFailure } from '#storage/failures';
import { appendChange, loadDataset, readJournal, type StoredDataset } from '#storage/journal';
import { appendVerdicts, deleteVerdicts, readVerdicts, verdictKeys } from '#storage/verdicts';
import { withStorageWorker } from './workers';
import { WriteQueue } from './write-queue';

export interface PersistenceListener {
  /** Another tab's changes were applied; with none given, the whole draft was read again. */
  onChanged(assignments?: readonly Assignment[]): void;
  onVerdicts(): void;
  onSaving(): void;
}

// A journal is folded once replaying it would slow down opening the dataset.
const foldAtWeight = 5000;
const weightOf = ({ assignments }: Change): number => 20 + assignments.length;

/** Keeps an open dataset and the database in step, in both directions. */
export class Persistence {
  readonly replica: Replica;
  readonly verdicts: VerdictBook;
  /** Stored verdicts are read after the first paint; this says when they are all in. */
  readonly verdictsLoaded: Promise<void>;
  private readonly writes: WriteQueue;
  private readonly channel: TabChannel;
  private readonly ownEntries = new Map<number, Change>();
  private readonly knownVerdicts = new Set<number>();
  private journalWeight: number;
  private reading: Promise<void>;
  private isReadQueued = false;

  constructor(
    private readonly id: string,
    stored: StoredDataset,
    private readonly listener: PersistenceListener,
  ) {
    this.replica = new Replica(stored.draft, stored.seen);
    this.verdicts = new VerdictBook(stored.draft);
    this.journalWeight = stored.entries.reduce((sum, { change }) => sum + weightOf(change), 0);
    this.writes = new WriteQueue(() => listener.onSaving());
    this.channel = openChannel((moved) => {
      if (moved === id) this.catchUp();
    });
    this.reading = this.verdictsLoaded = this.recallVerdicts().catch((error: unknown) =>
      this.writes.fail(error),
    );
    this.catchUp();
  }

  get isSaved(): boolean {
    return this.writes.isEmpty && !this.writes.failure;
  }

  get failure(): string | undefined {
    return this.writes.failure && describeStorageFailure(this.writes.failure.error);
  }

  saveChange(change: Change): void {
    this.replica.sent(change);
    this.journalWeight += weightOf(change);
    this.writes.add(async () => {
      this.ownEntries.set(await appendChange(this.id, change), change);
      this.channel.announce(this.id);
      this.catchUp();
    });
  }

  saveVerdicts(batch: VerdictBatch): void {
    this.writes.add(async () => {
      this.knownVerdicts.add(await appendVerdicts(this.id, batch));
      this.channel.announce(this.id);
    });
  }

  /** If the dataset has gone from storage, as when site data is cleared, it is written anew. */
  async retry(): Promise<void> {
    try {
      await reconnect();
      if (!(await database.bases.get(this.id))) {
        await eraseDataset(this.id);
        const verdicts = this.verdicts.asBatches();
        await createDataset(this.replica.draft.content, { id: this.id, verdicts });
        this.replica.seen = 0;
        this.ownEntries.clear();
        this.knownVerdicts.clear();
      }
      this.writes.retry();
      this.catchUp();
    } catch (error) {
      this.writes.fail(error);
    }
  }

  foldIfLong(): void {
    if (this.journalWeight < foldAtWeight || !this.isSaved) return;
    this.journalWeight = 0;
    // A fold that fails loses nothing: the journal stays, and the next opening tries again.
    this.reading
      .then(() => withStorageWorker((worker) => worker.foldJournal(this.id, this.replica.seen)))
      .catch(() => undefined);
  }

  close(): void {
    this.channel.close();
  }

  private catchUp(): void {
    if (this.isReadQueued) return;
    this.isReadQueued = true;
    this.reading = this.reading
      .then(async () => {
        this.isReadQueued = false;
        await this.readChanges();
        await this.readNewVerdicts();
      })
      .catch((error: unknown) => this.writes.fail(error));
  }

  private async readChanges(): Promise<void> {
    const { replica, ownEntries } = this;
    const entries = await readJournal(this.id, replica.seen, ownEntries);
    if (entries) {
      const applied = replica.receive(entries);
      if (applied.length > 0) this.listener.onChanged(applied);
    } else {
      const { draft, seen } = await loadDataset(this.id);
      const stored = new Set([...ownEntries].filter(([seq]) => seq <= seen).map(([, own]) => own));
      replica.restart(draft, seen, (change) => stored.has(change));
      this.listener.onChanged();
    }
    for (const seq of ownEntries.keys()) if (seq <= replica.seen) ownEntries.delete(seq);
  }

  private async readNewVerdicts(): Promise<void> {
    const keys = (await verdictKeys(this.id)).filter((key) => !this.knownVerdicts.has(key));
    for await (const { key, batch } of readVerdicts(keys)) {
      if (this.knownVerdicts.has(key)) continue;
      this.knownVerdicts.add(key);
      this.verdicts.add(batch);
      this.listener.onVerdicts();
    }
  }

  private async recallVerdicts(): Promise<void> {
    const keys = await verdictKeys(this.id);
    // Verdicts that another tab made on a criterion that it has just added must not look useless.
    await this.readChanges();
    const superseded: number[] = [];
    for await (const { key, batch } of readVerdicts(keys.reverse())) {
      this.knownVerdicts.add(key);
      if (this.verdicts.recall(batch)) this.listener.onVerdicts();
      else superseded.push(key);
    }
    if (superseded.length > 0) await deleteVerdicts(superseded);
  }
}
