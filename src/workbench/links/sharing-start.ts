import { proxy } from 'comlink';
import type { ServerAccess } from '#core/sharing/link/connection';
import type { Membership, Person } from '#core/sharing/protocol/team-api';
import { database } from '#storage/database';
import { datasetSharedAs } from '#storage/sharing/shares';
import { withWorker } from '#workbench/session/workers';
import type { ShareWork } from '#workers/share-worker';
import ShareWorker from '../../workers/share-worker?worker';
import { SpareWorkers } from './spare-workers';

export const shareWorkers = new SpareWorkers(() => new ShareWorker());

/** Resolves when the dataset is shared here. Its link then uploads it, and sets `isSeeded`. */
export function startSharing(
  datasetId: string,
  access: ServerAccess,
  maker: Person,
  signal: AbortSignal,
): Promise<void> {
  // A second attempt would delete the first one's dataset on the server.
  return navigator.locks.request(`goldsheet-sharing-${datasetId}`, { signal }, async () => {
    if (await database.shares.get(datasetId)) return;
    await withWorker<ShareWork, unknown>(
      shareWorkers.take(),
      (api) => api.share(datasetId, access, maker),
      signal,
    );
  });
}

/** The id of this browser's copy of a shared dataset, which it fetches if it has none. */
export function joinShared(
  access: ServerAccess,
  membership: Membership,
  signal: AbortSignal,
  onProgress: (done: number, total: number) => void,
): Promise<string> {
  const { id } = membership.dataset;
  // Two tabs that open one link make one dataset.
  return navigator.locks.request(
    `goldsheet-joining-${id}`,
    { signal },
    async () =>
      (await datasetSharedAs(access.server, id)) ??
      withWorker<ShareWork, string>(
        shareWorkers.take(),
        (api) => api.join(access, membership, proxy(onProgress)),
        signal,
      ),
  );
}
