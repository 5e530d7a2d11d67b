import { objectionToEdit } from '#core/evals/frozen';
import type { Frozen } from '#core/evals/model';
import type { VerdictBook } from '#core/grading/verdicts/verdict-book';
import { mostAtOnce, type Assignment, type Edit } from '#core/model/change';
import type { Case, CaseId, CriterionId, RaterId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { followedColumn, followingAfter, followingOnOpening } from '#core/model/following';
import { newId } from '#core/model/ids';
import { renameNamesakes } from '#core/model/namesakes';
import { Problem } from '#core/model/problem';
import { atOnce } from '#core/model/steps';
import { isStillOwn } from '#core/model/take-back';
import { UndoHistory, type Reversal } from '#core/model/undo';
import type { VerdictBatch } from '#core/model/verdict';
import type { Parts } from '#storage/database';
import type { StoredDataset } from '#storage/journal';
import type { Claim } from './claim';
import { Persistence } from './persistence';
import type { SheetStorage } from './sheet-storage';
import { inSlices, nextTask } from './slices';
import { finishSteps } from './steps';

export type Command = (draft: Draft) => Edit;
/** Says why the user cannot make an edit, if they cannot. */
type Objection = (assignments: readonly Assignment[]) => string | undefined;
export type Saving = 'saved' | 'saving' | 'failed';

/** Long enough for the first rows to have been drawn. */
const unpackAfterMs = 100;

const frozenNames = { run: 'eval run', version: 'next version', snapshot: 'snapshot' };

/** A sheet over a snapshot, a file that cannot be written or a member's role does not take this edit. */
export class FrozenEdit extends Problem {}

export interface SheetListener {
  /** The last moment to store text that is still being typed. */
  beforeEdit?(): void;
  /** This tab changed the draft. With no assignments, only the undo history has changed. */
  onEdited?(assignments: readonly Assignment[]): void;
  /** Another tab changed it. `earlier` is given when the whole draft had to be read again. */
  onEditedElsewhere?(assignments: readonly Assignment[], earlier?: Draft): void;
  onVerdicts?(): void;
  /** The draft is no longer packed. */
  onUnpacked?(): void;
  /** `saving` or `saveFailure` may have changed. */
  onSaving?(): void;
  /** A large edit is starting. */
  onTurn?(): void;
  onClosed?(): void;
}

/** One open dataset, with nothing of the screen: its draft, undo, verdicts and saving. */
export class Sheet {
  readonly persistence: Persistence;
  /** Set for a sheet over a snapshot. */
  readonly frozen: Frozen | undefined;
  isClosed = false;
  /** One for each of its links. */
  readonly objections: { folder?: Objection; team?: Objection } = {};
  /** Whether a teammate is doing any of this work, which it then says. */
  isClaimedByTeam?: (claims: readonly Claim[]) => boolean;
  /** In a shared dataset, starts work that has no dialog once the user knows what teammates changed. */
  onceChecked?: (start: () => Promise<void>, column?: string) => Promise<void>;
  readonly history = new UndoHistory();
  /** Ends when the last large edit that was asked for has, and says whether all were made. */
  private largeEdits: Promise<boolean> | undefined;
  private readonly listeners = new Set<SheetListener>();

  constructor(
    readonly id: string,
    stored: StoredDataset,
    readonly storage: SheetStorage,
    public author: RaterId,
    public editedAt = 0,
  ) {
    this.frozen = stored.frozen;
    this.persistence = new Persistence(id, stored, storage, {
      onChanged: (assignments) => this.onEditedElsewhere(assignments),
      onUndoChanged: ({ undo, assignments }) => {
        if (undo === 'joins') return this.history.join(this.draft, assignments);
        this.history.forget();
        if (assignments.length === 0) this.publish({ label: '', assignments });
      },
      onReplaced: (earlier) => {
        // What was missed of a linked sheet's journal may have been a change of branch.
        if (this.objections.folder) this.history.forget();
        this.verdicts.restart(this.draft);
        this.onEditedElsewhere([], earlier);
        this.takeInCases();
      },
      onVerdicts: () => this.tell('onVerdicts'),
      onSaving: () => this.tell('onSaving'),
    });
    this.takeInCases();
  }

  /** The first variant's, which is the dataset as it is stored. Commands are given this one. */
  get draft(): Draft {
    return this.persistence.replica.draft;
  }

  /** What other pages call it. */
  get name(): string {
    const { name } = this.draft.settings;
    return this.frozen ? `${name} (${frozenNames[this.frozen.kind]})` : name;
  }

  get verdicts(): VerdictBook {
    return this.persistence.verdicts;
  }

  /** Stored verdicts are read after the first paint; this says when they are all in. */
  get verdictsLoaded(): Promise<void> {
    return this.persistence.verdictsLoaded;
  }

  /** Nothing in it can be changed or run again. */
  get isReadOnly(): boolean {
    return this.frozen !== undefined && this.frozen.kind !== 'version';
  }

  get saving(): Saving {
    if (this.saveFailure !== undefined) return 'failed';
    return this.persistence.isSaved && !this.largeEdits ? 'saved' : 'saving';
  }

  get saveFailure(): string | undefined {
    return this.persistence.failure;
  }

  get undoLabels(): { undoLabel?: string; redoLabel?: string } {
    const { undoLabel, redoLabel } = this.history;
    return { undoLabel, redoLabel };
  }

  get undoDepth(): number {
    return this.history.depth;
  }

  /** Returns a function that stops. */
  subscribe(listener: SheetListener): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** Resolves once nothing waits to be stored, or the signal aborts. */
  whenSaved(signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const check = (): void => {
        if (this.saving !== 'saved' && !signal.aborted) return;
        stop();
        signal.removeEventListener('abort', check);
        resolve();
      };
      const stop = this.subscribe({ onSaving: check });
      signal.addEventListener('abort', check);
      check();
    });
  }

  /** Makes the draft hold any text that is still being typed. */
  finishTyping(): void {
    this.tell('beforeEdit');
  }

  /**
   * Runs a command as one undo step, or throws if it is refused. Returns the edit if it changed
   * anything. The autosaves of one text share a `mergeKey`, and make one step.
   */
  dispatch<Made extends Edit>(
    command: (draft: Draft) => Made,
    mergeKey?: string,
  ): Made | undefined {
    if (mergeKey === undefined) this.finishTyping();
    const edit = command(this.draft);
    this.check(edit);
    return this.publish(this.history.perform(this.draft, edit, mergeKey)) && edit;
  }

  /** Throws if the user cannot make the edit. */
  check({ assignments }: Edit): void {
    const { folder, team } = this.objections;
    const objection = this.frozen
      ? objectionToEdit(this.frozen, assignments)
      : (team?.(assignments) ?? folder?.(assignments));
    if (objection) throw new FrozenEdit(objection);
  }

  get hasLargeEdit(): boolean {
    return this.largeEdits !== undefined;
  }

  /**
   * Large edits take turns. One that is cancelled or fails takes those behind it along, since an undo
   * among them would otherwise take back something else.
   */
  async inTurn(edit: () => Promise<boolean>): Promise<void> {
    const start = (): Promise<boolean> => {
      this.tell('onTurn');
      return edit();
    };
    const turn = this.largeEdits?.then((goesOn) => goesOn && start()) ?? start();
    this.largeEdits = turn;
    this.tell('onSaving');
    await turn.finally(() => {
      if (this.largeEdits === turn) this.largeEdits = undefined;
      this.tell('onSaving');
    });
  }

  /**
   * Starts an undo step for a run, and returns the function that adds each result to it, whatever
   * the user edits meanwhile. Undoing the step calls `onUndone`, and later results are dropped.
   */
  beginStep(first: Command, onUndone: () => void): (next: Command) => void {
    this.finishTyping();
    const edit = first(this.draft);
    // A run's results are evidence, so in its sheet they are kept off the undo stack.
    const extend = (this.isReadOnly ? new UndoHistory() : this.history).begin(edit.label, onUndone);
    this.publish(extend(this.draft, edit));
    return (next) => void this.publish(extend(this.draft, next(this.draft)));
  }

  /** For housekeeping, and for what follows from a change that undo cannot take back. */
  applyWithoutUndo(command: Command): void {
    this.publish(new UndoHistory().perform(this.draft, command(this.draft)));
  }

  undo(): Reversal | undefined {
    this.finishTyping();
    return this.publish(this.history.undo(this.draft));
  }

  redo(): Reversal | undefined {
    this.finishTyping();
    return this.publish(this.history.redo(this.draft));
  }

  /** Takes back the last step and forgets it, if it was made with this `mergeKey`. */
  retract(mergeKey: string): void {
    if (this.history.endsWith(mergeKey)) this.publish(this.history.retract(this.draft));
  }

  /** The function returned takes back the edits made since. */
  checkpoint(): () => void {
    this.finishTyping();
    const retract = this.history.checkpoint();
    return () => {
      for (const edit of retract(this.draft)) this.publish(edit);
    };
  }

  /** Shows and stores new verdicts. */
  recordVerdicts(batch: VerdictBatch, graded?: readonly Case[]): void {
    this.verdicts.add(batch, graded);
    this.persistence.saveVerdicts(batch);
    this.tell('onVerdicts');
    this.tell('onSaving');
  }

  /** Blanks cells for a run. Call the function returned when the run ends, however it ends. */
  blankVerdicts(criteria: readonly CriterionId[], ids: readonly CaseId[]): () => void {
    const restore = this.verdicts.blank(criteria, ids);
    this.tell('onVerdicts');
    return () => {
      restore();
      this.tell('onVerdicts');
    };
  }

  close(): void {
    this.isClosed = true;
    this.persistence.close();
    this.tell('onClosed');
  }

  private tell(
    event: 'beforeEdit' | 'onVerdicts' | 'onUnpacked' | 'onSaving' | 'onTurn' | 'onClosed',
  ): void {
    for (const listener of this.listeners) listener[event]?.();
  }

  /** Stores and shows an edit that the draft and the history already have. */
  publish<Made extends Edit>(edit: Made | undefined, parts?: Parts): Made | undefined {
    if (!edit) return undefined;
    const { label, assignments } = edit;
    if (assignments.length > 0) {
      this.editedAt = Date.now();
      const stamp = { id: newId(), author: this.author, time: this.editedAt };
      this.persistence.saveChange({ ...stamp, label, assignments }, parts);
    }
    this.verdicts.follow(assignments);
    for (const listener of this.listeners) listener.onEdited?.(assignments);
    this.tell('onSaving');
    return edit;
  }

  private onEditedElsewhere(assignments: readonly Assignment[], earlier?: Draft): void {
    this.editedAt = Date.now();
    this.history.hear(this.draft, assignments, this.author);
    this.verdicts.follow(assignments);
    for (const listener of this.listeners) listener.onEditedElsewhere?.(assignments, earlier);
    this.mendAfter(assignments);
  }

  /** Two edits made apart can each be whole, and still leave namesakes or an output off its column. */
  mendAfter(assignments: readonly Assignment[]): void {
    this.applyWithoutUndo(renameNamesakes);
    const following = followingAfter(this.draft, assignments);
    if (assignments.length <= mostAtOnce) return this.followColumn(atOnce(following));
    void finishSteps(following).then((due) => {
      if (!this.isClosed) this.followColumn(due.filter((each) => isStillOwn(this.draft, each)));
    });
  }

  /** A large dataset opens packed. Its cases are made, and then checked, in the background. */
  private takeInCases(): void {
    const { draft } = this;
    if (!draft.isPacked) return this.checkOutputs();
    const unpack = async (): Promise<void> => {
      if (!this.isClosed) await finishSteps(draft.unpacking());
      if (this.isClosed || this.draft !== draft) return;
      this.checkOutputs();
      await nextTask();
      this.tell('onUnpacked');
    };
    setTimeout(() => void unpack(), unpackAfterMs);
  }

  /** Reading every conversation takes seconds, so last replies are compared in the background. */
  private checkOutputs(): void {
    if (this.frozen) return;
    for (const draft of this.draft.variants) {
      const follow = (assignments: Assignment[]): void =>
        this.followColumn(this.draft.editIn(draft.variant, () => ({ assignments })).assignments);
      const isSlow = followedColumn(draft)?.reply;
      follow(followingOnOpening(draft, isSlow && draft.cases.filter(({ output }) => !output)));
      if (!isSlow) continue;
      const { signal } = new AbortController();
      void inSlices(this.outputChecks(draft), signal, (slice) => follow(slice.flat()));
    }
  }

  /** Each case is looked up when its turn comes, as it may have been edited by then. */
  private *outputChecks(draft: Draft): Generator<Assignment[]> {
    for (const id of [...draft.caseIds]) {
      if (this.isClosed || this.draft !== draft.of()) return;
      yield followingOnOpening(draft, draft.casesWith([id]));
    }
  }

  private followColumn(assignments: readonly Assignment[]): void {
    if (!this.frozen) this.applyWithoutUndo(() => ({ label: 'follow a column', assignments }));
  }
}
