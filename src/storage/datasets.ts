import { summarizeGenerated } from '#core/generation/batches';
import type { DatasetContent } from '#core/model/dataset';
import { newId } from '#core/model/ids';
import type { VerdictBatch } from '#core/model/verdict';
import { isCutOff } from '#core/sharing/link/status';
import { announce } from './channel';
import { database, tablesWith, type DatasetRecord, type DatasetSummary } from './database';
import { packVerdicts } from './packing/packed-verdicts';
import { packPage, paginate } from './pages';

export interface ListedDataset extends DatasetRecord, DatasetSummary {
  /** The key of the suite that it is linked to. */
  readonly suite?: string;
  /** The team server that it is shared on. */
  readonly server?: string;
}

interface CreateOptions {
  readonly id?: string;
  /** Oldest first. */
  readonly verdicts?: readonly VerdictBatch[];
  readonly results?: DatasetSummary['results'];
  readonly editedAt?: number;
  readonly record?: Partial<Omit<DatasetRecord, 'id'>>;
  readonly generation?: string;
  /** Chooses its name. No other dataset can take one meanwhile. */
  readonly nameAmong?: (taken: ReadonlySet<string>) => string;
}

/** One transaction, so that a failure or a cancel leaves no half-made dataset. */
export async function createDataset(
  { cases, settings, columns, criteria }: DatasetContent,
  options: CreateOptions = {},
): Promise<string> {
  const now = Date.now();
  const {
    id = newId(),
    generation = newId(),
    verdicts = [],
    results = [],
    editedAt = now,
  } = options;
  const summary = {
    id,
    description: settings.description,
    caseCount: cases.length,
    results,
    generated: summarizeGenerated(cases),
    editedAt,
  };
  // Not the journal: another tab's edit would wait behind this, and could be lost on leaving.
  const tables = database.tables.filter(({ name }) => name !== 'journal');
  await database.transaction('rw', tables, async () => {
    const others = options.nameAmong ? await listDatasets() : [];
    const name = options.nameAmong?.(new Set(others.map((each) => each.name))) ?? settings.name;
    await database.datasets.add({ id, createdAt: now, ...options.record });
    await database.summaries.put({ ...summary, name });
    await database.bases.add({
      id,
      settings: { ...settings, name },
      columns,
      criteria,
      foldedThrough: 0,
      generation,
    });
    await database.pages.bulkAdd(paginate(id, cases).map(packPage));
    await database.verdicts.bulkAdd(
      verdicts.map((batch) => ({ datasetId: id, batch: packVerdicts(batch) })),
    );
  });
  announce(id);
  return id;
}

/** Last edited first, deleted ones included. */
export async function listDatasets(): Promise<ListedDataset[]> {
  const { datasets, summaries, links, shares } = database;
  const listed = await database.transaction('r', datasets, summaries, links, shares, async () => {
    const records = (await datasets.toArray()).filter(({ stagedBy }) => !stagedBy);
    const ids = records.map(({ id }) => id);
    const [found, linked] = await Promise.all([summaries.bulkGet(ids), links.bulkGet(ids)]);
    const shared = await shares.bulkGet(ids);
    return records.map((record, index) => ({
      ...(found[index] as DatasetSummary),
      ...record,
      ...(linked[index] && { suite: linked[index].suite }),
      ...(shared[index] && !isCutOff(shared[index]) && { server: shared[index].server }),
    }));
  });
  return listed.sort((a, b) => b.editedAt - a.editedAt);
}

export async function isListed(datasetId: string): Promise<boolean> {
  const record = await database.datasets.get(datasetId);
  return !!record && record.deletedAt === undefined;
}

export async function setDeleted(id: string, isDeleted: boolean): Promise<void> {
  await database.datasets.update(id, { deletedAt: isDeleted ? Date.now() : undefined });
  announce(id);
}

export async function markBackedUp(ids: readonly string[], backedUpAt: number): Promise<void> {
  await database.datasets.bulkUpdate(ids.map((key) => ({ key, changes: { backedUpAt } })));
  for (const id of ids) announce(id);
}

async function eraseOwned(owner: 'sheet-part' | 'dataset', datasetId: string): Promise<void> {
  for (const name of tablesWith('owner', owner)) await database[name].where({ datasetId }).delete();
}

/** A dataset's own records, or a frozen sheet's. */
export async function eraseSheet(id: string): Promise<void> {
  await database.transaction('rw', database.tables, async () => {
    for (const name of tablesWith('owner', 'sheet')) await database[name].delete(id);
    await eraseOwned('sheet-part', id);
  });
  announce(id);
}

/** With its evals, runs, snapshots, ancestors and link. */
export async function eraseDataset(id: string): Promise<void> {
  const sheets = await database.bases.where({ 'frozen.datasetId': id }).primaryKeys();
  for (const { sheet } of await database.ancestors.where({ datasetId: id }).toArray())
    sheets.push(sheet);
  for (const sheet of sheets) await eraseSheet(sheet);
  await eraseOwned('dataset', id);
  await eraseSheet(id);
}
