import type { Doc } from 'yjs';
import { newId } from '#core/model/ids';
import { messageOf, Problem } from '#core/model/problem';
import { NewerData } from '../format/document-set';
import { documentName, mayWriteNamed, type Member } from '../documents';
import { SharedDataset } from '../shared-dataset';
import { TeamRefusal } from '../protocol/team-api';
import { Chore } from './chore';
import type { Companion, CompanionContext, OpenCompanion } from './companion';
import { apiFor, Connection, type Network } from './connection';
import { presenceIn, stateOf } from './presence';
import {
  isCutOff,
  teamAuthor,
  type LinkState,
  type Share,
  type ShareRequests,
  type Stop,
  type SyncStatus,
  type Whereabouts,
} from './status';
import type { KeptShare, LoadedShare, ShareStorage } from './storage';
import { UpdateLog } from './update-log';

export interface ShareLinkOptions {
  readonly datasetId: string;
  readonly storage: ShareStorage;
  readonly network: Network;
  readonly companions: readonly OpenCompanion[];
  /** `state` may have changed. */
  readonly onChange: () => void;
}

/** Arrivals that go on this long with no news will never settle. A change to every case takes 40. */
const mostEchoes = 200;

/** Stands for edits that no document took. No role may write it. */
const noDocument = '';

const lowered: Stop = {
  reason: 'lowered',
  message: 'Your role did not allow some of them, or no longer does.',
};

const isSameList = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((each, at) => each === b[at]);

function stopFor(error: unknown): Stop {
  const message = messageOf(error);
  if (error instanceof TeamRefusal) return { reason: error.reason, message };
  return { reason: error instanceof NewerData ? 'newer' : 'failed', message };
}

/** One more tab of a shared dataset: it sends the journal's edits, and appends the team's. */
export class ShareLink {
  /** Resolves when it must be loaded anew, or the dataset is no longer shared. */
  readonly ended: Promise<unknown>;
  /** What is in memory may be ahead of what is stored, so it takes no more turns. */
  isBroken = false;
  private readonly ending = new AbortController();
  private readonly shared: SharedDataset;
  private readonly connection: Connection;
  private readonly updates: UpdateLog;
  private readonly turns: Chore;
  private readonly chores: Chore[];
  private readonly companions: Companion[] = [];
  private share: Share;
  private position: number;
  private stored: Pick<KeptShare, 'share' | 'position' | 'unsettled' | 'unsent'>;
  private unsent: readonly string[];
  private findings: LinkState['findings'] = { losses: [], skipped: [] };
  private presence: LinkState['presence'] = [];
  private tabs: ReadonlyMap<string, Whereabouts> = new Map();
  private problem: string | undefined;
  private isSending = false;
  private hasFindings = false;
  private echoes = 0;

  constructor(
    { share, token, position, updates, unsettled, unsent = [], content }: LoadedShare,
    private readonly options: ShareLinkOptions,
  ) {
    const { signal } = this.ending;
    const { server, dataset, me, members } = share;
    this.ended = new Promise((resolve) => signal.addEventListener('abort', resolve));
    this.share = share;
    this.position = position;
    this.unsent = unsent;
    this.stored = { share, position, unsettled, unsent };
    this.shared = new SharedDataset(dataset, me.id, members);
    this.updates = new UpdateLog((document) => {
      this.echoes = 0;
      if (!this.isSending) this.turns.ask();
      else this.noteUnsent(document);
    });
    this.updates.watch(this.shared.documents, updates);
    this.shared.resume(content, unsettled);
    this.turns = new Chore(
      () => this.turn().catch((error: unknown) => this.fail(error)),
      () => !this.isBroken && !signal.aborted,
      options.onChange,
    );
    this.connection = new Connection({ server, token, dataset }, this.shared, options.network, {
      onChange: () => this.goOn(),
      onMembers: (all) => this.onMembers(all),
      onRefusal: (refusal) => this.onRefusal(refusal),
      onOutdated: () => this.end(),
    });
    const api = apiFor({ server, token }, options.network);
    const setup = this.shared.documents.get(documentName(dataset, { kind: 'setup' })) as Doc;
    const { datasetId } = options;
    const context = { datasetId, dataset, api, setup, me: () => this.share.me, signal };
    const finishSeeding: Chore = new Chore(
      () =>
        this.attempt(finishSeeding, async () => {
          if (this.share.isSeeded) return;
          await api.finishSeeding(dataset);
          this.amend({ isSeeded: true });
        }),
      () => this.connection.isSyncedFor(this.share.me),
      options.onChange,
    );
    this.chores = [
      finishSeeding,
      ...options.companions.map((open) => this.choreFor(open, context)),
    ];
    this.turns.ask();
  }

