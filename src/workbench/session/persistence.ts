import { VerdictBook } from '#core/grading/verdicts/verdict-book';
import { mostAtOnce, type Assignment, type Change } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { newId } from '#core/model/ids';
import { Replica, type JournalEntry } from '#core/model/edits/replica';
import type { VerdictBatch } from '#core/model/verdict';
import type { JournalTail, TabChannel } from '#storage/channel';
import type { Parts } from '#storage/database';
import { describeStorageFailure, MissingDataset, ReplacedDataset } from '#storage/failures';
import type { StoredDataset } from '#storage/journal';
import type { Preferences } from '#storage/preferences';
import { Folding } from './folding';
import type { SheetStorage } from './sheet-storage';
import { finishSteps } from './steps';
import { StoredVerdicts } from './stored-verdicts';
import { WriteQueue } from './write-queue';

interface PersistenceListener {
  /** Another tab's changes were applied. */
  onChanged(assignments: readonly Assignment[]): void;
  /** One of them, already in the draft, bears on what can be undone. */
  onUndoChanged(change: Change): void;
  /** The whole draft was read again. */
  onReplaced(earlier: Draft): void;
  onVerdicts(): void;
  onSaving(): void;
}

const gone =
  'This dataset is no longer in the browser’s storage: it was deleted for good, or the site’s data was cleared. Retry stores it again.';

/** Whether an assignment could bring back a case, column or criterion that has stored verdicts. */
const mayRestoreGradedItem = ({ to, after }: Assignment): boolean =>
  after !== undefined && ['case', 'column', 'criterion', 'criterionField', 'variant'].includes(to);

/** Keeps an open dataset and the database in step, in both directions. */
export class Persistence {
  readonly replica: Replica;
  readonly verdicts: VerdictBook;
  readonly verdictsLoaded: Promise<void>;
  readonly folding: Folding;
  /** The journal's number for this tab's latest stored change. */
  lastWritten = 0;
  generation: string | undefined;
  private readonly writes: WriteQueue;
  private readonly channel: TabChannel;
  private readonly ownEntries = new Map<number, Change>();
  private readonly storedVerdicts: StoredVerdicts;
  private readonly endings: (() => void)[];
  private hasEdited = false;
  private readonly isFrozen: boolean;
  private reading: Promise<void>;
  private isReadQueued = false;
  private verdictWrites = 0;

  constructor(
    private readonly id: string,
    stored: StoredDataset,
    private readonly storage: SheetStorage,
    private readonly listener: PersistenceListener,
  ) {
    this.replica = new Replica(stored.draft, stored.seen);
    this.verdicts = new VerdictBook(stored.draft);
    this.writes = new WriteQueue(() => listener.onSaving());
    this.channel = storage.openChannel((moved, tail) => {
      if (moved !== id) return;
      if (tail) void this.inTurn(() => this.readChanges(tail));
      else this.catchUp();
    });
    this.generation = stored.generation;
    this.folding = new Folding(id, stored, storage, this, () => listener.onSaving());
    this.isFrozen = !!stored.frozen;
    this.storedVerdicts = new StoredVerdicts(id, storage, this.replica, this.verdicts, () =>
      listener.onVerdicts(),
    );
    const onClosed = (): void => {
      if (!this.writes.failure) this.catchUp();
    };
    this.endings = [storage.holdOpen(id), storage.watchConnection(onClosed)];
    this.reading = this.verdictsLoaded = this.recallVerdicts(stored).catch((error: unknown) =>
      this.writes.fail(error),
    );
    this.catchUp();
  }

  get isSaved(): boolean {
    return this.writes.isEmpty && !this.writes.failure && this.folding.owed === 0;
  }

  get failure(): string | undefined {
    const { failure } = this.writes;
    if (failure?.error instanceof MissingDataset) return gone;
    return failure && describeStorageFailure(failure.error);
  }

  /** `parts` are given if its assignments have been staged. */
  saveChange(change: Change, parts?: Parts): void {
    this.replica.sent(change);
    this.hasEdited = true;
    // The cause on show may have passed, or given way to another.
    if (this.writes.failure) this.catchUp();
    this.folding.wrote(change, !!parts && !this.isFrozen);
    this.writes.add(async () => {
      this.lastWritten = await this.storage.appendChange(this.id, change, parts);
      // A retry may repeat this write after a fold has removed the parts, so it would store it whole.
      parts = undefined;
      this.ownEntries.set(this.lastWritten, change);
      this.channel.announce(this.id);
      this.catchUp();
    });
  }

  saveVerdicts(batch: VerdictBatch): void {
    const write = this.storedVerdicts.prepareWrite(batch);
    this.writes.add(async () => {
      this.verdictWrites++;
      await write().finally(() => this.verdictWrites--);
      // Of several written together, the last speaks for all.
      if (this.verdictWrites > 0) return;
      this.channel.announce(this.id);
      this.catchUp();
    });
  }

