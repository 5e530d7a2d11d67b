import { resultsOf } from '#core/grading/verdicts/results';
import { VerdictBook } from '#core/grading/verdicts/verdict-book';
import type { Draft } from '#core/model/draft';
import type { VerdictBatch } from '#core/model/verdict';
import { localIdOf, sharedIdOf } from '#core/sharing/evals/sheet-ids';
import { ownSheet } from '#core/sharing/evidence/blob-log';
import type { CompanionContext } from '#core/sharing/link/companion';
import type {
  Receipt,
  StoredBatch,
  VerdictStore,
  VerdictWrite,
} from '#core/sharing/verdicts/store';
import { announce, openChannel } from '../channel';
import { database, type VerdictRecord } from '../database';
import { loadDataset } from '../journal';
import { packVerdicts } from '../packing/packed-verdicts';
import { isOpen } from '../presence';
import { fetchedRunIds, Notes } from './notes';
import { allVerdicts, readVerdicts, verdictKeys } from '../verdicts';

const notePrefix = 'verdicts ';
/** Summing up reads the whole dataset, and a teammate's run sends verdicts twice a second. */
const summaryEveryMs = 10_000;

export class StoredVerdictsOf implements VerdictStore {
  /** The ids here, by their names in the log. */
  private ids = new Map<string, string>();
  private summarizedAt = -Infinity;
  private summaryTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly link: Pick<CompanionContext, 'datasetId' | 'dataset' | 'signal'>) {}

  async keysBySheet(): Promise<Map<string, number[]>> {
    const { datasetId } = this.link;
    const { bases, runs, shareNotes, verdicts } = database;
    return database.transaction('r', bases, runs, shareNotes, verdicts, async () => {
      const sheets = await bases.where({ 'frozen.datasetId': datasetId }).primaryKeys();
      const all = [
        ...(await runs.where({ datasetId }).primaryKeys()),
        ...(await fetchedRunIds(datasetId)),
      ];
      const runIds = all.filter((id) => sheets.includes(id));
      this.ids = new Map(runIds.map((id) => [sharedIdOf(datasetId, id), id]));
      this.ids.set(ownSheet, datasetId);
      const keys = await Promise.all([...this.ids.values()].map((id) => verdictKeys(id)));
      return new Map([...this.ids.keys()].map((sheet, at) => [sheet, keys[at] as number[]]));
    });
  }

  async read(keys: readonly number[]): Promise<StoredBatch[]> {
    const stored: StoredBatch[] = [];
    for await (const each of readVerdicts(keys)) stored.push(each);
    return stored;
  }

  async receipts(): Promise<Receipt[]> {
    return [...(await new Notes(this.link).startingWith<Receipt>(notePrefix)).values()];
  }

  async write(sheet: string, write: VerdictWrite): Promise<readonly Receipt[] | undefined> {
    const { datasetId, dataset, signal } = this.link;
    const id = this.ids.get(sheet) ?? localIdOf(datasetId, sheet);
    const { lastKey, rewritten = [], deleted = [], received = [], repeated = [] } = write;
    const recordOf = (batch: VerdictBatch): VerdictRecord => ({
      datasetId: id,
      batch: packVerdicts(batch),
    });
    const added = [...received, ...repeated].map(recordOf);
    const { bases, shares, shareNotes, verdicts } = database;
    const stored = await database.transaction(
      'rw',
      bases,
      shares,
      shareNotes,
      verdicts,
      async () => {
        if (signal.aborted || (await shares.get(datasetId))?.dataset !== dataset) return undefined;
        if (added.length + rewritten.length > 0 && !(await bases.get(id))) return undefined;
        if (lastKey !== undefined && ((await verdictKeys(id)).at(-1) ?? 0) > lastKey)
          return undefined;
        await verdicts.bulkDelete([...deleted]);
        for (const { key, batch } of rewritten) await verdicts.put(recordOf(batch), key);
        const keys = (await verdicts.bulkAdd(added, { allKeys: true })).slice(0, received.length);
        const receipts = (write.receipts ?? []).map((each, at) =>
          at === 0 ? { ...each, keys: [...each.keys, ...keys] } : each,
        );
        await shareNotes.bulkPut(
          receipts.map((value) => ({ datasetId, key: notePrefix + value.entry.hash, value })),
        );
        for (const hash of write.forgotten ?? [])
          await shareNotes.delete([datasetId, notePrefix + hash]);
        return receipts;
      },
    );
    if (stored && added.length > 0) announce(id);
    return stored;
  }

  async draft(): Promise<Draft> {
    return (await loadDataset(this.link.datasetId)).draft;
  }

  async summarize(): Promise<void> {
    const { datasetId, signal } = this.link;
    clearTimeout(this.summaryTimer);
    // A tab that has it open keeps its summary.
    if (signal.aborted || (await isOpen(datasetId))) return;
    const wait = this.summarizedAt + summaryEveryMs - performance.now();
    if (wait > 0) {
      // The next opening of the sheet mends a summary that could not be stored.
      this.summaryTimer = setTimeout(() => void this.summarize().catch(() => undefined), wait);
      return;
    }
    const draft = await this.draft();
    const book = new VerdictBook(draft);
    for (const batch of await allVerdicts(datasetId)) book.add(batch);
    await database.summaries.update(datasetId, { results: resultsOf(draft, book) });
    this.summarizedAt = performance.now();
    announce(datasetId);
  }

  watch(onMoved: () => void, signal: AbortSignal): void {
    const { datasetId } = this.link;
    let seen = 0;
    // An edit is announced just as verdicts are, and must not cost a round of all of them.
    const look = async (): Promise<void> => {
      const newest = (await verdictKeys(datasetId, seen)).at(-1);
      if (newest === undefined) return;
      seen = Math.max(seen, newest);
      onMoved();
    };
    const channel = openChannel((moved) => {
      if (moved === datasetId) look().catch(onMoved);
      else if (moved.startsWith(datasetId) || [...this.ids.values()].includes(moved)) onMoved();
    });
    signal.addEventListener('abort', () => channel.close());
  }
}
