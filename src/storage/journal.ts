import type { Change } from '#core/dataset/change';
import { Draft } from '#core/dataset/draft';
import type { JournalEntry } from '#core/dataset/replica';
import { Problem } from '#core/problem';
import { database, writeAtOnce, type BaseRecord, type JournalRecord } from './database';
import { unpackPage, type Page } from './pages';

export class MissingDataset extends Problem {
  constructor() {
    super('This dataset is not in this browser’s storage.');
  }
}

export async function appendChange(datasetId: string, change: Change): Promise<number> {
  return (await writeAtOnce('journal', { datasetId, change })) as number;
}

async function readBase(datasetId: string): Promise<BaseRecord> {
  const base = await database.bases.get(datasetId);
  if (!base) throw new MissingDataset();
  return base;
}

async function entriesAfter(
  datasetId: string,
  seen: number,
  known?: ReadonlyMap<number, Change>,
): Promise<JournalEntry[]> {
  const seqs = await database.journal.where({ datasetId }).primaryKeys();
  return Promise.all(
    seqs
      .filter((seq) => seq > seen)
      .map(async (seq) => ({
        seq,
        change: known?.get(seq) ?? ((await database.journal.get(seq)) as JournalRecord).change,
      })),
  );
}

/** Undefined if entries after `seen` have been folded away. `known` entries are not read again. */
export function readJournal(
  datasetId: string,
  seen: number,
  known: ReadonlyMap<number, Change>,
): Promise<JournalEntry[] | undefined> {
  return database.transaction('r', database.bases, database.journal, async () => {
    const { foldedThrough } = await readBase(datasetId);
    return foldedThrough > seen ? undefined : entriesAfter(datasetId, seen, known);
  });
}

export interface StoredDataset {
  readonly draft: Draft;
  /** The last journal entry that the draft includes. */
  readonly seen: number;
  readonly foldedThrough: number;
  readonly pages: readonly Page[];
  readonly entries: readonly JournalEntry[];
}

/** Reads the pages and replays the journal over them, as far as entry `through`. */
export async function loadDataset(datasetId: string, through = Infinity): Promise<StoredDataset> {
  const tables = [database.bases, database.pages, database.journal];
  const { base, pages, journal } = await database.transaction('r', tables, async () => {
    const base = await readBase(datasetId);
    const pages = (await database.pages.where({ datasetId }).toArray()).map(unpackPage);
    return { base, pages, journal: await entriesAfter(datasetId, base.foldedThrough) };
  });
  const draft = new Draft({ ...base, cases: pages.flatMap((page) => page.cases) });
  const entries = journal.filter(({ seq }) => seq <= through);
  for (const { change } of entries) draft.apply(change.assignments);
  const { foldedThrough } = base;
  return { draft, seen: entries.at(-1)?.seq ?? foldedThrough, foldedThrough, pages, entries };
}
