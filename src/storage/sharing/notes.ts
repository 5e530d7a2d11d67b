import type { Collection, Table } from 'dexie';
import type { CompanionContext } from '#core/sharing/link/companion';
import { database, type LinkNoteRecord } from '../database';

/** The link ended, or the dataset is no longer shared. */
export class LinkEnded extends Error {}

/** What a link's companions remember, each in the transaction that stores what it tells of. */
export class Notes {
  constructor(private readonly link: Pick<CompanionContext, 'datasetId' | 'dataset' | 'signal'>) {}

  async get<Value>(key: string): Promise<Value | undefined> {
    return (await database.shareNotes.get([this.link.datasetId, key]))?.value as Value | undefined;
  }

  async set(key: string, value: unknown): Promise<void> {
    await database.shareNotes.put({ datasetId: this.link.datasetId, key, value });
  }

  async delete(key: string): Promise<void> {
    await database.shareNotes.delete([this.link.datasetId, key]);
  }

  async keysStartingWith(prefix: string): Promise<string[]> {
    const keys = await notesStartingWith(this.link.datasetId, prefix).primaryKeys();
    return keys.map(([, key]) => key);
  }

  /** By the rest of their keys. */
  async startingWith<Value>(prefix: string): Promise<Map<string, Value>> {
    const notes = await notesStartingWith(this.link.datasetId, prefix).toArray();
    return new Map(notes.map(({ key, value }) => [key.slice(prefix.length), value as Value]));
  }

  transaction<Result>(tables: readonly Table[], work: () => Promise<Result>): Promise<Result> {
    const { datasetId, dataset, signal } = this.link;
    const { shares, shareNotes } = database;
    return database.transaction('rw', [...tables, shares, shareNotes], async () => {
      if (signal.aborted || (await shares.get(datasetId))?.dataset !== dataset)
        throw new LinkEnded();
      return work();
    });
  }
}

/** Before the id of a run of this browser's, and of a teammate's. */
export const sentRun = 'sent run ';
export const fetchedRun = 'fetched run ';

function notesStartingWith(
  datasetId: string,
  prefix: string,
): Collection<LinkNoteRecord, [string, string]> {
  return database.shareNotes
    .where('[datasetId+key]')
    .between([datasetId, prefix], [datasetId, `${prefix}\uffff`]);
}

/** The teammates' runs that have a sheet here. One is listed only once that is filled. */
export async function fetchedRunIds(datasetId: string): Promise<string[]> {
  const keys = await notesStartingWith(datasetId, fetchedRun).primaryKeys();
  return keys.map(([, key]) => key.slice(fetchedRun.length));
}
