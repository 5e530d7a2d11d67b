import type { Conflict } from '#core/merge/sides';
import { messageOf, Problem } from '#core/model/problem';
import type { LinkRequest, LinkStatus } from '../link-status';
import {
  FolderChanged,
  FolderOffline,
  type FileWrite,
  type FolderServer,
  type FolderState,
} from '../protocol';
import { takeSetAside } from './branches';
import { branchLeft, Exchange, Outdated, readForExchange } from './exchange';
import { Ledger } from './ledger';
import { PutBackWatch } from './put-back';
import type { LinkStorage } from './storage';
import { filesKey, pathsChanged, SuiteFiles } from './suite-files';
import type { Team } from './team';

const conflictsShown = 100;
/** An editor's save can leave a file missing or cut short for a moment. */
const graceMs = 400;
/** After a failure that the files did not cause, such as a full disk. */
const retryMs = 2000;

const isDetached = ({ branch, commit }: FolderState): boolean => !!branch && branch === commit;

/** Keeps a dataset and a suite's folder in step. It has no timer: call it, one call at a time. */
export class Link {
  /** Unset while the dataset is not linked. */
  status: LinkStatus | undefined;
  private readonly files: SuiteFiles;
  private readonly watch: PutBackWatch;
  private ledger: Ledger | undefined;
  private state: FolderState | undefined;
  /** With the branch and the versions that it stands for. */
  private open: { exchange: Exchange; key: string } | undefined;
  /** Whether the server's last answer was that those are the present ones. */
  private isCurrent = false;
  private trouble: { problem: string; since: number; key?: string } | undefined;
  private team: Team | undefined;
  private retryAt = 0;
  /** As last reported. */
  private conflicts: readonly Conflict[] = [];
  private wasBehind = false;

  constructor(
    private readonly suite: string,
    private readonly server: FolderServer,
    private readonly storage: LinkStorage,
    private readonly onStatus: (status: LinkStatus | undefined) => void = () => undefined,
    private readonly now: () => number = Date.now,
  ) {
    this.files = new SuiteFiles(server);
    this.watch = new PutBackWatch(server, suite);
  }

  /** Whether it knows of edits that it has had no chance to send. */
  get isBehind(): boolean {
    return !!this.ledger && (this.ledger.isEdited || !!this.ledger.notes.sending);
  }

  /** Sends the sheet's edits, and takes in the folder's. It never throws. */
  poll(): Promise<void> {
    return this.reporting(() => this.sync(true));
  }

  /** The same, but without asking after the folder first. A write is refused if that has changed. */
  send(): Promise<void> {
    return this.reporting(() => this.sync(false));
  }

  /** Throws a `Problem` if it could not be done. */
  async ask(request: LinkRequest): Promise<void> {
    const shown = this.conflicts;
    await this.poll();
    const { ledger, status } = this;
    if (!ledger) throw new Problem(status?.problem ?? 'This dataset is not linked to a folder.');
    const exchange = this.isCurrent ? this.open?.exchange : undefined;
    try {
      if (request.kind === 'discard') {
        const turn = ledger.begin();
        takeSetAside(turn, request.branch);
        await ledger.commit(turn);
      } else if (request.kind === 'follow') {
        // The base stays, so the branch comes in as a pull does, and no teammate's edit is set aside.
        if (request.branch === this.state?.branch)
          await ledger.note({ branch: request.branch, commit: undefined });
      } else if (!exchange) {
        throw new Problem(this.trouble?.problem ?? 'The folder cannot be reached. Try again.');
      } else if (request.kind === 'choose') {
        // A conflict that nobody has been shown is not among “all”.
        const keys = new Set(request.keys ?? shown.map(({ key }) => key));
        await exchange.settle(({ key }) => (keys.has(key) ? request.side : undefined));
      } else if (request.kind === 'allow') {
        await ledger.note({ allowed: [...(ledger.notes.allowed ?? []), ...request.calls] });
        await exchange.settle();
      } else if (request.kind === 'after-put-back') {
        if (request.side === 'disk' && ledger.notes.putBack) await exchange.takeFiles();
        await ledger.note({ putBack: undefined });
        await exchange.settle();
      } else if (request.kind === 'refuse') {
        await exchange.refuseCalls();
        await exchange.settle();
      } else if (request.kind === 'bring') {
        await exchange.bring(request.branch);
        await exchange.settle();
      } else {
        const { folder } = exchange;
        await this.write(request.kind === 'convert' ? folder.convert() : folder.addIds());
        this.open = undefined;
      }
    } catch (error) {
      this.forget(error);
      throw error instanceof Outdated ? new Problem('The dataset has changed. Try again.') : error;
    } finally {
      await this.poll();
    }
  }

