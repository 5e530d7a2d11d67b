import { Problem } from '#core/model/problem';
import { formatCount } from '#core/model/wording';
import { mostSharedCases } from '#core/sharing/documents';
import type { InviteRole, InviteSummary } from '#core/sharing/protocol/team-api';
import { database, type ShareRecord, type TeamRecord } from '#storage/database';
import { isListed } from '#storage/datasets';
import type { Sheet } from '#workbench/session/sheet';
import { ownerAsPerson } from './joining';
import { holdShare } from './shared-tab';
import { startSharing } from './sharing-start';
import { teamAt } from './team-calls';

export type NewInvite = InviteSummary & { readonly link: string };

export interface SharingOptions {
  /** The servers on which this browser can share, with the page's own first. */
  readonly teams: readonly TeamRecord[];
  /** A sheet that has just opened does not know it yet. */
  readonly isShared: boolean;
  /** Its link does not run. */
  readonly isTrashed: boolean;
}

export async function sharingOptions(datasetId: string): Promise<SharingOptions> {
  const owned = (await database.teams.toArray()).filter(({ isOwner }) => isOwner);
  const isHere = ({ server }: TeamRecord): number => Number(server === location.origin);
  const teams = owned.sort((a, b) => isHere(b) - isHere(a));
  const isShared = !!(await database.shares.get(datasetId));
  return { teams, isShared, isTrashed: !(await isListed(datasetId)) };
}

export function objectionToSharing(caseCount: number): string | undefined {
  if (caseCount <= mostSharedCases) return undefined;
  return `This dataset has ${formatCount(caseCount)} cases, and a shared dataset holds at most ${formatCount(mostSharedCases)}. Duplicate it, delete some cases, and share the copy.`;
}

export async function shareOf(datasetId: string): Promise<ShareRecord> {
  const share = await database.shares.get(datasetId);
  if (!share) throw new Problem('This dataset is no longer shared.');
  return share;
}

export async function shareSheet(
  sheet: Sheet,
  team: TeamRecord,
  signal: AbortSignal,
): Promise<void> {
  const objection = objectionToSharing(sheet.draft.caseCount) ?? sheet.saveFailure;
  if (objection) throw new Problem(objection);
  sheet.finishTyping();
  await sheet.whenSaved(signal);
  // The worker that shares could not say why it failed to load from a server that is down.
  await teamAt(team, signal)('datasets');
  await startSharing(sheet.id, team, await ownerAsPerson(), signal);
}

/** Resolves when the server has all of the dataset. */
async function whenSeeded({ datasetId, dataset }: ShareRecord, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const done = new AbortController();
  const { store } = holdShare(datasetId, done.signal);
  await new Promise<void>((resolve, reject) => {
    const check = (): void => {
      const { share, sync } = store.getState();
      if (share?.dataset !== dataset) return;
      if (share.isSeeded) resolve();
      else if (share.stop) reject(new Problem(share.stop.message));
      else if (sync.phase === 'offline')
        reject(new Problem(`Cannot reach ${share.server}. Sharing goes on when it is back.`));
    };
    done.signal.addEventListener('abort', store.subscribe(check));
    signal.addEventListener('abort', () => reject(signal.reason as Error), done);
    check();
  }).finally(() => done.abort());
}

export async function createInviteLink(
  datasetId: string,
  role: InviteRole,
  rater: string | undefined,
  signal: AbortSignal,
): Promise<NewInvite> {
  const share = await shareOf(datasetId);
  if (!share.isSeeded) await whenSeeded(share, signal);
  return teamAt(share, signal)('createInvite', share.dataset, role, rater);
}

export async function openInvites(
  datasetId: string,
  signal: AbortSignal,
): Promise<InviteSummary[]> {
  const share = await shareOf(datasetId);
  const invites = await teamAt(share, signal)('invites', share.dataset);
  return invites.filter(({ isRevoked }) => !isRevoked);
}

export async function revoke(
  datasetId: string,
  what: 'revokeMember' | 'revokeInvite',
  id: string,
): Promise<void> {
  const share = await shareOf(datasetId);
  await teamAt(share)(what, share.dataset, id);
}
