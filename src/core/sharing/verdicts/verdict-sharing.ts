import type { VerdictBatch } from '#core/model/verdict';
import { counted } from '#core/model/wording';
import { mayWrite } from '../documents';
import { BlobLog, oldestFirst, ownSheet, type LogEntry } from '../evidence/blob-log';
import { Blobs } from '../evidence/blobs';
import { Unreadables } from '../evidence/unreadables';
import type { Companion, CompanionContext } from '../link/companion';
import { hasAny, keysInForce, newsIn, placeArrival } from './cells';
import { Holdings, Overtaken } from './holdings';
import { inPieces, packParcel, parcelSchema, parcelsOf, unpackParcel } from './parcel';
import { ageReceipts, gradesEveryOutput } from './stale';
import type { StoredBatch, VerdictStore } from './store';

const fetchesAtOnce = 6;
const hour = 60 * 60 * 1000;

interface Clock {
  now(): number;
  /** A run stores ten batches a second, which wait this long to make one entry. */
  readonly gatherMs: number;
}

const batchesOf = (stored: readonly StoredBatch[]): VerdictBatch[] =>
  stored.map(({ batch }) => batch);

/** Sends this browser's verdicts to the team's log, and stores the log's here, in one order. */
export class VerdictSharing implements Companion {
  unread: string | undefined;
  private readonly log: BlobLog;
  private readonly blobs: Blobs;
  private readonly held: Holdings;
  /** By hash. */
  private readonly unreadables: Unreadables;
  /** For a member who may not send: each sheet's last unsent key that has been looked at. */
  private readonly prunedThrough = new Map<string, number>();
  private sentAt = -Infinity;
  private agedAt = -Infinity;

  constructor(
    private readonly context: CompanionContext,
    private readonly store: VerdictStore,
    private readonly clock: Clock = { now: Date.now, gatherMs: 500 },
  ) {
    this.log = new BlobLog(context.setup, 'verdicts', context.wake);
    this.blobs = new Blobs(context.api, context.dataset);
    this.held = new Holdings(store);
    this.unreadables = new Unreadables(context);
    store.watch(context.wake, context.signal);
  }

  async exchange(): Promise<void> {
    try {
      await this.held.refresh();
      // The link may have ended between storing a receipt and storing the log.
      if (this.maySend) for (const { entry } of this.held.receipts) this.log.add(entry);
      await this.fetchAll();
      for (const sheet of this.held.sheetsWithUnsent()) await this.send(sheet);
      await this.clearDropped();
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
      this.context.signal.throwIfAborted();
      this.context.wake();
    } finally {
      this.unread = this.describeUnread();
    }
  }

  private get maySend(): boolean {
    return mayWrite(this.context.me(), { kind: 'setup' });
  }

  private describeUnread(): string | undefined {
    const causes = this.log.entries.flatMap(({ hash }) => this.unreadables.causeOf(hash) ?? []);
    const count = causes.length + this.log.strays.size;
    if (count === 0) return undefined;
    const cause = causes[0] ?? 'the list of them is damaged';
    return `${counted(count, 'set')} of the team’s verdicts could not be read: ${cause}. Their cells show an earlier verdict or none until an editor evaluates every case again.`;
  }

  /** A run's verdicts wait for its sheet. */
  private dueEntries(): LogEntry[] {
    const sheets = new Set(this.held.sheets);
    return this.log.entries.filter(
      ({ hash, sheet }) =>
        sheets.has(sheet) && !this.held.has(hash) && !this.unreadables.causeOf(hash),
    );
  }

  private async fetchAll(): Promise<void> {
    const due = this.dueEntries();
    for (let start = 0; start < due.length; start += fetchesAtOnce) {
      const some = due.slice(start, start + fetchesAtOnce);
      const batches = await Promise.all(some.map((entry) => this.download(entry)));
      for (const [at, batch] of batches.entries())
        if (batch) await this.receive(some[at] as LogEntry, batch);
    }
    if (due.some(({ sheet }) => sheet === ownSheet)) await this.store.summarize();
  }

  private async download({ hash, topic }: LogEntry): Promise<VerdictBatch | undefined> {
    const schema = parcelSchema.refine((it) => it.criterionKey === topic, 'it is wrongly listed');
    const parcel = await this.unreadables.attempt(hash, () => this.blobs.get(hash, schema));
    return parcel && unpackParcel(parcel);
  }

  private async listedAfter(entry: LogEntry): Promise<VerdictBatch[]> {
    const later = this.held
      .about(entry.sheet, entry.topic)
      .filter((each) => oldestFirst(entry, each.entry) < 0);
    return batchesOf(await this.held.read(later.flatMap(({ keys }) => keys)));
  }