  get state(): LinkState {
    const { share, position, findings, presence } = this;
    const unread = this.companions.flatMap((each) => each.unread ?? []).join(' ') || undefined;
    return {
      share,
      position,
      findings,
      presence,
      unread,
      phase: this.phase,
      problem: this.problem,
    };
  }

  readonly requests: ShareRequests = {
    lastChange: (id, column) => this.shared.lastChange(id, column),
    bringBack: (item) => this.shared.bringBack(item),
    dismiss: (losses) => losses.forEach((loss) => this.shared.dismiss(loss)),
    noteVerdicts: () => this.chores.forEach((each) => each.ask()),
    retry: () => (this.isBroken ? this.end() : this.connection.connect()),
  };

  /** The journal may have grown. */
  wake(): void {
    if (this.isBroken) void this.checkStillShared();
    else this.turns.look();
  }

  /** A socket can take a minute to find out by itself. */
  onNetworkLost(): void {
    this.connection.drop();
  }

  showTabs(tabs: ReadonlyMap<string, Whereabouts>): void {
    this.tabs = tabs;
    this.connection.awareness?.setLocalState(stateOf(this.share.me.id, tabs));
  }

  end(): void {
    if (!this.ending.signal.aborted) this.connection.close();
    this.ending.abort();
  }

  private get phase(): SyncStatus['phase'] {
    const { connection } = this;
    if (this.share.stop) return 'stopped';
    if (!connection.isOpen) return connection.hasFailed ? 'offline' : 'connecting';
    const isDone = !this.shared.hasBacklog && [this.turns, ...this.chores].every((it) => it.isDone);
    return isDone && connection.isSyncedFor(this.share.me) ? 'synced' : 'syncing';
  }

  /** Sends what the journal holds, and only then appends what has arrived. */
  private async turn(): Promise<void> {
    const { storage } = this.options;
    const entries = await storage.entriesAfter(this.position);
    if (!entries) return this.end();
    if (entries.length > 0) this.turns.begin();
    this.isSending = true;
    // Edits wait for the list of members, which may say that the newer data's writer was revoked.
    for (const { seq, change } of this.share.stop?.reason === 'newer' ? [] : entries) {
      if (change.author === teamAuthor) this.shared.accept(change.assignments);
      else {
        const objection = this.shared.send(change);
        // The copy was its holder's to edit, and the team's arrivals would take this edit back.
        if (objection && isCutOff(this.share)) this.noteUnsent(noDocument);
        this.echoes = 0;
      }
      this.position = seq;
    }
    // A copy that is cut off keeps whatever is done to it.
    const assignments = this.share.stop ? [] : this.shared.arrivals();
    if (this.shared.hasBacklog && !this.share.stop) this.turns.ask();
    // Findings come with arrivals, of which a link that opens stopped has none.
    if (!this.hasFindings && this.share.stop && this.share.stop.reason !== 'newer')
      this.shared.survey();
    this.hasFindings = true;
    this.isSending = false;
    this.noteFindings();
    await this.store();
    if (assignments.length === 0 || this.ending.signal.aborted) return;
    if (++this.echoes > mostEchoes) throw new Problem('The sheet cannot take a teammate’s edit.');
    const stamp = { id: newId(), author: teamAuthor, time: Date.now() };
    await storage.append({ ...stamp, label: 'a teammate’s edit', assignments });
    this.turns.ask();
  }

