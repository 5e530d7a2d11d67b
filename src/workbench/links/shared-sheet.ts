import type { Assignment } from '#core/model/change';
import { formatCount } from '#core/model/wording';
import { mostSharedCases } from '#core/sharing/documents';
import { isCutOff } from '#core/sharing/link/status';
import { objectionToEdit } from '#core/sharing/permissions';
import type { Sheet } from '#workbench/session/sheet';
import type { Workbench } from '#workbench/session/workbench';
import { holdShare } from './shared-tab';
import { teamRefusal } from './team-jobs';

function objection(workbench: Workbench, assignments: readonly Assignment[]): string | undefined {
  const { share } = workbench.state;
  if (!share || isCutOff(share)) return undefined;
  const added = assignments.reduce(
    (sum, { to, before, after }) =>
      to === 'case' ? sum + Number(!!after) - Number(!!before) : sum,
    0,
  );
  if (added > 0 && workbench.draft.caseCount + added > mostSharedCases)
    return `A shared dataset holds at most ${formatCount(mostSharedCases)} cases.`;
  return objectionToEdit(assignments, share.me, share.members);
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
    const { share } = tab.store.getState();
    const { viewer } = workbench;
    if (share !== workbench.state.share) workbench.set({ share });
    // A filter on ratings is about the user's own.
    if (workbench.viewer !== viewer) workbench.setQuery({}, workbench.state.active.row);
  };
  const endings = [
    tab.followVerdicts(sheet),
    tab.store.subscribe(show),
    sheet.subscribe({ onClosed: () => left.abort() }),
  ];
  sheet.objections.team = (assignments) => objection(workbench, assignments);
  if (!frozen) sheet.isClaimedByTeam = teamRefusal(sheet, tab.store.getState);
  show();
  left.signal.addEventListener('abort', () => {
    for (const end of endings) end();
    joined.delete(sheet);
    sheet.objections.team = sheet.isClaimedByTeam = undefined;
    workbench.set({ share: undefined });
  });
  await tab.ready;
}
