import { createStore } from 'zustand/vanilla';
import { newId } from '#core/model/ids';
import {
  shareChannelName,
  tabLockName,
  type ShareMessage,
  type ShareReport,
  type ShareRequest,
} from '#core/sharing/link/messages';
import type {
  Findings,
  LinkState,
  Presence,
  Share,
  ShareRequests,
  SyncStatus,
  Whereabouts,
} from '#core/sharing/link/status';
import { database } from '#storage/database';
import { shareIn } from '#storage/sharing/shares';
import type { Sheet } from '#workbench/session/sheet';
import type { Workbench } from '#workbench/session/workbench';
import { withWorker } from '#workbench/session/workers';
import type { ShareWork } from '#workers/share-worker';
import ShareWorker from '../../workers/share-worker?worker';
import { LinkClient } from './link-client';
import { publishJobs } from './team-jobs';

export interface SharedView {
  /** Unset until it has been read, and once the dataset is no longer shared. */
  readonly share?: Share;
  readonly sync: SyncStatus;
  readonly findings: Findings;
  /** Every tab but this one. */
  readonly presence: readonly Presence[];
}

const tabs = new Map<string, SharedTab>();

/** A tab's part in a shared dataset's link. */
export class SharedTab {
  readonly store = createStore<SharedView>(() => ({
    sync: { phase: 'connecting' },
    findings: { losses: [], skipped: [] },
    presence: [],
  }));
  /** Resolves once the store has the share, if there is one. */
  readonly ready: Promise<void>;
  private readonly id = newId();
  private readonly client: LinkClient<ShareRequest, ShareReport>;
  private link: Partial<LinkState> | undefined = {};
  private whereabouts: Whereabouts = {};
  private isPresent = false;
  private holds = 0;
  /** The sheets with verdicts that the link may not have heard of. */
  private readonly unheard = new Set<Sheet>();
  /** The dataset's own sheet, or the last one that was open. */
  private workbench: Workbench | undefined;

  constructor(private readonly datasetId: string) {
    this.client = new LinkClient(shareChannelName(datasetId), {
      keep: (signal) =>
        withWorker<ShareWork, never>(new ShareWorker(), (api) => api.keepShare(datasetId), signal),
      onReport: (report) => this.onReport(report),
      onReady: () => this.showWhereabouts({}),
      onFailure: (message) => void this.showStored({ stop: { reason: 'failed', message } }),
    });
    const { signal } = this.client;
    const ended = new Promise((resolve) => signal.addEventListener('abort', resolve));
    void navigator.locks.request(tabLockName(this.id), () => {
      this.isPresent = true;
      this.showWhereabouts({});
      return ended;
    });
    for (const kind of ['offline', 'online'] as const) {
      const message: ShareMessage = { kind };
      addEventListener(kind, () => this.client.channel.postMessage(message), { signal });
    }
    publishJobs(datasetId, (work) => this.showWhereabouts(work), signal);
    // The link of a large dataset takes seconds to start, and the role must be known before.
    this.ready = this.showStored({});
  }

  /** Keeps the link running until the signal aborts, and then until what was done here is sent. */
  hold(signal: AbortSignal): void {
    this.holds++;
    signal.addEventListener('abort', () => {
      this.holds--;
      this.showSync();
    });
  }

  /** From now on, "Synced" also waits for this sheet's edits, and for it to show the team's. */
  follow(workbench: Workbench): void {
    this.workbench = workbench;
    const stop = workbench.store.subscribe((state, earlier) => {
      if (state.saving !== earlier.saving || state.editsElsewhere !== earlier.editsElsewhere)
        this.showSync();
      // The link may have sent an edit before this tab has read it back, which tells no view.
      if (state.saving === 'saved' && earlier.saving !== 'saved')
        void workbench.sheet.persistence.whenRead().then(() => this.showSync());
    });
    const { sheet } = workbench;
    // The link's read then waits behind the write, and not for the page to be painted.
    const unsubscribe = sheet.subscribe({ onEdited: () => sheet.persistence.announceEarly() });
    for (const end of [stop, unsubscribe]) this.client.signal.addEventListener('abort', end);
  }

