import { sharedIdOf } from '#core/sharing/evals/sheet-ids';
import { mayWrite } from '#core/sharing/documents';
import type {
  Presence,
  Share,
  SharedClaim,
  SyncStatus,
  Whereabouts,
} from '#core/sharing/link/status';
import { activities, isPartOf, jobStore, type Claim } from '#workbench/session/jobs';
import { notify } from '#workbench/session/notices';
import type { Sheet } from '#workbench/session/sheet';

interface TeamView {
  readonly share?: Share;
  readonly sync: SyncStatus;
  readonly presence: readonly Presence[];
}

const publishingInterval = 250;
/** All of a browser's tabs must fit in one small message. */
const mostShown = 8;
/** They change nothing that a teammate sees. */
const ownBusiness = /^(Exporting|Backing up)/;

function sharedClaims(claims: readonly Claim[]): SharedClaim[] {
  return claims.flatMap(({ action, key = action, ids, isPaid }) =>
    isPaid ? { key, id: ids?.length === 1 ? ids[0] : undefined } : [],
  );
}

function workIn(datasetId: string): Pick<Whereabouts, 'jobs' | 'claims'> {
  const jobs = jobStore.getState().jobs.flatMap(({ label, done, total, sheet }) => {
    if (!sheet || !isPartOf(sheet, datasetId) || ownBusiness.test(label)) return [];
    const run = sheet.frozen && sharedIdOf(datasetId, sheet.id);
    const count = total === undefined ? { done: 0, total: 0 } : { done, total };
    return { label: label.slice(0, 80), ...count, sheet: run };
  });
  const own = activities.getState().all.filter(({ sheet }) => sheet.id === datasetId);
  const claims = sharedClaims(own.flatMap((each) => each.claims));
  return { jobs: jobs.slice(0, mostShown), claims: claims.slice(0, 2 * mostShown) };
}

/** Shows the team this tab's work in a dataset: a start at once, and progress at intervals. */
export function publishJobs(
  datasetId: string,
  show: (work: Whereabouts) => void,
  signal: AbortSignal,
): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let shown = JSON.stringify({ jobs: [], claims: [] });
  const publish = (): void => {
    if (timer !== undefined) return;
    const work = workIn(datasetId);
    if (shown === JSON.stringify(work)) return;
    shown = JSON.stringify(work);
    show(work);
    timer = setTimeout(() => {
      timer = undefined;
      publish();
    }, publishingInterval);
  };
  for (const store of [jobStore, activities])
    signal.addEventListener('abort', store.subscribe(publish));
  publish();
}

/** The tabs of the other members, each with its member's name. None while they cannot be heard. */
export function teammatesIn({ share, sync, presence }: TeamView): (Presence & { name: string })[] {
  if (!share || (sync.phase !== 'synced' && sync.phase !== 'syncing')) return [];
  return presence.flatMap((tab) => {
    const member = share.members.find(({ id }) => id === tab.member);
    const isEditor = member && mayWrite(member, { kind: 'setup' });
    return isEditor && member.id !== share.me.id ? { ...tab, name: member.name } : [];
  });
}

const clashes = (a: SharedClaim, b: SharedClaim): boolean =>
  a.key === b.key && (a.id === undefined || b.id === undefined || a.id === b.id);

/** Gives the function that refuses paid work which a teammate is doing, and says so. */
export function teamRefusal(
  sheet: Sheet,
  view: () => TeamView,
): (claims: readonly Claim[]) => boolean {
  // A teammate's run can stand still for good, as when it waits for an answer.
  const overruled = new Set<string>();
  return (claims) => {
    const busy = teammatesIn(view()).filter((each) => each.claims?.length);
    for (const tab of overruled) if (!busy.some((each) => each.tab === tab)) overruled.delete(tab);
    for (const claim of claims) {
      const [own] = sharedClaims([claim]);
      const other = busy.find(
        (each) => own && !overruled.has(each.tab) && each.claims?.some((it) => clashes(it, own)),
      );
      if (!other) continue;
      const run = (): void => {
        overruled.add(other.tab);
        notify({ text: `You can now start it beside the one of ${other.name}.`, sheet });
      };
      const text = `${claim.action} is already under way in the browser of ${other.name}. Its results will appear here.`;
      notify({ text, sheet, actions: [{ label: 'Allow a second one', run }] });
      return true;
    }
    return false;
  };
}
