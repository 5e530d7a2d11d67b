import { casesIn, pagesOf, takeSnapshot, type Snapshot } from '#core/evals/snapshot';
import type { Case, DatasetContent } from '#core/model/dataset';
import { Problem } from '#core/model/problem';
import { database } from '../database';
import { announceEvals, requireEditor } from './eval-changes';
import { requireSecurePage } from '../secure-page';

type Cases = Pick<DatasetContent, 'columns' | 'cases'>;

const missing = (hash: string): Problem =>
  new Problem(`The snapshot ${hash.slice(0, 8)} is not in this browser’s storage.`);

/** Stores only what is new: unchanged cases reuse their snapshot, and unchanged pages are shared. */
export async function storeSnapshot(datasetId: string, content: Cases): Promise<Snapshot> {
  requireSecurePage();
  const { snapshot, pages } = await takeSnapshot(datasetId, content);
  const { snapshots, snapshotPages } = database;
  return database.transaction('rw', snapshots, snapshotPages, async () => {
    const known = await snapshots.get([datasetId, snapshot.hash]);
    if (known) return known;
    const stored = new Set(
      (await snapshotPages.where({ datasetId }).primaryKeys()).map(([, hash]) => hash),
    );
    await snapshotPages.bulkPut(pages.filter(({ hash }) => !stored.has(hash)));
    await snapshots.add(snapshot);
    return snapshot;
  });
}

/** Makes a stored snapshot stay without a run, and stores beside it the `rated` cases, whole. */
export async function keepSnapshot(
  { datasetId, hash }: Snapshot,
  rated: readonly Case[],
): Promise<void> {
  const pages = await pagesOf(datasetId, rated);
  const hashes = pages.map(({ hash }) => hash);
  const { snapshots, snapshotPages } = database;
  await database.transaction('rw', snapshots, snapshotPages, async () => {
    const snapshot = await snapshots.get([datasetId, hash]);
    if (!snapshot) throw missing(hash);
    const earlier = snapshot.ratedPages?.filter((page) => !hashes.includes(page)) ?? [];
    await snapshotPages.bulkPut(pages);
    await snapshots.put({ ...snapshot, keptAt: Date.now(), ratedPages: [...earlier, ...hashes] });
  });
  announceEvals(datasetId);
}

/** It then goes as any other does, unless a run stands on it. */
export async function releaseSnapshot({ datasetId, hash }: Snapshot): Promise<void> {
  await requireEditor(datasetId);
  await database.snapshots.update([datasetId, hash], { keptAt: undefined, ratedPages: undefined });
  announceEvals(datasetId);
}

export async function readSnapshot(
  datasetId: string,
  hash: string,
  part: 'pages' | 'ratedPages' = 'pages',
): Promise<Cases> {
  const snapshot = await database.snapshots.get([datasetId, hash]);
  const found = await database.snapshotPages.bulkGet(
    snapshot?.[part]?.map((page) => [datasetId, page]) ?? [],
  );
  const pages = found.flatMap((page) => page ?? []);
  if (!snapshot || pages.length < found.length) throw missing(hash);
  return { columns: snapshot.columns, cases: casesIn(pages) };
}

/** Deletes the snapshots that are not kept and that no frozen sheet stands on, and the pages that only they had. */
export async function dropUnusedSnapshots(datasetId: string, olderThan: number): Promise<void> {
  const { bases, snapshots, snapshotPages } = database;
  await database.transaction('rw', bases, snapshots, snapshotPages, async () => {
    const sheets = await bases.where({ 'frozen.datasetId': datasetId }).toArray();
    const used = new Set(
      sheets.map(({ frozen }) => frozen?.kind !== 'snapshot' && frozen?.snapshot),
    );
    await snapshots
      .where({ datasetId })
      .and(({ hash, createdAt, keptAt }) => !keptAt && !used.has(hash) && createdAt < olderThan)
      .delete();
    const kept = new Set(
      (await snapshots.where({ datasetId }).toArray()).flatMap(({ pages, ratedPages = [] }) => [
        ...pages,
        ...ratedPages,
      ]),
    );
    const keys = await snapshotPages.where({ datasetId }).primaryKeys();
    await snapshotPages.bulkDelete(keys.filter(([, hash]) => !kept.has(hash)));
  });
}
