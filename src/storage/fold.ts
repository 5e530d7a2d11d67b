import { database } from './database';
import { loadDataset, type StoredDataset } from './journal';
import { packPage, paginate, type Page } from './pages';

/** The pages that differ from the draft. One with no cases left is to be deleted. */
function changedPages(datasetId: string, { draft, pages }: StoredDataset): Page[] {
  const unplaced = new Set(draft.caseIds);
  const changed: Page[] = [];
  for (const page of pages) {
    for (const { id } of page.cases) unplaced.delete(id);
    if (page.cases.every((stored) => draft.case(stored.id) === stored)) continue;
    changed.push({ ...page, cases: page.cases.flatMap(({ id }) => draft.case(id) ?? []) });
  }
  const added = [...unplaced].flatMap((id) => draft.case(id) ?? []);
  return changed.concat(paginate(datasetId, added, (pages.at(-1)?.number ?? -1) + 1));
}

/** Moves the journal, as far as entry `through`, into the pages. */
export async function foldJournal(datasetId: string, through: number): Promise<void> {
  const stored = await loadDataset(datasetId, through);
  const { settings, columns, criteria } = stored.draft;
  const changed = changedPages(datasetId, stored);
  const { bases, pages, journal } = database;
  // The journal stays out of this long transaction: an edit queued behind it could be lost.
  const isFolded = await database.transaction('rw', bases, pages, async () => {
    const isOvertaken = (await bases.get(datasetId))?.foldedThrough !== stored.foldedThrough;
    if (isOvertaken) return false;
    const emptied = changed.filter(({ cases }) => cases.length === 0);
    await pages.bulkPut(changed.filter(({ cases }) => cases.length > 0).map(packPage));
    await pages.bulkDelete(emptied.map(({ number }) => [datasetId, number]));
    await bases.put({ id: datasetId, settings, columns, criteria, foldedThrough: stored.seen });
    return true;
  });
  if (!isFolded) return;
  const seqs = await journal.where({ datasetId }).primaryKeys();
  await journal.bulkDelete(seqs.filter((seq) => seq <= stored.seen));
}
