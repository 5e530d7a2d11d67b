import { namesIn } from '#core/sharing/people/names';
import { objectionInShare } from '#core/sharing/permissions';
import { notifyFailure } from '#workbench/session/notices';
import type { Sheet } from '#workbench/session/sheet';
import type { Workbench } from '#workbench/session/workbench';
import { startOnceChecked } from './changed-terms';
import { holdShare } from './shared-tab';
import { teamRefusal } from './team-jobs';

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
    const { share } = tab.store.getState();
    const { viewer } = workbench;
    if (share !== workbench.state.share)
      workbench.set({ share, teamNames: share && namesIn(share.members) });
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
    workbench.set({ share: undefined, teamNames: undefined });
  });
  await tab.ready;
}
