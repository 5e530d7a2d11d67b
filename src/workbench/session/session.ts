import { createStore } from 'zustand/vanilla';
import { summarizeGenerated } from '#core/generation/batches';
import { resultsOf } from '#core/grading/verdicts/results';
import { tally } from '#core/prompt/tally';
import { readsVerdicts, queryOnDataAlone } from '#core/view/view';
import { announce } from '#storage/channel';
import { database, writeAtOnce, type DatasetSummary } from '#storage/database';
import { loadDataset } from '#storage/journal';
import { readPreferences } from '#storage/preferences';
import { readTabView, storeTabView } from '#storage/tab-view';
import { teamFoldInterval } from './folding';
import { activities, isBusy, isPartOf, jobStore, stopJobs } from './jobs';
import { noticeStore, notify, notifyFailure } from './notices';
import { Sheet } from './sheet';
import { browserStorage } from './sheet-storage';
import { ghostRow } from './state';
import { askToKeepStorage } from './storage-space';
import { autosaveDelay } from './typing';
import { Workbench } from './workbench';

export { MissingDataset } from '#storage/failures';

/** The names, by id, of datasets whose edits are in this tab's memory only. */
export const unsavedDatasets = createStore<Readonly<Record<string, string>>>(() => ({}));

export function summaryOf({ id, draft, verdicts, editedAt }: Sheet): DatasetSummary {
  const { name, description } = draft.settings;
  return {
    id,
    name,
    description,
    caseCount: draft.caseCount,
    results: resultsOf(draft, verdicts),
    generated: tally(draft, 'generated') > 0 ? summarizeGenerated(draft.cases) : undefined,
    editedAt,
  };
}

/** Ties a workbench to the page's life: housekeeping when idle, and saving on the way out. */
class Session {
  private readonly listeners = new AbortController();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private untidySince = 0;
  private storedSummary: DatasetSummary | undefined;
  private hasVerdicts = false;
  private hasRetried = false;
  private hasView = false;
  isOnScreen = true;

  constructor(
    readonly workbench: Workbench,
    summary: DatasetSummary | undefined,
  ) {
    this.storedSummary = summary;
    const { signal } = this.listeners;
    addEventListener('beforeunload', (event) => this.warnOfLoss(event), { signal });
    addEventListener('pagehide', () => this.flush(), { signal });
    document.addEventListener('visibilitychange', () => this.onVisibility(), { signal });
    workbench.store.subscribe((state, earlier) => {
      if (state.saving !== earlier.saving) this.onSaving();
      if (state.revision !== earlier.revision || state.saving !== earlier.saving) this.tidyLater();
    });
    for (const store of [activities, noticeStore]) {
      const unsubscribe = store.subscribe(() => this.endIfDone());
      signal.addEventListener('abort', unsubscribe);
    }
    void workbench.sheet.verdictsLoaded.then(() => {
      this.hasVerdicts = true;
      this.tidyLater();
    });
  }

  /** Puts the filters, sort, widths and review mode back as this tab left them. */
  async restoreView(): Promise<void> {
    const { workbench } = this;
    const view = this.hasView ? undefined : readTabView(workbench.id);
    if (view) {
      const { query, fittedWidths, reviewed, focus, preference } = view;
      for (const [column, width] of fittedWidths) workbench.fittedWidths.set(column, width);
      if (readsVerdicts(query, workbench.draft)) await workbench.sheet.verdictsLoaded;
      const seen = workbench.labelFirst ? queryOnDataAlone(query, workbench) : query;
      // Its rating may have taken the reviewed case out of the filter.
      workbench.setQuery(seen, reviewed);
      if (reviewed !== undefined) {
        if (reviewed === ghostRow || workbench.draft.case(reviewed)) workbench.showCase(reviewed);
        workbench.set({ isReviewing: true, focus, preference });
      }
    }
    this.hasView = true;
  }

  /** Resolves when the sheet has closed, or failed to save. */
  readonly settled = (): Promise<unknown> =>
    new Promise((resolve) => {
      const { sheet } = this.workbench;
      const check = (): void => {
        if (sheet.isClosed || sheet.saving === 'failed') resolve(undefined);
      };
      this.listeners.signal.addEventListener('abort', resolve);
      sheet.subscribe({ onSaving: check });
      check();
    });

  leave(): void {
    this.isOnScreen = false;
    this.workbench.typing.finish();
    this.workbench.set({ dialog: undefined, renaming: undefined, filtering: undefined });
    // It would make no sense on the next page, unless it is about another sheet.
    const { sheet } = this.workbench;
    if ((noticeStore.getState().notice?.sheet ?? sheet) === sheet) notify(undefined);
    this.flush();
    this.endIfDone();
  }

  private onSaving(): void {
    const { saving } = this.workbench.state;
    const { id, draft } = this.workbench;
    const { [id]: listed, ...others } = unsavedDatasets.getState();
    if (saving === 'failed') unsavedDatasets.setState({ [id]: draft.settings.name });
    else if (listed !== undefined) unsavedDatasets.setState(others, true);
    if (saving === 'saved') this.hasRetried = false;
    // A closed connection mends by reopening, so the first failure is retried unasked.
    if (saving === 'failed' && !this.hasRetried) {
      this.hasRetried = true;
      void this.workbench.sheet.persistence.retry();
    }
    this.endIfDone();
  }

