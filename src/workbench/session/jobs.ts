import { createStore } from 'zustand/vanilla';
import { mostAtOnce } from '#core/model/change';
import type { Claim } from './claim';
import { askForCollection } from './garbage';
import { noticeStore, notify, notifyFailure } from './notices';
import type { Sheet } from './sheet';

export type { Claim };

export interface Job {
  readonly signal: AbortSignal;
  /** With no total, `done` is a share of 1. A job of several steps gives each its own label. */
  readonly report: (done: number, total?: number, label?: string) => void;
}

export interface JobProgress {
  readonly id: number;
  /** "Evaluating", "Exporting". */
  readonly label: string;
  /** Absent for work on stored datasets, such as a backup of all. */
  readonly sheet?: Sheet;
  readonly done: number;
  readonly total?: number;
  readonly cancel: () => void;
}

/** Every job of this tab, whichever page is on screen. */
export const jobStore = createStore<{ readonly jobs: readonly JobProgress[] }>(() => ({
  jobs: [],
}));

export function hasJob(sheet: Sheet): boolean {
  return jobStore.getState().jobs.some((job) => job.sheet === sheet);
}

let lastJob = 0;

/**
 * Shows long work's progress with a Cancel button. A failure becomes a notice, not a rejection.
 * Work on an open sheet comes here through `runJob`.
 */
export async function runAppJob(
  label: string,
  work: (job: Job) => Promise<void>,
  sheet?: Sheet,
  stopped?: AbortSignal,
): Promise<void> {
  const { notice } = noticeStore.getState();
  // An earlier failure's message would now look like this job's.
  if (notice?.isError && (notice.sheet ?? sheet) === sheet && !(sheet && hasJob(sheet)))
    notify(undefined);
  const id = ++lastJob;
  const cancelled = new AbortController();
  const signal = stopped ? AbortSignal.any([cancelled.signal, stopped]) : cancelled.signal;
  const update = (replace: (job: JobProgress) => JobProgress[]): void =>
    jobStore.setState(({ jobs }) => ({
      jobs: jobs.flatMap((job) => (job.id === id ? replace(job) : [job])),
    }));
  const begun = { id, label, sheet, done: 0, total: 0, cancel: () => cancelled.abort() };
  jobStore.setState(({ jobs }) => ({ jobs: [...jobs, begun] }));
  try {
    await work({
      signal,
      report: (done, total, step) =>
        update((job) => [{ ...job, done, total, label: step ?? job.label }]),
    });
  } catch (error) {
    if (!signal.aborted) notifyFailure(error, sheet);
  } finally {
    update(() => []);
  }
}

/** The work starts with typed text stored and stored verdicts read, unless it is under way. */
export function runJob(
  sheet: Sheet,
  label: string,
  work: (job: Job) => Promise<void>,
  claims: readonly Claim[] = [{ action: label }],
  signal?: AbortSignal,
): Promise<void> {
  sheet.finishTyping();
  const start = async (job: Job): Promise<void> => {
    await sheet.verdictsLoaded;
    job.signal.throwIfAborted();
    await unlessUnderWay(sheet, claims, () => work(job));
  };
  return whileBusy(sheet, (stopped) =>
    runAppJob(label, start, sheet, AbortSignal.any([stopped, signal ?? stopped])),
  ).finally(() => {
    if (sheet.draft.caseCount > mostAtOnce) askForCollection();
  });
}

/** All that is being done in a sheet, which lasts through the gaps between the jobs of one run. */
interface Activity {
  readonly sheet: Sheet;
  readonly stop: AbortController;
  readonly claims: readonly Claim[];
}

/** A sheet stays open for as long as it is listed here. */
export const activities = createStore<{ readonly all: readonly Activity[] }>(() => ({ all: [] }));

export function isBusy({ id }: Pick<Sheet, 'id'>): boolean {
  return activities.getState().all.some(({ sheet }) => sheet.id === id);
}

async function whileBusy(
  sheet: Sheet,
  work: (stopped: AbortSignal) => Promise<void>,
  claims: readonly Claim[] = [],
): Promise<void> {
  // The user left while the code for the work was loading.
  if (sheet.isClosed) return notify({ text: 'It was closed before the work could start.', sheet });
  // Shared, so that the next step of a run that was stopped is stopped too.
  const other = activities.getState().all.find((each) => each.sheet === sheet);
  const activity = { sheet, claims, stop: other?.stop ?? new AbortController() };
  activities.setState(({ all }) => ({ all: [...all, activity] }));
  try {
    await work(activity.stop.signal);
  } finally {
    activities.setState(({ all }) => ({ all: all.filter((each) => each !== activity) }));
  }
}

/** Whether this is the sheet with that id, or one of that dataset's runs, versions or snapshots. */
export function isPartOf({ id, frozen }: Sheet, owner: string): boolean {
  return id === owner || frozen?.datasetId === owner;
}

/** Cancels all work in the sheets that match, and resolves when it has ended. */
export async function stopJobs(matches: (sheet: Sheet) => boolean): Promise<void> {
  const running = (): Activity[] => activities.getState().all.filter(({ sheet }) => matches(sheet));
  for (const { stop } of running()) stop.abort();
  let unsubscribe = (): void => undefined;
  while (running().length > 0) {
    await new Promise((resolve) => (unsubscribe = activities.subscribe(resolve)));
    unsubscribe();
  }
  const sheet = noticeStore.getState().notice?.sheet;
  if (sheet && matches(sheet)) notify(undefined);
}

interface Lock {
  readonly claim: Claim;
  readonly name: string;
  readonly mode: LockMode;
}

const lockName = ({ id }: Sheet, { action, key = action }: Claim): string => `${id}: ${key}`;

function locksFor(sheet: Sheet, claim: Claim): Lock[] {
  const name = lockName(sheet, claim);
  if (claim.ids?.length !== 1) return [{ claim, name, mode: 'exclusive' }];
  return [
    { claim, name, mode: 'shared' },
    { claim, name: `${name}: ${claim.ids[0] ?? ''}`, mode: 'exclusive' },
  ];
}

/** Does the work unless something that it claims is under way, and then says so. */
export function unlessUnderWay(
  sheet: Sheet,
  claims: readonly Claim[],
  work: () => Promise<void>,
): Promise<void> {
  const take = async ([first, ...rest]: readonly Lock[]): Promise<void> => {
    if (!first) return work();
    if (await sheet.storage.tryLock(first.name, first.mode, () => take(rest))) return;
    const text = `${first.claim.action} is already under way. Wait for it to end, or cancel it.`;
    notify({ text, sheet });
  };
  if (sheet.isClaimedByTeam?.(claims)) return Promise.resolve();
  return whileBusy(sheet, () => take(claims.flatMap((claim) => locksFor(sheet, claim))), claims);
}

export function isUnderWay(sheet: Sheet, claim: Claim): Promise<boolean> {
  return sheet.storage.isLocked(lockName(sheet, claim));
}
