import { objectionToEdit } from '#core/evals/frozen';
import type { Frozen } from '#core/evals/model';
import type { VerdictBook } from '#core/grading/verdicts/verdict-book';
import type { Assignment, Edit } from '#core/model/change';
import type { Case, CaseId, CriterionId, RaterId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { newId } from '#core/model/ids';
import { Problem } from '#core/model/problem';
import { UndoHistory, type Reversal } from '#core/model/edits/undo';
import type { VerdictBatch } from '#core/model/verdict';
import type { Parts } from '#storage/database';
import type { StoredDataset } from '#storage/journal';
import type { Claim } from './claim';
import { Mending } from './mending';
import { Persistence } from './persistence';
import type { SheetListener } from './sheet-listener';
import type { SheetStorage } from './sheet-storage';
import { Turns, type Turn } from './turns';

export type Command = (draft: Draft) => Edit;
/** Says why the user cannot make an edit, if they cannot. */
type Objection = (assignments: readonly Assignment[]) => string | undefined;
export type Saving = 'saved' | 'saving' | 'failed';

const frozenNames = { run: 'eval run', version: 'next version', snapshot: 'snapshot' };

/** A sheet over a snapshot, a file that cannot be written or a member's role does not take this edit. */
export class FrozenEdit extends Problem {}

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
  readonly mending: Mending = new Mending(this, () => this.tell('onUnpacked'));
  private readonly turns = new Turns((event) => this.tell(event));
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
        this.mending.afterOpening();
      },
      onVerdicts: () => this.tell('onVerdicts'),
      onSaving: () => this.tell('onSaving'),
    });
    this.mending.afterOpening();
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
    return this.persistence.isSaved && !this.hasLargeEdit ? 'saved' : 'saving';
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
    return this.when(() => this.saving === 'saved', signal);
  }

  /** Resolves once the draft awaits no large edit, or the signal aborts. */
  whenEdited(signal: AbortSignal): Promise<void> {
    return this.when(() => !this.awaitsLargeEdit, signal);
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
    return this.turns.isTaken;
  }

  /** Not while storage is failing, when the edit may never end and the data must get out. */
  get awaitsLargeEdit(): boolean {
    return this.hasLargeEdit && this.saving !== 'failed';
  }

  inTurn(edit: () => Promise<boolean>, turn?: Turn): Promise<void> {
    return this.turns.take(edit, turn);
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

  private when(isSo: () => boolean, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const check = (): void => {
        if (!isSo() && !signal.aborted) return;
        stop();
        signal.removeEventListener('abort', check);
        resolve();
      };
      const stop = this.subscribe({ onSaving: check });
      signal.addEventListener('abort', check);
      check();
    });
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
    this.mending.afterEdits(assignments);
  }
}
