import { database } from './database';
import { changedPages } from './fold-plan';
import { loadDataset } from './journal';
import { packPage } from './pages';

/** Only the journal holds an edit that a shared dataset's link has yet to send. */
async function isUnsent(datasetId: string, through: number): Promise<boolean> {
  return ((await database.shares.get(datasetId))?.position ?? through) < through;
}

/** Moves the journal, as far as entry `through`, into the pages. */
export async function foldJournal(
  datasetId: string,
  through: number,
): Promise<'later' | undefined> {
  // Only the journal tells a link that a tab's edit crossed its own.
  const checked = await database.linkNotes.get([datasetId, 'position']);
  if (checked && (checked.value as number) < through) return 'later';
  if (await isUnsent(datasetId, through)) return 'later';
  const stored = await loadDataset(datasetId, through);
  if (stored.frozen) return;
  const { settings, columns, criteria } = stored.draft;
  const changed = changedPages(datasetId, stored);
  const { bases, pages, shares, journal } = database;
  // The journal stays out of this long transaction: an edit queued behind it could be lost.
  const isFolded = await database.transaction('rw', bases, pages, shares, async () => {
    // It may have been shared meanwhile.
    if (await isUnsent(datasetId, through)) return false;
    const base = await bases.get(datasetId);
    if (base?.foldedThrough !== stored.foldedThrough) return false;
    if (base.generation !== stored.generation) return false;
    const emptied = changed.filter(({ cases }) => cases.length === 0);
    await pages.bulkPut(changed.filter(({ cases }) => cases.length > 0).map(packPage));
    await pages.bulkDelete(emptied.map(({ number }) => [datasetId, number]));
    await bases.put({ ...base, settings, columns, criteria, foldedThrough: stored.seen });
    return true;
  });
  if (!isFolded) return;
  const seqs = await journal.where({ datasetId }).primaryKeys();
  await journal.bulkDelete(seqs.filter((seq) => seq <= stored.seen));
}
