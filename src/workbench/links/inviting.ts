import { Problem } from '#core/model/problem';
import { formatCount } from '#core/model/wording';
import { mostSharedCases } from '#core/sharing/documents';
import { TeamRefusal, type InviteRole } from '#core/sharing/team-api';
import { database, type ShareRecord, type TeamRecord } from '#storage/database';
import { requireSecurePage } from '#storage/secure-page';
import type { Workbench } from '#workbench/session/workbench';
import { holdShare } from './shared-tab';
import { startSharing } from './sharing-start';
import { teamAt } from './team-calls';

/** The servers on which this browser can share, with the page's own first. */
export async function ownedTeams(): Promise<TeamRecord[]> {
  const owned = (await database.teams.toArray()).filter(({ isOwner }) => isOwner);
  const isHere = ({ server }: TeamRecord): number => Number(server === location.origin);
  return owned.sort((a, b) => isHere(b) - isHere(a));
}

export function objectionToSharing(caseCount: number): string | undefined {
  if (caseCount <= mostSharedCases) return undefined;
  return `This dataset has ${formatCount(caseCount)} cases, and a shared dataset holds at most ${formatCount(mostSharedCases)}. Delete some, or share a smaller copy.`;
}

export async function shareOf(datasetId: string): Promise<ShareRecord> {
  const share = await database.shares.get(datasetId);
  if (!share) throw new Problem('This dataset is no longer shared.');
  return share;
}

export async function shareSheet(
  workbench: Workbench,
  team: TeamRecord,
  signal: AbortSignal,
): Promise<void> {
  const { id, sheet, rater } = workbench;
  requireSecurePage();
  const objection = objectionToSharing(sheet.draft.caseCount) ?? sheet.saveFailure;
  if (objection) throw new Problem(objection);
  sheet.finishTyping();
  await sheet.whenSaved(signal);
  await startSharing(id, team, { name: rater.name ?? 'Owner', rater: rater.id }, signal);
}

/** Resolves when the server has all of the dataset. */
async function whenSeeded(datasetId: string, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const done = new AbortController();
  const { store } = holdShare(datasetId, done.signal);
  await new Promise<void>((resolve, reject) => {
    const check = (): void => {
      const { share, sync } = store.getState();
      if (share?.isSeeded) resolve();
      else if (share?.stop) reject(new Problem(share.stop.message));
      else if (share && sync.phase === 'offline') {
        const message = `Cannot reach ${share.server}. Sharing goes on when it is back.`;
        reject(new TeamRefusal('unavailable', message));
      }
    };
    done.signal.addEventListener('abort', store.subscribe(check));
    signal.addEventListener('abort', () => reject(signal.reason as Error), done);
    check();
  }).finally(() => done.abort());
}

export async function createInviteLink(
  datasetId: string,
  role: InviteRole,
  signal: AbortSignal,
): Promise<{ id: string; link: string }> {
  const share = await shareOf(datasetId);
  if (!share.isSeeded) await whenSeeded(datasetId, signal);
  return teamAt(share, signal)('createInvite', share.dataset, role);
}
