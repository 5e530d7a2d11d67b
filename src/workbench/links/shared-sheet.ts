import { namesIn } from '#core/sharing/people/names';
import { objectionInShare } from '#core/sharing/permissions';
import type { Share } from '#core/sharing/link/status';
import { asFormerMember } from '#storage/sharing/former-member';
import { notifyFailure } from '#workbench/session/notices';
import type { Sheet } from '#workbench/session/sheet';
import type { Workbench } from '#workbench/session/workbench';
import { startOnceChecked } from './changed-terms';
import { holdShare } from './shared-tab';
import { teamRefusal } from './team-jobs';

function showShare(workbench: Workbench, share: Share | undefined): void {
  const { state, frozen, id, viewer } = workbench;
  if (share === state.share) return;
  const preferences = share
    ? state.preferences
    : asFormerMember(state.preferences, frozen?.datasetId ?? id, viewer);
  workbench.set({ share, teamNames: share && namesIn(share.members), preferences });
}

const joined = new WeakMap<Sheet, AbortController>();

/** Joins a sheet to its dataset's link, or takes it out. Resolves once the user's role is known. */
export async function setShared(workbench: Workbench, isShared: boolean): Promise<void> {
  const { sheet, frozen, id } = workbench;
  if (!isShared) joined.get(sheet)?.abort();
  if (!isShared || joined.has(sheet) || sheet.isClosed) return;
  const left = new AbortController();
  joined.set(sheet, left);
  const tab = holdShare(frozen?.datasetId ?? id, left.signal);
  if (!frozen) tab.follow(workbench);
  const show = (): void => {
    const { viewer } = workbench;
    showShare(workbench, tab.store.getState().share);
    // A filter on ratings is about the user's own.
    if (workbench.viewer !== viewer) workbench.setQuery({}, workbench.state.active.row);
  };
  const endings = [
    tab.followVerdicts(sheet),
    tab.store.subscribe(show),
    sheet.subscribe({ onClosed: () => left.abort() }),
  ];
  sheet.objections.team = (assignments) =>
    objectionInShare(workbench.state.share, assignments, workbench.draft.caseCount);
  if (!frozen) sheet.isClaimedByTeam = teamRefusal(sheet, tab.store.getState);
  if (!frozen)
    sheet.onceChecked = (start, column) =>
      startOnceChecked(sheet, start, column).catch(notifyFailure);
  show();
  left.signal.addEventListener('abort', () => {
    for (const end of endings) end();
    joined.delete(sheet);
    sheet.objections.team = sheet.isClaimedByTeam = sheet.onceChecked = undefined;
    showShare(workbench, undefined);
  });
  await tab.ready;
}
