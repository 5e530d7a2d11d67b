import type { Frozen } from '#core/evals/model';
import type { Assignment } from '#core/model/change';
import type { DatasetContent } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { newId } from '#core/model/ids';
import type { JournalEntry } from '#core/model/edits/replica';
import type { VerdictBatch } from '#core/model/verdict';
import { MissingDataset, ReplacedDataset } from '#storage/failures';
import { Sheet } from '../session/sheet';
import type { SheetStorage } from '../session/sheet-storage';

interface Base {
  content: DatasetContent;
  foldedThrough: number;
  generation?: string;
  frozen?: Frozen;
}

/** Lets everything that waits only on promises run to its end. */
export const settle = () => new Promise<void>((resolve) => setImmediate(resolve));

/** A browser profile in memory. Each `open` is one more tab on it. */
export class MemoryStorage {
  readonly bases = new Map<string, Base>();
  journal: (JournalEntry & { id: string })[] = [];
  /** The assignments of large edits, from when they are staged until their entry takes them. */
  readonly staged = new Map<string, readonly Assignment[]>();
  readonly shared = new Set<string>();
  readonly verdicts = new Map<number, { id: string; batch: VerdictBatch }>();
  /** While it is set, a write whose turn has come fails with it. */
  failure: Error | undefined;
  /** While it is set, a link has yet to pass the journal. */
  isFoldHeld = false;
  private lastKey = 0;
  private isHanging = false;
  private writes: { tab: object; run: () => void }[] = [];
  private readonly channels = new Set<{ tab: object; hear?: (id: string) => void }>();
  private readonly locks = new Set<{ tab: object; name: string; mode: string }>();
  private readonly crashed = new WeakSet<object>();

  /** Returns the dataset's id. */
  add(content: DatasetContent, frozen?: Frozen, id = newId()): string {
    this.bases.set(id, { content, foldedThrough: 0, generation: newId(), frozen });
    return id;
  }

  erase(id: string) {
    this.bases.delete(id);
    this.journal = this.journal.filter((entry) => entry.id !== id);
    for (const [key, each] of this.verdicts) if (each.id === id) this.verdicts.delete(key);
  }

  async open(id: string, author = 'me'): Promise<Sheet> {
    const tab = this.tab();
    const sheet = new Sheet(id, await tab.loadDataset(id), tab, author);
    await sheet.verdictsLoaded;
    return sheet;
  }

  /** Writes wait, in order, until `step` or `resume`. */
  hang() {
    this.isHanging = true;
  }

  /** Ends the oldest waiting write. */
  step() {
    this.writes.shift()?.run();
  }

  resume() {
    this.isHanging = false;
    while (this.writes.length > 0) this.step();
  }

  /** The sheet's tab dies: its waiting writes are lost, and its locks are freed. */
  crash({ storage: tab }: Sheet) {
    this.crashed.add(tab);
    this.writes = this.writes.filter((write) => write.tab !== tab);
    for (const held of [this.channels, this.locks] as Set<{ tab: object }>[])
      for (const each of held) if (each.tab === tab) held.delete(each);
  }

  private base(id: string): Base {
    const base = this.bases.get(id);
    if (!base) throw new MissingDataset();
    return base;
  }

  private entriesAfter(id: string, seen: number) {
    return structuredClone(this.journal.filter((entry) => entry.id === id && entry.seq > seen));
  }

  private load(id: string, through = Infinity) {
    const { content, ...base } = this.base(id);
    const draft = new Draft(structuredClone(content));
    const entries = this.entriesAfter(id, base.foldedThrough).filter(({ seq }) => seq <= through);
    for (const { change } of entries) draft.apply(change.assignments);
    return { ...base, draft, entries, pages: [], seen: entries.at(-1)?.seq ?? base.foldedThrough };
  }

