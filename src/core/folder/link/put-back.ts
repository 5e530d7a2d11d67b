// Git must not take a team's uncommitted edits out of their sheets. Only a shared dataset asks.
import { reconcile } from '#core/merge/reconcile';
import { Draft } from '#core/model/draft';
import type { Folder } from '../parts';
import type { FolderServer, FolderState } from '../protocol';
import { LastCommit, type Files } from './last-commit';
import type { Ledger } from './ledger';
import { filesKey, pathsChanged } from './suite-files';
import type { Turn } from './turn';

export interface PutBack {
  /** The suite in the commit that the files were last merged on. */
  readonly committed: Draft;
  /** Whether another commit is checked out now. */
  readonly hasMoved: boolean;
  /** Stands for the files as they are now. */
  readonly filesKey: string;
}

export class PutBackWatch {
  private lastCommit: LastCommit | undefined;

  constructor(
    private readonly server: FolderServer,
    private readonly suite: string,
  ) {}

  private commitNamed(commit: string): LastCommit {
    if (this.lastCommit?.commit !== commit)
      this.lastCommit = new LastCommit(this.server, this.suite, commit);
    return this.lastCommit;
  }

  /** Files that were put back are left clean for a pull, until `git stash pop` or an edit. */
  async endWaitIfEdited(ledger: Ledger, state: FolderState, files: Files): Promise<void> {
    const { putBack } = ledger.notes;
    if (putBack === undefined || putBack === filesKey(this.suite, state)) return;
    if (state.commit === undefined || !(await this.commitNamed(state.commit).isIn(files)))
      await ledger.note({ putBack: undefined });
  }

  /** False for a save that the link saw being made, which then needs no reading of the commit. */
  async suspects(
    { notes: { commit } }: Ledger,
    state: FolderState,
    earlier: FolderState | undefined,
    files: Files,
  ): Promise<boolean> {
    if (commit === undefined) return false;
    if (!earlier || commit !== state.commit) return true;
    for (const path of pathsChanged(this.suite, earlier, state))
      if (await this.commitNamed(commit).has(path, files.get(path))) return true;
    return false;
  }

  async read(
    { base, notes: { commit } }: Ledger,
    state: FolderState,
    files: Files,
    folder: Folder,
  ): Promise<PutBack | undefined> {
    const { disk } = folder;
    if (commit === undefined || reconcile(base, disk, disk).toBase.length === 0) return undefined;
    const last = this.commitNamed(commit);
    const hasMoved = commit !== state.commit;
    const committed =
      (await last.read(files, base, folder)) ?? ((await last.isIn(files)) ? disk : undefined);
    return committed && { committed, hasMoved, filesKey: filesKey(this.suite, state) };
  }
}

/** Makes what the files have lost of the uncommitted edits count as not yet written. */
export function keepUncommitted(turn: Turn, disk: Draft, putBack: PutBack): void {
  const { committed, hasMoved } = putBack;
  const lost = reconcile(turn.base, disk, committed).toBase;
  if (lost.length > 0) turn.note({ putBack: putBack.filesKey });
  if (!hasMoved) return void turn.moveBase(lost);
  // The new commit may never have seen those edits, so where it has something else, they conflict.
  const agreed = new Draft(turn.base.content);
  turn.moveBase(reconcile(turn.base, committed, committed).toBase);
  turn.moveBase(reconcile(turn.base, disk, agreed).toBase);
}
