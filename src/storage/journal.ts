import { Dexie } from 'dexie';
import type { Frozen } from '#core/evals/model';
import type { Setup } from '#core/model/dataset';
import { toSetup, type Assignment, type Change } from '#core/model/change';
import { Draft } from '#core/model/draft';
import type { JournalEntry } from '#core/model/edits/replica';
import {
  database,
  writeAtOnce,
  type BaseRecord,
  type JournalRecord,
  type PageRecord,
  type Parts,
} from './database';
import { keysAfter } from './keys-after';
import { openPage } from './open-pages';
import type { Page } from './pages';
import { readSnapshot } from './evals/snapshots';
import { MissingDataset, ReplacedDataset } from './failures';

// A journal is folded once replaying it would slow down opening the dataset.
export const foldAtWeight = 5000;
export const weightOf = ({ assignments }: Change): number => 20 + assignments.length;

export async function appendChange(
  datasetId: string,
  whole: Change,
  parts?: Parts,
): Promise<number> {
  const change = parts ? { ...whole, assignments: toSetup(whole) } : whole;
  return (await writeAtOnce('journal', { datasetId, change, parts })) as number;
}

async function readBase(datasetId: string): Promise<BaseRecord> {
  const base = await database.bases.get(datasetId);
  if (!base) throw new MissingDataset();
  return base;
}

/** A large change lacks its assignments to cases here. */
type StoredEntry = JournalEntry & Pick<JournalRecord, 'parts'>;

// The journal is read alone, and before the base. In one transaction with the pages it would make
// new edits wait behind a long read or a fold. A fold moves the base on before it deletes entries,
// so a base that is read afterwards tells whether any are missing.
export function recordsAfter(
  datasetId: string,
  seen: number,
  known?: ReadonlyMap<number, Change>,
): Promise<StoredEntry[]> {
  const { journal } = database;
  return database.transaction('r', journal, async () => {
    const seqs = await keysAfter(journal, datasetId, seen);
    return Promise.all(
      seqs.map(async (seq) => {
        const own = known?.get(seq);
        const { change, parts } = own
          ? { change: own }
          : ((await journal.get(seq)) as JournalRecord);
        return { seq, change, parts };
      }),
    );
  });
}

/** Undefined if a fold has removed any parts. `visit` is given the assignments as they are read. */
async function withParts(
  datasetId: string,
  records: readonly StoredEntry[],
  visit?: (assignments: readonly Assignment[]) => unknown,
): Promise<JournalEntry[] | undefined> {
  const entries: JournalEntry[] = [];
  for (const { seq, change, parts } of records) {
    if (parts) {
      const { readParts } = await Dexie.waitFor(import('./change-parts'));
      const assignments = await readParts(datasetId, parts, visit);
      if (!assignments && (await readBase(datasetId)).foldedThrough >= seq) return undefined;
      // Parts that no fold removed were erased with an earlier dataset of this id: skip the edit.
      entries.push({ seq, change: { ...change, assignments: assignments ?? [] } });
    } else {
      visit?.(change.assignments);
      entries.push({ seq, change });
    }
  }
  return entries;
}

/** Does not notice a fold. The caller either holds folding back, or checks the base afterwards. */
export async function entriesAfter(
  datasetId: string,
  seen: number,
  known?: ReadonlyMap<number, Change>,
): Promise<JournalEntry[]> {
  return (await withParts(datasetId, await recordsAfter(datasetId, seen, known))) ?? [];
}

/** Undefined if entries after `seen` have been folded away. `known` entries are not read again. */
export async function readJournal(
  datasetId: string,
  generation: string | undefined,
  seen: number,
  known: ReadonlyMap<number, Change>,
): Promise<JournalEntry[] | undefined> {
  const records = await recordsAfter(datasetId, seen, known);
  const base = await readBase(datasetId);
  if (base.generation !== generation) throw new ReplacedDataset();
  return base.foldedThrough > seen ? undefined : withParts(datasetId, records);
}

/** A dataset's pages, as they were last read or written. */
export interface Folded {
  readonly pages: readonly Page[];
  readonly foldedThrough: number;
  readonly generation?: string;
}

export interface StoredDataset extends Folded {
  readonly draft: Draft;
  /** The last journal entry that the draft includes. */
  readonly seen: number;
  readonly frozen?: Frozen;
  readonly entries: readonly JournalEntry[];
}

/** Reads the pages and replays the journal over them, as far as entry `through`. */
export async function loadDataset(datasetId: string, through = Infinity): Promise<StoredDataset> {
  const journal = await recordsAfter(datasetId, 0);
  const tables = [database.bases, database.pages];
  const { base, pages } = await database.transaction('r', tables, async () => {
    const base = await readBase(datasetId);
    const keys = await database.pages.where({ datasetId }).primaryKeys();
    // A request each, so that one page is taken in while the next ones are read from the disk.
    const pages = await Promise.all(
      keys.map((key, at) =>
        database.pages.get(key, (page) =>
          openPage(page as PageRecord, base.settings.variant ? 0 : at),
        ),
      ),
    );
    return { base, pages };
  });
  const { frozen } = base;
  const { cases } = frozen
    ? await readSnapshot(frozen.datasetId, frozen.snapshot)
    : { cases: pages.flatMap((page) => (page.packed ? [] : page.cases)) };
  const draft = new Draft({ ...base, cases, packed: pages.flatMap((page) => page.packed ?? []) });
  const { foldedThrough, generation } = base;
  const due = journal.filter(({ seq }) => seq > foldedThrough && seq <= through);
  const entries = await withParts(datasetId, due, (assignments) => draft.apply(assignments));
  if (!entries) return loadDataset(datasetId, through);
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
  const journal = await recordsAfter(datasetId, 0);
  const base = await readBase(datasetId);
  const draft = new Draft({ ...base, cases: [] });
  for (const { seq, change } of journal) {
    if (seq > base.foldedThrough) draft.apply(toSetup(change));
  }
  return draft.content;
}
