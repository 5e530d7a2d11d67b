import { reconcile } from '#core/merge/reconcile';
import { sharedContent } from '#core/merge/shared';
import type { Conflict, ReconcileOptions, Reconciled } from '#core/merge/sides';
import { inverseOf, type Assignment } from '#core/model/change';
import type { CaseId } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { Problem } from '#core/model/problem';
import { isStillOwn } from '#core/model/edits/take-back';
import { openFolder } from '../folder';
import type { NewCalls } from '../link-status';
import type { Folder, FolderWrite, Save } from '../parts';
import type { FileWrite, FolderState } from '../protocol';
import { bring, leaveBranch, takeSetAside } from './branches';
import { callsAdded, withoutNewCalls } from './calls';
import { caseIdsIn } from './items';
import type { Ledger } from './ledger';
import { keepUncommitted, type PutBack } from './put-back';
import { withAbsent } from './shelf';
import type { Turn } from './turn';

/** The ledger is no longer what is stored, and must be loaded again. */
export class Outdated extends Error {}

/** One should do. A merge that never came to rest would fill the journal. */
const mostPulls = 5;

/** Merges the sheet with one reading of the folder, for as long as nobody else changes its files. */
export class Exchange {
  conflicts: readonly Conflict[] = [];
  held: string | undefined;
  newCalls: NewCalls | undefined;
  /** The cases that may differ, besides those edited since. Unset, any may. */
  private unsettled: Set<CaseId> | undefined;

  constructor(
    private readonly ledger: Ledger,
    readonly folder: Folder,
    private readonly write: (files: readonly FileWrite[]) => Promise<void>,
    private readonly isShared: boolean,
  ) {}

  /**
   * Takes the folder's edits into the sheet. On another branch, the sheet becomes that branch. What
   * git may have put back takes nothing from it.
   */
  async arrive(state: FolderState, putBack: PutBack | undefined): Promise<void> {
    const { ledger, folder } = this;
    const { branch } = state;
    const left = branchLeft(ledger, state);
    ledger.crossings.noteRenamed(folder.renamed);
    await this.store(left === undefined ? undefined : 'ends', (turn) => {
      if (left !== undefined) leaveBranch(turn, left);
      turn.rename(folder.renamed);
      if (putBack) keepUncommitted(turn, folder.disk, putBack);
      this.keep(turn.pull(folder.disk, {}));
      if (branch === undefined || branch === turn.notes.branch) return;
      turn.note({ branch });
      const awaited = takeSetAside(turn, branch);
      if (!awaited) return;
      bring(turn, awaited);
      this.unsettled = undefined;
    });
  }

  /** Takes a save on the same branch into the reading. If it cannot, drop the exchange. */
  async retrace(save: Save, state: FolderState): Promise<boolean> {
    const { ledger, folder } = this;
    const changed = await folder.retrace(save, ledger.base, knownIn(ledger, state));
    if (changed === 'setup') this.unsettled = undefined;
    else for (const id of changed ?? []) this.unsettled?.add(id);
    return !!changed;
  }

  /** Makes a turn anew until no tab's edit gets in its way. */
  private async store(
    undo: 'ends' | 'joins' | undefined,
    play: (turn: Turn) => void,
  ): Promise<void> {
    for (let isStored = false; !isStored;) {
      await this.follow();
      const turn = this.ledger.begin();
      await turn.attempt(() => play(turn));
      isStored = await this.ledger.commit(turn, undo);
      if (isStored && turn.toSheet.length === 0) return;
    }
    await this.follow();
  }

  private async follow(): Promise<void> {
    if (!(await this.ledger.follow())) throw new Outdated();
  }

  private keep({ conflicts, toDisk }: Reconciled): void {
    this.conflicts = conflicts;
    this.unsettled = new Set([...caseIdsIn(toDisk), ...conflicts.flatMap((it) => it.case ?? [])]);
  }

  async bring(branch: string): Promise<void> {
    await this.store(undefined, (turn) => {
      const found = takeSetAside(turn, branch);
      if (found) bring(turn, found);
    });
    this.unsettled = undefined;
  }

  /** Drops from the sheet all that the files lack. */
  async takeFiles(): Promise<void> {
    const { disk } = this.folder;
    await this.store(undefined, (turn) => {
      turn.moveBase(
        reconcile(turn.base, new Draft(sharedContent(turn.sheet.content)), turn.sheet).toBase,
      );
      this.keep(turn.pull(disk, {}));
    });
  }

  async refuseCalls(): Promise<void> {
    const { disk } = this.folder;
    await this.store(undefined, (turn) => turn.editSheet(withoutNewCalls(disk, turn.sheet)));
    this.unsettled = undefined;
  }