  private async reporting(work: () => Promise<void>, isRetry = false): Promise<void> {
    if (this.now() < this.retryAt) return;
    try {
      await work();
    } catch (error) {
      this.forget(error);
      if (error instanceof FolderOffline) {
        this.trouble = undefined;
        this.report('offline');
      } else if (error instanceof Outdated || error instanceof FolderChanged) {
        if (isRetry) this.report(this.trouble ? 'paused' : 'reading');
        else await this.reporting(() => this.sync(true), true);
      } else {
        this.retryAt = this.now() + retryMs;
        this.trouble = { problem: messageOf(error), since: 0 };
        this.report('paused');
      }
    }
  }

  /** Drops what a failure may have left half done. */
  private forget(error: unknown): void {
    this.open = undefined;
    this.isCurrent = false;
    if (!(error instanceof Problem)) this.ledger = undefined;
  }

  private async sync(looks: boolean): Promise<void> {
    const ledger = await this.followed();
    if (!ledger) return this.report(undefined);
    if (this.isCurrent && ledger.isEdited) await this.open?.exchange.settle();
    if (looks) await this.look(ledger);
    if (this.isCurrent) this.report('idle');
  }

  private async followed(): Promise<Ledger | undefined> {
    if (await this.ledger?.follow()) return this.ledger;
    this.open = this.ledger = undefined;
    this.isCurrent = false;
    const stored = await this.storage.load();
    if (stored?.suite !== this.suite) return (this.state = this.trouble = undefined);
    this.ledger = new Ledger(this.storage, stored);
    this.report(this.status?.phase === 'offline' ? 'offline' : 'reading');
    if (!(await this.ledger.follow())) throw new Outdated();
    return this.ledger;
  }

  private async look(ledger: Ledger): Promise<void> {
    const earlier = this.isCurrent ? this.state : undefined;
    this.isCurrent = false;
    const team = await this.storage.team();
    if (!team !== !this.team) this.open = this.trouble = undefined;
    this.team = team;
    if (team?.objection) return this.pause(team.objection);
    let state: FolderState;
    try {
      state = this.state = await this.server.state(this.suite);
    } catch (error) {
      // The reading is kept, since the files are mostly the same when the server is back.
      if (!(error instanceof FolderOffline)) return this.pause(messageOf(error));
      this.trouble = undefined;
      return this.report('offline');
    }
    if (state.problem) return this.pause(state.problem);
    if (earlier) await this.followCommit(ledger, earlier, state);
    if (this.branchLeft !== undefined)
      return this.pause(`This shared dataset follows the branch “${this.branchLeft}”.`);
    const key = this.keyOf(state);
    if (this.trouble?.key === key) return this.pause(this.trouble.problem, key);
    const isNew = this.open?.key !== key;
    const exchange =
      this.open && !isNew ? this.open.exchange : await this.read(ledger, state, earlier);
    if (!exchange) return;
    this.trouble = undefined;
    if (isNew || ledger.isEdited) await exchange.settle();
    const { commit } = state;
    if (team && commit !== ledger.notes.commit) await ledger.note({ commit });
    this.isCurrent = true;
  }

  /** Following a checkout would replace the whole team's cases. */
  private get branchLeft(): string | undefined {
    const { team, ledger, state } = this;
    if (!team || team.objection || !ledger || !state || state.problem) return undefined;
    return branchLeft(ledger, state);
  }

  /** With no branch checked out, a commit changes the name that stands for one, and no file. */
  private async followCommit(ledger: Ledger, from: FolderState, to: FolderState): Promise<void> {
    if (from.branch === to.branch || !isDetached(from) || !isDetached(to) || !this.open) return;
    if (filesKey(this.suite, from) !== filesKey(this.suite, to)) return;
    await ledger.note({ branch: to.branch });
    this.open.key = this.keyOf(to);
  }