  /** "Synced" also waits for the verdicts made in this sheet. Returns a function that stops. */
  followVerdicts(sheet: Sheet): () => void {
    let made = 0;
    let noted = 0;
    const onVerdicts = (): void => {
      if (sheet.saving === 'saved') return;
      made++;
      this.unheard.add(sheet);
      this.showSync();
    };
    const onSaving = async (): Promise<void> => {
      if (sheet.saving !== 'saved' || noted === made) return;
      const asked = (noted = made);
      // A link that has failed says so itself.
      await this.ask('noteVerdicts').catch(() => undefined);
      if (asked === made) this.unheard.delete(sheet);
      this.showSync();
    };
    return sheet.subscribe({ onVerdicts, onSaving: () => void onSaving() });
  }

  async ask<Name extends keyof ShareRequests>(
    name: Name,
    ...given: Parameters<ShareRequests[Name]>
  ): Promise<ReturnType<ShareRequests[Name]>> {
    return (await this.client.ask({ name, given })) as ReturnType<ShareRequests[Name]>;
  }

  showWhereabouts(changes: Whereabouts): void {
    const whereabouts = (this.whereabouts = { ...this.whereabouts, ...changes });
    if (!this.isPresent || this.client.signal.aborted) return;
    const message: ShareMessage = { kind: 'whereabouts', tab: this.id, whereabouts };
    this.client.channel.postMessage(message);
  }

  private async showStored(changes: Pick<Share, 'stop'>): Promise<void> {
    // Storage that cannot be read has a banner of its own.
    const record = await database.shares.get(this.datasetId).catch(() => undefined);
    if (!record || (this.link?.share && !changes.stop)) return;
    const share = { ...shareIn(record), ...changes };
    this.onReport({ state: { share, ...(share.stop && { phase: 'stopped' }) } });
  }

  private onReport({ state }: ShareReport): void {
    this.link = state && { ...this.link, ...state };
    const { share, findings, presence } = state ?? {};
    if (share ?? !state) this.store.setState({ share });
    if (findings) this.store.setState({ findings });
    if (presence) this.store.setState({ presence: presence.filter(({ tab }) => tab !== this.id) });
    const persistence = this.workbench?.sheet.persistence;
    if (state?.phase !== 'synced' || !persistence) this.showSync();
    // An entry that changes nothing here tells no view when it has been read.
    if (state?.phase === 'synced' || state?.position !== undefined)
      void persistence?.whenRead().then(() => this.showSync());
  }

  /** Whether the link has read all that was done in this tab. */
  private get isHeard(): boolean {
    if (this.unheard.size > 0) return false;
    if (!this.workbench) return true;
    const { sheet, state } = this.workbench;
    return state.saving === 'saved' && sheet.persistence.lastWritten <= (this.link?.position ?? -1);
  }

  private get isShown(): boolean {
    const sheet = this.workbench?.sheet;
    return !sheet || sheet.isClosed || sheet.persistence.replica.seen >= (this.link?.position ?? 0);
  }

  private showSync(): void {
    const { phase: told = 'connecting', problem, unread } = this.link ?? { phase: 'stopped' };
    const phase = told === 'synced' && !(this.isHeard && this.isShown) ? 'syncing' : told;
    const { sync } = this.store.getState();
    if (sync.phase !== phase || sync.problem !== problem || sync.unread !== unread)
      this.store.setState({ sync: { phase, problem, unread } });
    if (this.holds > 0 || phase === 'syncing' || phase === 'connecting') return;
    this.client.end('This dataset is no longer open.');
    if (tabs.get(this.datasetId) === this) tabs.delete(this.datasetId);
  }
}

/** Keeps a shared dataset's link running, in this tab or another, until the signal aborts. */
export function holdShare(datasetId: string, signal: AbortSignal): SharedTab {
  const tab = tabs.get(datasetId) ?? new SharedTab(datasetId);
  tabs.set(datasetId, tab);
  tab.hold(signal);
  return tab;
}

/** There is one whenever the workbench's state has a `share`. */
export function sharedTabOf({ id, frozen }: Workbench): SharedTab | undefined {
  return tabs.get(frozen?.datasetId ?? id);
}