  private async receive(entry: LogEntry, batch: VerdictBatch): Promise<void> {
    const { held } = this;
    const { sheet, topic } = entry;
    const later = await this.listedAfter(entry);
    // What will never be sent gives way.
    const { keys = [], lastKey } = this.maySend ? await held.unsentIn(sheet) : {};
    const unsent = batchesOf(await held.read(keys)).filter((it) => it.criterionKey === topic);
    const { received, repeated } = placeArrival(batch, later, unsent);
    const receipts = [{ entry, keys: [] }];
    await held.write(sheet, { lastKey, received: inPieces(received), repeated, receipts });
  }

  private async send(sheet: string): Promise<void> {
    const { held, clock } = this;
    const wait = Math.min(this.sentAt + clock.gatherMs - clock.now(), clock.gatherMs);
    if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
    const { keys } = await held.unsentIn(sheet);
    if (!this.maySend && (keys.at(-1) ?? 0) <= (this.prunedThrough.get(sheet) ?? 0)) return;
    const unsent = await held.read(keys);
    for (const topic of new Set(unsent.map(({ batch }) => batch.criterionKey))) {
      const own = unsent.filter(({ batch }) => batch.criterionKey === topic);
      await this.sendTopic(sheet, topic, own);
    }
    if (!this.maySend) return void this.prunedThrough.set(sheet, keys.at(-1) ?? 0);
    this.sentAt = clock.now();
    if (sheet === ownSheet) await this.age();
  }

  private async sendTopic(sheet: string, topic: string, unsent: StoredBatch[]): Promise<void> {
    const { held, log, context } = this;
    const receipts = held
      .about(sheet, topic)
      .filter(({ entry, isDropped }) => !isDropped && !log.wasDropped(entry.hash));
    const team = await held.read(receipts.flatMap(({ keys }) => keys));
    const inOrder = (own: StoredBatch[]): StoredBatch[] =>
      [...team, ...own].sort((a, b) => a.key - b.key);
    const asStored = new Map(unsent.map(({ key, batch }) => [key, batch]));
    const unread = log.entries.filter(
      (each) => each.sheet === sheet && each.topic === topic && this.unreadables.causeOf(each.hash),
    );
    const all = newsIn(inOrder(unsent), (key) => asStored.has(key), unread.length === 0);
    const news = all.filter(({ batch }) => hasAny(batch));
    const deleted = all.flatMap(({ key, batch }) => (hasAny(batch) ? [] : key));
    const rewritten = news.filter(({ key, batch }) => batch !== asStored.get(key));
    if (deleted.length + rewritten.length > 0) await held.write(sheet, { deleted, rewritten });
    if (!this.maySend || news.length === 0) return;

    for (const group of parcelsOf(news)) {
      const keys = group.map(({ key }) => key);
      // No two entries share a blob, and a second attempt makes the same one.
      const source = [context.datasetId, keys[0]];
      const hash = await this.blobs.put({ source, ...packParcel(batchesOf(group)) });
      const time = log.timeAfterAll(this.clock.now());
      const entry = { hash, sheet, topic, by: context.me().id, time };
      await held.write(sheet, { receipts: [{ entry, keys }] });
      log.add(entry);
    }
    const inForce = keysInForce(inOrder(news));
    const covered = receipts.filter(({ keys }) => !keys.some((key) => inForce.has(key)));
    if (covered.length > 0)
      await held.write(sheet, { receipts: covered.map((each) => ({ ...each, isDropped: true })) });
    if (sheet === ownSheet && unread.length > 0) await this.dropRegraded(unread);
  }

  /** Others may hold an unreadable entry. Dropped sooner, it would uncover their earlier verdicts. */
  private async dropRegraded(unread: readonly LogEntry[]): Promise<void> {
    const draft = await this.store.draft();
    for (const entry of unread)
      if (gradesEveryOutput(await this.listedAfter(entry), entry.topic, draft))
        this.log.drop(entry.hash);
  }

  /** It reads the whole dataset, and so is done seldom. */
  private async age(): Promise<void> {
    const now = this.clock.now();
    const own = this.held.receipts.filter((it) => it.entry.sheet === ownSheet && !it.isDropped);
    if (now - this.agedAt < hour || own.every(({ entry }) => now - entry.time < hour)) return;
    this.agedAt = now;
    const stored = await this.held.read(own.flatMap(({ keys }) => keys));
    const receipts = ageReceipts(own, stored, await this.store.draft(), now);
    await this.held.write(ownSheet, { receipts });
  }

  private async clearDropped(): Promise<void> {
    const { held, log, context } = this;
    for (const receipt of held.receipts.filter(({ isDropped }) => isDropped && this.maySend)) {
      log.drop(receipt.entry.hash);
      await context.api.deleteBlob(context.dataset, receipt.entry.hash);
      await held.forget(receipt);
    }
    // What took an entry's place may not have been fetched yet.
    if (this.dueEntries().length > 0) return;
    for (const receipt of held.receipts.filter(({ entry }) => log.wasDropped(entry.hash)))
      await held.forget(receipt);
  }
}