  /**
   * Reconnects and repeats the failed writes. A dataset that has gone from storage may have been
   * erased on purpose, so it is stored again only when the user asks, which `profile` stands for.
   */
  retry(profile?: Preferences): Promise<void> {
    return this.inTurn(async () => {
      if (!this.writes.failure) return;
      await this.storage.reconnect();
      try {
        await this.readChanges();
      } catch (error) {
        if (!profile || !(error instanceof MissingDataset)) throw error;
        await this.storeAnew(profile);
      }
      await this.storedVerdicts.readNew();
      this.writes.retry();
    });
  }

  /**
   * A write is announced once it has ended, which a closing tab does not live to see. This tells
   * the other tabs beforehand, and their reads wait behind the write.
   */
  announceEarly(): void {
    if (!this.writes.isEmpty) this.channel.announce(this.id);
  }

  foldIfLong(): void {
    if (this.folding.isDue) void this.reading.then(() => this.folding.fold());
  }

  close(): void {
    this.folding.close();
    this.channel.close();
    for (const end of this.endings) end();
  }

  /** Reads and retries take turns, so that none acts on what another is changing. */
  private inTurn(task: () => Promise<void>): Promise<void> {
    this.reading = this.reading.then(task).catch((error: unknown) => this.writes.fail(error));
    // Every write is followed by a read, after which the draft may be fit to fold.
    void this.reading.then(() => (this.folding.owed > 0 ? this.folding.fold() : undefined));
    return this.reading;
  }

  /** Resolves when all that was announced so far has been read. */
  whenRead(): Promise<void> {
    return this.reading;
  }

  /** Reads what other tabs have stored. */
  catchUp(): void {
    if (this.isReadQueued) return;
    this.isReadQueued = true;
    void this.inTurn(async () => {
      this.isReadQueued = false;
      await this.storage.reconnectIfFailed();
      await this.readChanges();
      await this.storedVerdicts.readNew();
    });
  }

  private async storeAnew(profile: Preferences): Promise<void> {
    await this.storage.reinstatePreferences(profile);
    await this.storage.eraseDataset(this.id);
    // What is stored here includes every waiting write; edits made meanwhile queue up behind it.
    this.writes.clear();
    this.replica.forgetJournal();
    this.storedVerdicts.forgetKeys();
    this.ownEntries.clear();
    this.generation = newId();
    const { id, generation, replica, verdicts } = this;
    await this.storage.createDataset(replica.draft.content, {
      id,
      generation,
      verdicts: verdicts.asBatches(),
    });
  }

  private async readChanges(tail?: JournalTail): Promise<void> {
    const { replica, ownEntries } = this;
    const entries =
      tail?.after === replica.seen
        ? [tail.entry]
        : await this.storage.readJournal(this.id, this.generation, replica.seen, ownEntries);
    if (entries) {
      const applied =
        replica.workFor(entries) > mostAtOnce
          ? (await this.receiveOnFork(entries))()
          : replica.receive(entries);
      for (const { change } of entries) {
        if (change.undo) this.listener.onUndoChanged(change);
        this.folding.read(change);
      }
      if (applied.length > 0) this.listener.onChanged(applied);
      if (applied.some(mayRestoreGradedItem)) await this.storedVerdicts.recallSetAside();
    } else {
      const loaded = await this.storage.loadDataset(this.id);
      const { draft, seen } = loaded;
      if (loaded.generation !== this.generation) throw new ReplacedDataset();
      this.folding.loaded(loaded);
      if (draft.caseCount > mostAtOnce) {
        const { prepareFork } = await import('./prepare-fork');
        await finishSteps(prepareFork(draft, this.verdicts));
      }
      const stored = new Set([...ownEntries].filter(([seq]) => seq <= seen).map(([, own]) => own));
      const earlier = replica.draft;
      replica.restart(draft, seen, (change) => stored.has(change));
      this.listener.onReplaced(earlier);
      await this.storedVerdicts.recallSetAside();
    }
    for (const seq of ownEntries.keys()) if (seq <= replica.seen) ownEntries.delete(seq);
  }

  private async receiveOnFork(entries: readonly JournalEntry[]): Promise<() => Assignment[]> {
    const { prepareFork } = await import('./prepare-fork');
    return finishSteps(this.replica.receiving(entries, (fork) => prepareFork(fork, this.verdicts)));
  }

  private async recallVerdicts({ frozen }: StoredDataset): Promise<void> {
    // Every job waits for the verdicts, so none of these parts is one that this tab is staging.
    if (await this.storage.hasParts(this.id))
      await this.storage
        .parts()
        .then(({ dropOrphans }) => dropOrphans(this.id))
        .catch(() => undefined);
    // What a verdict is about may be on its way from a teammate, so all are read. The link tidies.
    if (await this.storage.isShared(frozen?.datasetId ?? this.id))
      return this.storedVerdicts.readNew();
    await this.storedVerdicts.recall();
    // While any tab has something to undo, verdicts that look useless may be wanted again.
    if (await this.storage.isOpenElsewhere(this.id)) return;
    await this.readChanges();
    if (!this.hasEdited) await this.storedVerdicts.deleteUseless();
  }
}
