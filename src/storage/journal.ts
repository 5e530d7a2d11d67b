import type { Frozen } from '#core/evals/model';
import type { Setup } from '#core/model/dataset';
import { isOfCase, type Change } from '#core/model/change';
import { Draft } from '#core/model/draft';
import type { JournalEntry } from '#core/model/replica';
import {
  database,
  writeAtOnce,
  type BaseRecord,
  type JournalRecord,
  type PageRecord,
} from './database';
import { keysAfter } from './keys-after';
import { unpackPage, type Page } from './pages';
import { readSnapshot } from './snapshots';
import { MissingDataset, ReplacedDataset } from './failures';

// A journal is folded once replaying it would slow down opening the dataset.
export const foldAtWeight = 5000;
export const weightOf = ({ assignments }: Change): number => 20 + assignments.length;

export async function appendChange(datasetId: string, change: Change): Promise<number> {
  return (await writeAtOnce('journal', { datasetId, change })) as number;
}

async function readBase(datasetId: string): Promise<BaseRecord> {
  const base = await database.bases.get(datasetId);
  if (!base) throw new MissingDataset();
  return base;
}

// The journal is read alone, and before the base. In one transaction with the pages it would make
// new edits wait behind a long read or a fold. A fold moves the base on before it deletes entries,
// so a base that is read afterwards tells whether any are missing.
export function entriesAfter(
  datasetId: string,
  seen: number,
  known?: ReadonlyMap<number, Change>,
): Promise<JournalEntry[]> {
  const { journal } = database;
  return database.transaction('r', journal, async () => {
    const seqs = await keysAfter(journal, datasetId, seen);
    return Promise.all(
      seqs.map(async (seq) => ({
        seq,
        change: known?.get(seq) ?? ((await journal.get(seq)) as JournalRecord).change,
      })),
    );
  });
}

/** Undefined if entries after `seen` have been folded away. `known` entries are not read again. */
export async function readJournal(
  datasetId: string,
  generation: string | undefined,
  seen: number,
  known: ReadonlyMap<number, Change>,
): Promise<JournalEntry[] | undefined> {
  const entries = await entriesAfter(datasetId, seen, known);
  const base = await readBase(datasetId);
  if (base.generation !== generation) throw new ReplacedDataset();
  return base.foldedThrough > seen ? undefined : entries;
}

export interface StoredDataset {
  readonly draft: Draft;
  /** The last journal entry that the draft includes. */
  readonly seen: number;
  readonly foldedThrough: number;
  readonly generation?: string;
  readonly frozen?: Frozen;
  readonly pages: readonly Page[];
  readonly entries: readonly JournalEntry[];
}

/** Reads the pages and replays the journal over them, as far as entry `through`. */
export async function loadDataset(datasetId: string, through = Infinity): Promise<StoredDataset> {
  const journal = await entriesAfter(datasetId, 0);
  const tables = [database.bases, database.pages];
  const { base, pages } = await database.transaction('r', tables, async () => {
    const base = await readBase(datasetId);
    const keys = await database.pages.where({ datasetId }).primaryKeys();
    // A request each, so that one page is unpacked while the next ones are read from the disk.
    const pages = await Promise.all(
      keys.map((key) => database.pages.get(key, (page) => unpackPage(page as PageRecord))),
    );
    return { base, pages };
  });
  const { frozen } = base;
  const { cases } = frozen
    ? await readSnapshot(frozen.datasetId, frozen.snapshot)
    : { cases: pages.flatMap((page) => page.cases) };
  const draft = new Draft({ ...base, cases });
  const entries = journal.filter(({ seq }) => seq > base.foldedThrough && seq <= through);
  for (const { change } of entries) draft.apply(change.assignments);
  const { foldedThrough, generation } = base;
  return {
    draft,
    seen: entries.at(-1)?.seq ?? foldedThrough,
    foldedThrough,
    generation,
    frozen,
    pages,
    entries,
  };
}

/** Reads no page of cases. */
export async function loadSetup(datasetId: string): Promise<Setup> {
  const journal = await entriesAfter(datasetId, 0);
  const base = await readBase(datasetId);
  const draft = new Draft({ ...base, cases: [] });
  for (const { seq, change } of journal) {
    if (seq > base.foldedThrough) draft.apply(change.assignments.filter((each) => !isOfCase(each)));
  }
  return draft.content;
}
