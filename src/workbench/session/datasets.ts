import { newId } from '#core/model/ids';
import { orderBetween } from '#core/model/lists/order';
import { openChannel } from '#storage/channel';
import { database, reconnectIfFailed } from '#storage/database';
import {
  createDataset,
  eraseDataset,
  listDatasets,
  setDeleted,
  type ListedDataset,
} from '#storage/datasets';
import { describeStorageFailure } from '#storage/failures';
import { eraseTabView } from '#storage/tab-view';
import { notify, notifyFailure } from './notices';
import { withStorageWorker } from './workers';
import { runAppJob, stopJobs, isPartOf } from './jobs';
import { whenClosed } from './session';

export type { ListedDataset };

/** What was read from storage, or why it could not be. */
export interface Reading<Value> {
  readonly value?: Value;
  readonly failure?: string;
}

/** Reads now, and whenever a tab changes that dataset, or any. Returns a function that stops. */
export function watchStorage<Value>(
  read: () => Promise<Value>,
  report: (reading: Reading<Value>) => void,
  datasetId?: string,
): () => void {
  const refresh = (): void => {
    read().then(
      (value) => report({ value }),
      (error: unknown) => report({ failure: describeStorageFailure(error) }),
    );
  };
  const channel = openChannel((moved) => moved === (datasetId ?? moved) && refresh());
  refresh();
  return () => channel.close();
}

export function watchLibrary(report: (reading: Reading<ListedDataset[]>) => void): () => void {
  return watchStorage(() => reconnectIfFailed().then(listDatasets), report);
}

/** 0 unless this browser has joined a team server. A forgotten one's datasets stay shared. */
export const countTeams = async (): Promise<number> =>
  (await database.teams.count()) || database.shares.count();

export function createBlankDataset(name: string): Promise<string> {
  const columns = [{ id: newId(), order: orderBetween(undefined), name: 'input' }];
  return createDataset({ settings: { name }, columns, criteria: [], cases: [] });
}

export async function deleteDataset({ id, name, suite, server }: ListedDataset): Promise<void> {
  await moveToTrash(id);
  const undo = (): void => void setDeleted(id, false).catch(notifyFailure);
  const files = suite ? ' Its files stay in the folder.' : '';
  notify({
    text: `Moved “${name}” to the trash.${files}${server ? ' The team keeps it.' : ''}`,
    actions: [{ label: 'Undo', run: undo }],
  });
}

export async function moveToTrash(id: string): Promise<void> {
  await stopJobs((sheet) => isPartOf(sheet, id));
  await setDeleted(id, true);
}

export function takeFromTrash(id: string): Promise<void> {
  return setDeleted(id, false);
}

export async function deleteForGood({ id, name }: ListedDataset): Promise<void> {
  await whenClosed(id);
  await eraseDataset(id);
  // A filter or a search quotes the cells.
  eraseTabView(id);
  notify({ text: `Deleted “${name}” for good.` });
}

/** Reports whether a dataset is in the trash, now and when that may have changed. */
export function watchTrashed(id: string, report: (isTrashed: boolean) => void): () => void {
  // Storage that cannot be read has a banner of its own.
  return watchStorage(
    () => database.datasets.get(id),
    ({ value }) => report(value?.deletedAt !== undefined),
    id,
  );
}

export function duplicateDataset({ id, name, server }: ListedDataset): Promise<void> {
  return runAppJob(`Duplicating “${name}”`, async ({ signal }) => {
    const copyName = await withStorageWorker((worker) => worker.duplicateDataset(id), signal);
    notify({ text: `Created “${copyName}”${server ? ', which is not shared' : ''}.` });
  });
}