  private tab(): SheetStorage {
    const write = <Result>(store: () => Result) =>
      new Promise<Result>((resolve, reject) => {
        if (this.crashed.has(tab)) return;
        const run = () => (this.failure ? reject(this.failure) : resolve(store()));
        if (this.isHanging) this.writes.push({ tab, run });
        else run();
      });
    const holders = (name: string) => [...this.locks].filter((lock) => lock.name === name);
    const hold = (name: string, mode: string) => {
      const lock = { tab, name, mode };
      this.locks.add(lock);
      return () => void this.locks.delete(lock);
    };
    const putVerdicts = (id: string, batch: VerdictBatch) => {
      this.verdicts.set(++this.lastKey, { id, batch: structuredClone(batch) });
      return this.lastKey;
    };
    const { verdicts } = this;
    const tab: SheetStorage = {
      loadDataset: async (id, through) => this.load(id, through),
      appendChange: (id, whole, parts) =>
        write(() => {
          const left = new Set(parts?.without);
          const assignments = parts
            ? this.staged.get(parts.id)!.filter((_, at) => !left.has(at))
            : whole.assignments;
          if (parts) this.staged.delete(parts.id);
          const change = { ...whole, assignments };
          this.journal.push({ id, seq: ++this.lastKey, change: structuredClone(change) });
          return this.lastKey;
        }),
      readJournal: async (id, generation, seen) => {
        const base = this.base(id);
        if (base.generation !== generation) throw new ReplacedDataset();
        return base.foldedThrough > seen ? undefined : this.entriesAfter(id, seen);
      },
      fold: async () => ({
        foldJournal: (id, { content, seen, generation }) =>
          write(() => {
            if (this.isFoldHeld) return 'later';
            const base = this.base(id);
            if (base.generation !== generation || base.foldedThrough >= seen) return;
            Object.assign(base, { content, foldedThrough: seen });
            this.journal = this.journal.filter((entry) => entry.id !== id || entry.seq > seen);
          }),
      }),
      parts: async () => ({
        stageParts: (_, { assignments }) =>
          write(() => {
            const id = newId();
            this.staged.set(id, assignments);
            return { id, count: 1 };
          }),
        dropParts: async (_, id) => void this.staged.delete(id),
        dropOrphans: async () => undefined,
      }),
      hasParts: async () => false,
      appendVerdicts: (id, batch) => write(() => putVerdicts(id, batch)),
      verdictKeys: async (id, after = 0) =>
        [...verdicts].flatMap(([key, of]) => (of.id === id && key > after ? key : [])),
      async *readVerdicts(keys) {
        for (const key of keys) {
          const stored = verdicts.get(key);
          if (stored) yield { key, batch: structuredClone(stored.batch) };
        }
      },
      deleteVerdicts: (keys) => write(() => keys.forEach((key) => verdicts.delete(key))),
      openChannel: (hear) => {
        const own = { tab, hear };
        this.channels.add(own);
        return {
          announce: (id) => {
            for (const each of this.channels)
              if (each !== own) queueMicrotask(() => each.hear?.(id));
          },
          close: () => void this.channels.delete(own),
        };
      },
      holdOpen: (id) => hold(`open ${id}`, 'shared'),
      isShared: async (id) => this.shared.has(id),
      isOpenElsewhere: async (id) => holders(`open ${id}`).length > 1,
      tryLock: async (name, mode, work) => {
        if (holders(name).some((lock) => [lock.mode, mode].includes('exclusive'))) return false;
        await work().finally(hold(name, mode));
        return true;
      },
      isLocked: async (name) => holders(name).length > 0,
      watchConnection: () => () => undefined,
      reconnect: async () => undefined,
      reconnectIfFailed: async () => undefined,
      reinstatePreferences: async () => undefined,
      eraseDataset: (id) => write(() => this.erase(id)),
      createDataset: (content, { id = newId(), generation, verdicts: batches = [] } = {}) =>
        write(() => {
          this.bases.set(id, { content, foldedThrough: 0, generation });
          for (const batch of batches) putVerdicts(id, batch);
          return id;
        }),
    };
    return tab;
  }
}

/** A sheet on storage of its own. `storage.open(sheet.id)` is a second tab, or a reload. */
export async function openSheet(content: DatasetContent, frozen?: Frozen) {
  const storage = new MemoryStorage();
  return { storage, sheet: await storage.open(storage.add(content, frozen)) };
}