  /**
   * A sheet outlives its page while it has work under way, unsaved edits or a notice with actions,
   * and is picked up again from memory.
   */
  private endIfDone(): void {
    const { sheet } = this.workbench;
    const { notice } = noticeStore.getState();
    if (this.isOnScreen || sheet.isClosed || sheet.saving !== 'saved' || isBusy(sheet)) return;
    if (notice?.sheet === sheet && notice.actions?.length) return;
    this.storeSummary();
    this.listeners.abort();
    clearTimeout(this.timer);
    sheet.close();
    if (sessions.get(this.workbench.id) === this) sessions.delete(this.workbench.id);
  }

  private warnOfLoss(event: BeforeUnloadEvent): void {
    // First, so that typed text counts: a write that waits behind another dies with the page.
    this.flush();
    const { sheet } = this.workbench;
    if (sheet.saving !== 'saved' || isBusy(sheet)) event.preventDefault();
  }

  private onVisibility(): void {
    if (document.hidden) this.flush();
    else this.workbench.sheet.persistence.catchUp();
  }

  private flush(): void {
    const { id, typing, sheet, state, fittedWidths } = this.workbench;
    typing.flush();
    sheet.persistence.announceEarly();
    const reviewed = state.isReviewing ? state.active.row : undefined;
    const { query, focus, preference } = state;
    if (this.hasView)
      storeTabView(id, { query, fittedWidths: [...fittedWidths], reviewed, focus, preference });
    this.storeSummary();
  }

  private tidyLater(): void {
    const { sheet, state } = this.workbench;
    if (!this.timer) this.untidySince = Date.now();
    // Off screen it does not wait for a pause, so that the list follows a run. A team never pauses.
    const isOverdue = state.share && Date.now() - this.untidySince > teamFoldInterval;
    if (sheet.isClosed || (this.timer && (!this.isOnScreen || isOverdue))) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.storeSummary();
      if (this.isOnScreen && !this.workbench.frozen) this.workbench.sheet.persistence.foldIfLong();
    }, autosaveDelay);
  }

  private storeSummary(): void {
    // The list must not show what was not saved, nor keep the name of a dataset that was erased.
    if (this.workbench.state.saving === 'failed') {
      this.storedSummary = undefined;
      return;
    }
    const present = summaryOf(this.workbench.sheet);
    const results = this.hasVerdicts ? present.results : (this.storedSummary?.results ?? []);
    const summary = { ...present, results };
    if (JSON.stringify(summary) === JSON.stringify(this.storedSummary)) return;
    this.storedSummary = summary;
    writeAtOnce('summaries', summary).then(
      () => announce(summary.id),
      () => (this.storedSummary = undefined),
    );
  }
}

const sessions = new Map<string, Session>();

/** Whether this tab has nothing unsaved and nothing running. */
export function isIdle(): boolean {
  return (
    jobStore.getState().jobs.length === 0 &&
    [...sessions.values()].every(
      ({ workbench: { state, sheet } }) =>
        state.saving === 'saved' && !isBusy(sheet) && !state.dialog,
    )
  );
}

const firstActions = new Map<string, (workbench: Workbench) => unknown>();

/** Does something once, when a sheet is next opened in this tab. */
export function whenOpened(id: string, action: (workbench: Workbench) => unknown): void {
  firstActions.set(id, action);
}

/**
 * Cancels all work in a sheet, and for a dataset in its runs too. Resolves when this tab has closed
 * them, except those that cannot be saved, which never close.
 */
export async function whenClosed(owner: string): Promise<void> {
  await stopJobs((sheet) => isPartOf(sheet, owner));
  for (const { workbench, settled } of [...sessions.values()])
    if (isPartOf(workbench.sheet, owner)) await settled();
}

/** Opens a dataset until `signal` aborts. */
export async function openWorkbench(id: string, signal: AbortSignal): Promise<Workbench> {
  let session = sessions.get(id);
  if (!session) {
    const [stored, preferences, summary] = await Promise.all([
      loadDataset(id),
      readPreferences(),
      database.summaries.get(id),
    ]);
    signal.throwIfAborted();
    const editedAt = Math.max(summary?.editedAt ?? 0, stored.entries.at(-1)?.change.time ?? 0);
    const sheet = new Sheet(id, stored, browserStorage, preferences.rater.id, editedAt);
    session = new Session(new Workbench(sheet, preferences), summary);
    sessions.set(id, session);
    void askToKeepStorage();
  } else if (session.workbench.sheet.saving !== 'failed') {
    // They may have been changed on another page meanwhile.
    const { workbench } = session;
    readPreferences().then((preferences) => workbench.set({ preferences }), notifyFailure);
  }
  const opened = session;
  opened.isOnScreen = true;
  signal.addEventListener('abort', () => opened.leave());
  await opened.restoreView();
  signal.throwIfAborted();
  firstActions.get(id)?.(opened.workbench.main);
  firstActions.delete(id);
  return opened.workbench;
}
