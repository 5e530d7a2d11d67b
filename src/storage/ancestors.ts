// An ancestor is the base of a three-way merge. It is stored as a sheet that no list shows, so that
// a link can move it by one small journal entry.
import type { DatasetContent } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { newId } from '#core/model/ids';
import { database, type AncestorRecord } from './database';
import { MissingDataset } from './failures';
import { loadDataset } from './journal';
import { packPage, paginate } from './pages';

type Ancestor = AncestorRecord;

/** The name of the one that a link to a folder keeps. */
export const linkAncestor = 'link';

async function eraseHiddenSheet(sheet: string): Promise<void> {
  await database.bases.delete(sheet);
  await database.pages.where({ datasetId: sheet }).delete();
}

/** Replaces any of that name. Only a link's has a journal, and `eraseAncestor` removes that. */
export async function storeAncestor(
  datasetId: string,
  name: string,
  { cases, settings, columns, criteria }: DatasetContent,
  label: string,
): Promise<void> {
  const sheet = newId();
  const { datasets, ancestors, bases, pages } = database;
  // Not the journal: an edit would wait behind this, and could be lost on leaving.
  await database.transaction('rw', [datasets, ancestors, bases, pages], async () => {
    if (!(await datasets.get(datasetId))) throw new MissingDataset();
    const replaced = await ancestors.get([datasetId, name]);
    if (replaced) await eraseHiddenSheet(replaced.sheet);
    await ancestors.put({ datasetId, name, sheet, label, time: Date.now() });
    await bases.add({ id: sheet, settings, columns, criteria, foldedThrough: 0 });
    await pages.bulkAdd(paginate(sheet, cases).map(packPage));
  });
}

export async function loadAncestor(
  datasetId: string,
  name: string,
): Promise<(Ancestor & { readonly draft: Draft }) | undefined> {
  const ancestor = await database.ancestors.get([datasetId, name]);
  return ancestor && { ...ancestor, draft: (await loadDataset(ancestor.sheet)).draft };
}

/** The latest first. It reads no cases. */
export async function listAncestors(datasetId: string): Promise<Ancestor[]> {
  const all = await database.ancestors.where({ datasetId }).toArray();
  return all.sort((a, b) => b.time - a.time);
}

export async function eraseAncestor(datasetId: string, name: string): Promise<void> {
  const { ancestors, bases, pages, journal, changeParts } = database;
  await database.transaction('rw', [ancestors, bases, pages, journal, changeParts], async () => {
    const ancestor = await ancestors.get([datasetId, name]);
    if (!ancestor) return;
    await ancestors.delete([datasetId, name]);
    await eraseHiddenSheet(ancestor.sheet);
    await journal.where({ datasetId: ancestor.sheet }).delete();
    await changeParts.where({ datasetId: ancestor.sheet }).delete();
  });
}
