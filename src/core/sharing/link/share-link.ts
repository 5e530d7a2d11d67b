import type { Doc } from 'yjs';
import { messageOf } from '#core/model/problem';
import { NewerData } from '../format/document-set';
import { documentName, mayWriteNamed, type Member } from '../documents';
import { SharedDataset } from '../shared-dataset';
import { TeamRefusal } from '../protocol/team-api';
import type { OpenCompanion } from './companion';
import { apiFor, Connection, type Network } from './connection';
import { Errands } from './errands';
import { presenceIn, stateOf } from './presence';
import type { LinkState, Share, ShareRequests, Stop, SyncStatus, Whereabouts } from './status';
import type { LoadedShare, ShareStorage } from './storage';
import { Turns } from './turns';

interface ShareLinkOptions {
  readonly datasetId: string;
  readonly storage: ShareStorage;
  readonly network: Network;
  readonly companions: readonly OpenCompanion[];
  /** `state` may have changed. */
  readonly onChange: () => void;
}

const lowered: Stop = {
  reason: 'lowered',
  message: 'Your role did not allow some of them, or no longer does.',
};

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
  private readonly turns: Turns;
  private readonly errands: Errands;
  private share: Share;
  private presence: LinkState['presence'] = [];
  private tabs: ReadonlyMap<string, Whereabouts> = new Map();
  private problem: string | undefined;

  constructor(
    loaded: LoadedShare,
    private readonly options: ShareLinkOptions,
  ) {
    const { signal } = this.ending;
    const { datasetId, storage, network, onChange } = options;
    const { share, token } = loaded;
    const { server, dataset, me, members } = share;
    this.ended = new Promise((resolve) => signal.addEventListener('abort', resolve));
    this.share = share;
    this.shared = new SharedDataset(dataset, me.id, members);
    this.turns = new Turns(this.shared, loaded, {
      storage,
      signal,
      share: () => this.share,
      mayStart: () => !this.isBroken && !signal.aborted,
      onChange,
      onGone: () => this.end(),
      onFailure: (error) => this.fail(error),
    });
    this.connection = new Connection({ server, token, dataset }, this.shared, network, {
      onChange: () => this.goOn(),
      onMembers: (all) => this.onMembers(all),
      onRefusal: (refusal) => this.onRefusal(refusal),
      onOutdated: () => this.end(),
    });
    this.errands = new Errands({
      signal,
      delayMs: network.delayMs ?? 1000,
      onChange,
      onSuccess: () => (this.problem = undefined),
      onFailure: (error) =>
        error instanceof TeamRefusal ? this.onRefusal(error) : this.fail(error),
    });
    const api = apiFor({ server, token }, network);
    const finishSeeding = async (): Promise<void> => {
      if (this.share.isSeeded) return;
      await api.finishSeeding(dataset);
      this.amend({ isSeeded: true });
    };
    this.errands.add(finishSeeding, () => this.connection.isSyncedFor(this.share.me));
    const setup = this.shared.documents.get(documentName(dataset, { kind: 'setup' })) as Doc;
    const context = { datasetId, dataset, api, setup, me: () => this.share.me, signal };
    for (const open of options.companions)
      this.errands.addCompanion(open, context, () => this.connection.hasArrived);
    this.turns.chore.ask();
  }

  get state(): LinkState {
    const { share, presence, phase, problem } = this;
    const { position, findings } = this.turns;
    return { share, position, findings, presence, unread: this.errands.unread, phase, problem };
  }

  readonly requests: ShareRequests = {
    lastChange: (id, column) => this.shared.lastChange(id, column),
    bringBack: (item) => this.shared.bringBack(item),
    dismiss: (losses) => losses.forEach((loss) => this.shared.dismiss(loss)),
    noteVerdicts: () => this.errands.askAll(),
    retry: () => (this.isBroken ? this.end() : this.connection.connect()),
  };

  /** The journal may have grown. */
  wake(): void {
    if (this.isBroken) void this.checkStillShared();
    else this.turns.chore.look();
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
    const isDone = !this.shared.hasBacklog && this.turns.chore.isDone && this.errands.areDone;
    return isDone && connection.isSyncedFor(this.share.me) ? 'synced' : 'syncing';
  }

  private async checkStillShared(): Promise<void> {
    // The failure that broke it is on show already.
    const entries = await this.options.storage.entriesAfter(Infinity).catch(() => []);
    if (!entries) this.end();
  }

  private goOn(): void {
    if (this.connection.isSyncedFor(this.share.me)) this.turns.onAcknowledged();
    this.errands.startIfDue();
    this.options.onChange();
  }

  private onMembers(members: readonly Member[]): void {
    const known = new Map([...this.share.members, ...members].map((each) => [each.id, each]));
    const me = known.get(this.share.me.id) ?? this.share.me;
    this.turns.watchDocuments();
    this.problem = undefined;
    const isLowered = this.turns.unsent.some((document) => !mayWriteNamed(me, document));
    this.amend({ me, members: [...known.values()], stop: isLowered ? lowered : undefined });
    if (isLowered) return this.connection.disconnect();
    // A listener is added only once.
    this.connection.awareness?.on('change', this.notePresence);
    this.showTabs(this.tabs);
    this.errands.onConnected();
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
    if (error instanceof NewerData) await this.turns.store().catch(() => undefined);
  }

  private amend(changes: Partial<Share>): void {
    const share = { ...this.share, ...changes };
    if (JSON.stringify(share) === JSON.stringify(this.share)) return;
    this.share = share;
    this.turns.chore.ask();
  }
}
