import type { ServerAccess } from '#core/sharing/link/connection';
import { TeamRefusal } from '#core/sharing/protocol/team-api';
import { database } from '#storage/database';
import { datasetSharedAs, eraseShare } from '#storage/sharing/shares';
import { teamAt } from './team-calls';

/** Every copy stays, this browser's as a local dataset. */
export async function deleteFromServer(access: ServerAccess, dataset: string): Promise<void> {
  await teamAt(access)('deleteDataset', dataset).catch((error: unknown) => {
    if (!(error instanceof TeamRefusal && error.reason === 'gone')) throw error;
  });
  const copy = await datasetSharedAs(access.server, dataset);
  if (copy !== undefined) await eraseShare(copy);
}

/** Makes the dataset local. The team keeps its own, unless that never arrived whole. */
export async function stopSharing(datasetId: string): Promise<void> {
  const share = await database.shares.get(datasetId);
  await eraseShare(datasetId);
  // If this fails, the list shows what is left there, and offers to delete it.
  if (share && !share.isSeeded) deleteFromServer(share, share.dataset).catch(() => undefined);
}