  private async store(): Promise<void> {
    const { share, position, unsent, stored } = this;
    const updates = this.updates.take();
    const { unsettled } = this.shared;
    const isAsStored =
      share === stored.share &&
      position === stored.position &&
      unsent === stored.unsent &&
      !unsettled === !stored.unsettled;
    if (updates.length === 0 && isAsStored) return;
    await this.options.storage.store({ share, position, updates, unsettled, unsent });
    this.stored = { share, position, unsettled, unsent };
  }

  private async checkStillShared(): Promise<void> {
    // The failure that broke it is on show already.
    const entries = await this.options.storage.entriesAfter(Infinity).catch(() => []);
    if (!entries) this.end();
  }

  private noteUnsent(document: string): void {
    if (!this.unsent.includes(document)) this.unsent = [...this.unsent, document];
  }

  private noteFindings(): void {
    const { losses, skipped } = this.shared;
    const isSame =
      isSameList(losses, this.findings.losses) && isSameList(skipped, this.findings.skipped);
    if (!isSame) this.findings = { losses, skipped };
  }

  private choreFor(open: OpenCompanion, context: Omit<CompanionContext, 'wake'>): Chore {
    const chore: Chore = new Chore(
      () => this.attempt(chore, () => companion.exchange()),
      () => this.connection.hasArrived,
      this.options.onChange,
    );
    const companion: Companion = open({ ...context, wake: chore.ask });
    this.companions.push(companion);
    return chore;
  }

  private async attempt(chore: Chore, work: () => Promise<void>): Promise<void> {
    try {
      await work();
      this.problem = undefined;
    } catch (error) {
      if (this.ending.signal.aborted) return;
      if (error instanceof TeamRefusal) this.onRefusal(error);
      else await this.fail(error);
      await new Promise((resolve) => setTimeout(resolve, this.options.network.delayMs ?? 1000));
      chore.ask();
    }
  }

  private goOn(): void {
    if (this.unsent.length > 0 && !this.isSending && this.connection.isSyncedFor(this.share.me)) {
      this.unsent = [];
      this.turns.ask();
    }
    for (const chore of this.chores) chore.startIfDue();
    this.options.onChange();
  }

  private onMembers(members: readonly Member[]): void {
    const known = new Map([...this.share.members, ...members].map((each) => [each.id, each]));
    const me = known.get(this.share.me.id) ?? this.share.me;
    this.updates.watch(this.shared.documents);
    this.problem = undefined;
    const isLowered = this.unsent.some((document) => !mayWriteNamed(me, document));
    this.amend({ me, members: [...known.values()], stop: isLowered ? lowered : undefined });
    if (isLowered) return this.connection.disconnect();
    // A listener is added only once.
    this.connection.awareness?.on('change', this.notePresence);
    this.showTabs(this.tabs);
    for (const each of this.companions) each.onConnected?.();
  }

  private readonly notePresence = (): void => {
    this.presence = presenceIn(this.connection.awareness?.getStates().values() ?? []);
    this.options.onChange();
  };

  private onRefusal(refusal: TeamRefusal): void {
    if (refusal.isTemporary) this.problem = refusal.message;
    else this.stop(refusal);
    this.options.onChange();
  }

  private stop(cause: unknown): void {
    // First, or it would be reported as offline.
    this.amend({ stop: stopFor(cause) });
    this.connection.disconnect();
  }

  private async fail(error: unknown): Promise<void> {
    this.isBroken = true;
    if (this.ending.signal.aborted) return;
    this.stop(error);
    // After a reload it must know of them before it writes. Failing that, it finds out again.
    if (error instanceof NewerData) await this.store().catch(() => undefined);
  }

  private amend(changes: Partial<Share>): void {
    const share = { ...this.share, ...changes };
    if (JSON.stringify(share) === JSON.stringify(this.share)) return;
    this.share = share;
    this.turns.ask();
  }
}