  /** Leaves only conflicts, and edits that the files cannot take. Drop the exchange if it throws. */
  async settle(choose?: ReconcileOptions['choose'], pulls = 0): Promise<void> {
    const { ledger, folder } = this;
    const turn = ledger.begin();
    const { cases, isOfSetup } = ledger.takeEdited();
    // A conflict over a column, a variant or a question holds up cases that it does not name.
    if (isOfSetup && this.conflicts.some((each) => !each.case)) this.unsettled = undefined;
    for (const id of cases) this.unsettled?.add(id);
    const options = { only: choose ? undefined : this.unsettled, choose };
    const merged = await turn.attempt(() => turn.pull(folder.disk, options));
    const isStored = await ledger.commit(turn);
    if (!isStored || turn.toSheet.length > 0) {
      if (pulls === mostPulls) throw new Problem('The sheet cannot take the folder’s edits.');
      await this.follow();
      return this.settle(choose, pulls + Number(isStored));
    }
    this.held = this.newCalls = undefined;
    const isPutBack = ledger.notes.putBack !== undefined;
    if (merged.toDisk.length > 0 && !isPutBack) return this.send(merged, options);
    this.keep(merged);
    if (merged.toDisk.length > 0) this.held = 'Git has put the files back to their last commit.';
    else if (isPutBack) await ledger.note({ putBack: undefined });
  }

  private writeAllowed(assignments: readonly Assignment[]): FolderWrite {
    const { ledger, folder } = this;
    if (!this.isShared) return folder.write(assignments);
    const allowable = new Set<string>();
    const written = folder.write(assignments, (before, after) => {
      const added = callsAdded(before, after, ledger.notes.allowed);
      for (const call of added) allowable.add(call);
      if (added[0]) throw new Problem(`The suite would ${added[0]}.`);
    });
    const calls = written.held ? callsAdded(folder.disk, ledger.sheet, ledger.notes.allowed) : [];
    const open = calls.filter((call) => allowable.has(call));
    if (calls.length > 0)
      this.newCalls = { calls: open.length > 0 ? open : calls, canAllow: open.length > 0 };
    return written;
  }

  private async send(merged: Reconciled, options: ReconcileOptions): Promise<void> {
    const { ledger, folder } = this;
    const { files, sent, held } = this.writeAllowed(merged.toDisk);
    this.held = held;
    if (sent.length === 0) return this.keep(merged);
    const turn = ledger.begin();
    const left = await turn.attempt(async () => {
      // First the base becomes what was sent, so that what is read back otherwise is the disk's edit.
      const readBack = inverseOf(folder.disk.apply(sent));
      turn.moveBase(reconcile(ledger.base, folder.disk, ledger.sheet, options).toBase);
      folder.disk.apply(readBack);
      const pulled = turn.pull(folder.disk, options);
      if (files.length === 0) return pulled;
      if (!(await ledger.note({ sending: turn.toBase }))) throw new Outdated();
      await this.write(files);
      return pulled;
    });
    turn.note({ sending: undefined });
    if (!held && turn.notes.allowed) turn.note({ allowed: undefined });
    this.keep(left);
    if (!(await ledger.commit(turn, 'joins'))) await this.yieldToTyping(turn.toBase, turn.toSheet);
    else if (turn.toSheet.length > 0) await this.follow();
  }

  /** The base is what the files hold, whatever a tab has made of those cases meanwhile. */
  private async yieldToTyping(
    toBase: readonly Assignment[],
    readBack: readonly Assignment[],
  ): Promise<void> {
    await this.store('joins', (turn) => {
      turn.moveBase(toBase);
      turn.note({ sending: undefined });
      turn.editSheet(readBack.filter((each) => each.to === 'cell' && isStillOwn(turn.sheet, each)));
    });
  }
}

export function branchLeft({ notes }: Ledger, { branch }: FolderState): string | undefined {
  return branch !== undefined && branch !== notes.branch ? notes.branch : undefined;
}

function knownIn(ledger: Ledger, state: FolderState): Draft {
  const { shelf = [], setAside = [] } = ledger.notes;
  const awaited = setAside.find(({ branch }) => branch === state.branch)?.items ?? [];
  return withAbsent(ledger.sheet, [...shelf.map(([whole]) => whole), ...awaited]);
}

/** Reads the files with the sheet's ids, or says what is wrong with them. */
export async function readForExchange(
  ledger: Ledger,
  state: FolderState,
  files: ReadonlyMap<string, Uint8Array>,
): Promise<Folder | Problem> {
  const known = knownIn(ledger, state);
  try {
    if (branchLeft(ledger, state) === undefined) await learnWhatWasSent(ledger, files);
    return await openFolder(ledger.suite, files, ledger.base, known);
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  }
}

/** After a write that was cut off, whatever of it the files hold is agreed. */
async function learnWhatWasSent(
  ledger: Ledger,
  files: ReadonlyMap<string, Uint8Array>,
): Promise<void> {
  const { suite, base, notes } = ledger;
  if (!notes.sending) return;
  const hoped = new Draft(base.content);
  hoped.apply(notes.sending);
  const { disk } = await openFolder(suite, files, base, hoped);
  const turn = ledger.begin();
  turn.moveBase(reconcile(base, disk, hoped).toBase);
  turn.note({ sending: undefined });
  if (!(await ledger.commit(turn))) throw new Outdated();
}