  private async read(
    ledger: Ledger,
    state: FolderState,
    earlier: FolderState | undefined,
  ): Promise<Exchange | undefined> {
    const key = this.keyOf(state);
    const { open } = this;
    this.open = undefined;
    if (this.status?.phase !== 'paused') this.report('reading');
    const files = await this.files.read(this.suite, state);
    await this.watch.endWaitIfEdited(ledger, state, files);
    const mayBePutBack = !!this.team && (await this.watch.suspects(ledger, state, earlier, files));
    const isSave =
      !mayBePutBack &&
      earlier &&
      earlier.branch === state.branch &&
      open?.key === this.keyOf(earlier);
    const save = isSave && { paths: pathsChanged(this.suite, earlier, state), files };
    const retraced = save && (await open.exchange.retrace(save, state)) ? open.exchange : undefined;
    const folder = retraced?.folder ?? (await readForExchange(ledger, state, files));
    if (folder instanceof Problem) {
      this.pause(folder.message, key);
      return undefined;
    }
    const objection = this.team?.objectionTo(folder.disk);
    if (objection) {
      this.pause(objection, key);
      return undefined;
    }
    const putBack = mayBePutBack ? await this.watch.read(ledger, state, files, folder) : undefined;
    // A long reading may have begun in the middle of a save or a checkout.
    const now = await this.server.state(this.suite);
    if (now.problem !== undefined || this.keyOf(now) !== key) throw new FolderChanged();
    const exchange =
      retraced ?? new Exchange(ledger, folder, (changed) => this.write(changed), !!this.team);
    if (!retraced) await exchange.arrive(state, putBack);
    this.open = { exchange, key };
    return exchange;
  }

  private async write(files: readonly FileWrite[]): Promise<void> {
    const { ledger, state, open } = this;
    if (!ledger || !state || !open) throw new Outdated();
    if (this.status?.phase !== 'paused') this.report('writing');
    try {
      this.state = await this.server.write(this.suite, state, files);
    } catch (error) {
      if (error instanceof FolderChanged) await ledger.note({ sending: undefined });
      ledger.isEdited = true;
      throw error;
    }
    open.key = this.keyOf(this.state);
  }

  private keyOf(state: FolderState): string {
    return `${state.branch ?? ''} ${filesKey(this.suite, state)}`;
  }

  private pause(problem: string, key?: string): void {
    const since = this.trouble?.since ?? this.now();
    this.trouble = { problem, since, key };
    this.report(this.now() - since < graceMs ? 'reading' : 'paused');
  }

  private report(phase: LinkStatus['phase'] | undefined): void {
    const status = phase && this.statusIn(phase);
    const keyed = (it?: LinkStatus): string =>
      JSON.stringify([{ ...it, conflicts: it?.conflicts.map(({ key }) => key) }]);
    if (keyed(status) === keyed(this.status) && this.isBehind === this.wasBehind) return;
    this.wasBehind = this.isBehind;
    this.status = status;
    this.onStatus(status);
  }

  /** Until the folder has been read again, what was known of it stays on show. */
  private statusIn(phase: LinkStatus['phase']): LinkStatus {
    const { ledger, status: last } = this;
    const exchange = this.open?.exchange;
    const { readOnly, ids } = exchange?.folder ?? last ?? {};
    this.conflicts = exchange?.conflicts ?? this.conflicts;
    return {
      suite: this.suite,
      phase,
      problem: phase === 'paused' ? this.trouble?.problem : undefined,
      held: (exchange ?? last)?.held,
      followed: phase === 'paused' ? this.branchLeft : undefined,
      isPutBack: ledger?.notes.putBack ? true : undefined,
      newCalls: (exchange ?? last)?.newCalls,
      readOnly,
      ids,
      folder: this.state,
      conflictCount: this.conflicts.length,
      conflicts: this.conflicts.slice(0, conflictsShown),
      setAside: (ledger?.notes.setAside ?? []).map(({ branch, count }) => ({ branch, count })),
    };
  }
}
