import type { DatasetContent } from '#core/model/dataset';
import { atOnce, type Steps } from '#core/model/lists/steps';
import { dropParts, partsIn } from './change-parts';
import { database } from './database';
import { pagesAfter } from './fold-plan';
import type { Folded } from './journal';
import { packPage } from './pages';

/** A dataset as it was after journal entry `seen`, from the memory of whoever has it open. */
export interface Followed {
  readonly content: DatasetContent;
  readonly seen: number;
  readonly generation?: string;
}

/** Only the journal holds an edit that a shared dataset's link has yet to send. */
async function isUnsent(datasetId: string, through: number): Promise<boolean> {
  return ((await database.shares.get(datasetId))?.position ?? through) < through;
}

/**
 * Writes the dataset as its pages, a page to a task, and deletes the journal that they now include.
 * Only pages that differ from `last` are written, unless someone else has folded since.
 */
export async function foldJournal(
  datasetId: string,
  { content, seen, generation }: Followed,
  last: Folded | undefined,
  finish: <Result>(steps: Steps<Result>) => Result | Promise<Result> = atOnce,
): Promise<Folded | 'later' | undefined> {
  const { bases, pages, shares, journal } = database;
  // Only the journal tells a link that a tab's edit crossed its own.
  const checked = await database.linkNotes.get([datasetId, 'position']);
  if (checked && (checked.value as number) < seen) return 'later';
  if (await isUnsent(datasetId, seen)) return 'later';
  const earlier = await bases.get(datasetId);
  if (!earlier || earlier.frozen || earlier.generation !== generation) return;
  const isKnown = last?.foldedThrough === earlier.foldedThrough && last.generation === generation;
  if (earlier.foldedThrough >= seen) return isKnown ? last : undefined;
  const stored = new Set(isKnown ? last.pages : []);
  const planned = await finish(pagesAfter(datasetId, content.cases, [...stored]));
  // The journal stays out of this long transaction: an edit queued behind it could be lost.
  const isFolded = await database.transaction('rw', bases, pages, shares, async () => {
    // It may have been shared, folded or replaced meanwhile.
    if (await isUnsent(datasetId, seen)) return false;
    const base = await bases.get(datasetId);
    if (base?.foldedThrough !== earlier.foldedThrough || base.generation !== generation)
      return false;
    const numbers = new Set(planned.map(({ number }) => number));
    const keys = await pages.where({ datasetId }).primaryKeys();
    await pages.bulkDelete(keys.filter(([, number]) => !numbers.has(number)));
    for (const page of planned) if (!stored.has(page)) await pages.put(packPage(page));
    const { settings, columns, criteria } = content;
    await bases.put({ ...base, settings, columns, criteria, foldedThrough: seen });
    return true;
  });
  if (!isFolded) return 'later';
  const parts = await partsIn(datasetId);
  const seqs = await journal.where({ datasetId }).primaryKeys();
  await journal.bulkDelete(seqs.filter((seq) => seq <= seen));
  // Not awaited: no entry names them now, so they do not slow an opening.
  for (const [id, entries] of parts)
    if (entries.length > 0 && entries.every((seq) => seq <= seen)) void dropParts(datasetId, id);
  return { pages: planned, foldedThrough: seen, generation };
}
