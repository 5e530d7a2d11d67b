import { onTestFinished } from 'vitest';
import { take, type Step } from '#core/commands/testing/random-commands';
import type { Change } from '#core/model/change';
import type { DatasetContent } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { followingAfter } from '#core/model/edits/following';
import { atOnce } from '#core/model/lists/steps';
import { newId } from '#core/model/ids';
import { renameNamesakes } from '#core/model/edits/namesakes';
import { Replica, type JournalEntry } from '#core/model/edits/replica';
import { UndoHistory } from '#core/model/edits/undo';
import type { NewShare } from '#core/sharing/link/begin';
import type { OpenCompanion } from '#core/sharing/link/companion';
import type { Network } from '#core/sharing/link/connection';
import { ShareLink } from '#core/sharing/link/share-link';
import type { KeptShare, ShareStorage } from '#core/sharing/link/storage';
import { BrowserLikeSocket } from './clients';

export const network: Network = { fetch, WebSocket: BrowserLikeSocket as never, delayMs: 10 };

/** One tab and the real link, with its storage in memory and a network that can be cut. */
export class LinkedBrowser {
  link!: ShareLink;
  readonly journal: JournalEntry[] = [];
  readonly replica: Replica;
  kept: KeptShare;
  /** The next write to storage fails with it. */
  failure: Error | undefined;
  private history = new UndoHistory();
  private isCut = false;

  constructor(
    share: NewShare,
    private readonly base: DatasetContent,
    private readonly companions: OpenCompanion[] = [],
  ) {
    this.kept = { ...share, position: 0 };
    this.replica = new Replica(new Draft(base), 0);
    this.open();
    onTestFinished(() => this.link.end());
  }

  get draft() {
    return this.replica.draft;
  }

  get isSynced() {
    this.read();
    const { phase, position } = this.link.state;
    return phase === 'synced' && position === this.journal.length;
  }

  take(step: Step) {
    this.record(take(this.draft, this.history, { ...step, rater: this.kept.share.me.rater }));
  }

  record(edit: Pick<Change, 'assignments'> | undefined) {
    if (!edit?.assignments.length) return;
    const { assignments } = edit;
    const change = { label: '', assignments, id: newId(), author: 'tab', time: Date.now() };
    this.append(change);
    this.replica.sent(change);
    this.link.wake();
  }

  /** What a sheet does after another tab's changes. */
  read() {
    const applied = this.replica.receive(this.journal.slice(this.replica.seen));
    if (applied.length === 0) return;
    const { draft } = this;
    this.record({ assignments: draft.apply(renameNamesakes(draft).assignments) });
    this.record({ assignments: draft.apply(atOnce(followingAfter(draft, applied))) });
  }

  setCut(isCut: boolean) {
    this.isCut = isCut;
    if (isCut) this.link.onNetworkLost();
  }

  /** Loses whatever the link had not stored. */
  reload() {
    this.link.end();
    this.history = new UndoHistory();
    this.open();
  }

  private append(change: Change) {
    this.journal.push({ seq: this.journal.length + 1, change: structuredClone(change) });
  }

  private open() {
    const sheet = new Draft(this.base);
    for (const { change } of this.journal.slice(0, this.kept.position))
      sheet.apply(change.assignments);
    const write = async (change: () => void) => {
      await new Promise((resolve) => setImmediate(resolve));
      const { failure } = this;
      this.failure = undefined;
      if (failure) throw failure;
      if (this.link === link) change();
    };
    const storage: ShareStorage = {
      entriesAfter: async (position) => this.journal.slice(position),
      store: ({ updates, ...rest }, arrived) =>
        write(() => {
          const isReplaced = (document: string) =>
            updates.some((each) => each.isWhole && each.document === document);
          const earlier = this.kept.updates.filter(({ document }) => !isReplaced(document));
          this.kept = { ...this.kept, ...rest, updates: [...earlier, ...updates] };
          if (arrived) this.append(arrived);
        }),
    };
    const isCut = () => this.isCut;
    class CutSocket extends BrowserLikeSocket {
      constructor(url: string, protocols: string[]) {
        super(url, protocols);
        if (isCut()) this.terminate();
      }
    }
    const link = new ShareLink(
      { ...this.kept, content: sheet.content },
      {
        datasetId: 'local',
        storage,
        network: { ...network, WebSocket: CutSocket as never },
        companions: this.companions,
        onChange: () => {},
      },
    );
    this.link = link;
  }
}
