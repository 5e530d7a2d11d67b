import { applyWhole } from './apply-whole';
import type { Assignment, Edit } from '../change';
import type { RaterId } from '../dataset';
import type { Draft } from '../draft';
import { isSame } from '../entries';
import { dropHeldExamples } from './examples';
import { withFollowing } from './following';
import { atOnce, type Steps } from '../lists/steps';
import { outputKey, takeBack, type TakenBack } from './take-back';

interface LateEdit extends Edit {
  /** For work that ends some time after its key, and so may land among the steps of later keys. */
  readonly isWanted?: () => boolean;
}

interface Step extends LateEdit {
  assignments: readonly Assignment[];
  readonly mergeKey?: string;
  readonly onUndone?: () => void;
  /** How many changes had come from elsewhere when it began. */
  readonly heard: number;
}

export type Reversal = Edit & TakenBack;
export type Direction = 'undo' | 'redo';

/** An undo or a redo that has yet to be done. */
export interface Reversing {
  readonly step: Edit;
  /** Call it first: it stops a run from adding to the step. */
  readonly freeze: () => void;
  readonly takeBack: (draft: Draft) => Steps<Reversal>;
  /** Whether the step has left the history since, so that it must not be taken back. */
  readonly isDropped: () => boolean;
  /** Moves the step to the other side, as it took effect. */
  readonly record: (reversal: LateEdit) => void;
}

/**
 * Undo and redo, which take back only the values that are still the step's own. Each method returns
 * the edit as it took effect, for the journal.
 */
export class UndoHistory {
  private readonly past: Step[] = [];
  private future: Step[] = [];
  private heard = 0;
  /** By `outputKey`: what `heard` was when someone else last labelled the output. */
  private readonly labelled = new Map<string, number>();

  get undoLabel(): string | undefined {
    return this.past.at(-1)?.label;
  }

  /** How many steps can be undone. */
  get depth(): number {
    return this.past.length;
  }

  get redoLabel(): string | undefined {
    return this.future.at(-1)?.label;
  }

  /** Successive edits with one `mergeKey` make one step, as the autosaves of one cell's text do. */
  perform(draft: Draft, edit: LateEdit, mergeKey?: string): Edit | undefined {
    const earlier = this.endsWith(mergeKey) ? this.past.at(-1) : undefined;
    const assignments = atOnce(applyWhole(draft, edit.assignments, earlier?.assignments));
    if (assignments.length === 0) return undefined;
    if (earlier) this.past.pop();
    const joined = earlier ? earlier.assignments.concat(assignments) : assignments;
    this.record({ ...edit, assignments: joined }, mergeKey);
    return { label: edit.label, assignments };
  }

  /** Adds a step that has been applied whole. */
  record({ label, assignments, isWanted }: LateEdit, mergeKey?: string): void {
    this.past.push({ label, assignments, mergeKey, isWanted, heard: this.heard });
    this.future = [];
  }

  /** Starts a step that grows through the function returned, even with later steps on top of it. */
  begin(
    label: string,
    onUndone: () => void,
    applied: readonly Assignment[] = [],
  ): (draft: Draft, edit: Edit) => Edit | undefined {
    let isUndone = false;
    const stop = (): void => {
      isUndone = true;
      onUndone();
    };
    const step = { label, assignments: [...applied], onUndone: stop, heard: this.heard };
    this.past.push(step);
    this.future = [];
    return (draft, edit) => {
      if (isUndone) return undefined;
      const assignments = atOnce(applyWhole(draft, edit.assignments));
      for (const assignment of assignments) step.assignments.push(assignment);
      return assignments.length > 0 ? { label, assignments } : undefined;
    };
  }

  /** Takes note of assignments from elsewhere, among which a tab's own may have been replayed. */
  hear(draft: Draft, assignments: readonly Assignment[], me: RaterId): void {
    this.heard++;
    for (const each of assignments) {
      if ((each.to !== 'rating' && each.to !== 'answer') || !each.after || each.rater === me)
        continue;
      const question = each.to === 'answer' ? draft.settings.questions?.[each.question] : undefined;
      if (question?.about === 'case') continue;
      for (const variant of question?.about === 'pair' ? question.between : [each.variant])
        this.labelled.set(outputKey(each.id, variant), this.heard);
    }
  }

  /** A step that is still growing goes on, but cannot be undone. */
  forget(): void {
    this.past.length = this.future.length = 0;
  }

  /** Adds applied assignments to the last step that touched their case, which they would else block. */
  join(draft: Draft, assignments: readonly Assignment[]): void {
    const idOf = (each: Assignment): unknown => 'id' in each && each.id;
    // An answer that comes back with a case is someone's own work.
    const made = assignments.filter(({ to }) => to !== 'rating' && to !== 'answer');
    let left = made.filter((each) => isSame(draft.valueAt(each), each.after));
    for (let at = this.past.length - 1; at >= 0 && left.length > 0; at--) {
      const step = this.past[at] as Step;
      // A run's step holds results, and grows through its own list.
      const ids = new Set(step.onUndone ? [] : step.assignments.map(idOf));
      const own = left.filter((each) => ids.has(idOf(each)));
      if (own.length > 0) step.assignments = step.assignments.concat(own);
      left = left.filter((each) => !ids.has(idOf(each)));
    }
  }

  endsWith(mergeKey: string | undefined): boolean {
    return mergeKey !== undefined && this.past.at(-1)?.mergeKey === mergeKey;
  }

  undo(draft: Draft): Reversal | undefined {
    return this.reverse(draft, this.past, this.future);
  }

  redo(draft: Draft): Reversal | undefined {
    return this.reverse(draft, this.future, this.past);
  }

  /**
   * The function returned retracts the steps made since, except those that are still wanted, and
   * brings back what could be redone.
   */
  checkpoint(): (draft: Draft) => Edit[] {
    const depth = this.past.length;
    const future = [...this.future];
    return (draft) => {
      const since = this.past.splice(depth);
      const wanted = since.filter(({ isWanted }) => isWanted?.());
      const unwanted = since.filter((step) => !wanted.includes(step)).reverse();
      this.past.push(...wanted);
      this.future = wanted.length > 0 ? [] : future;
      return unwanted.flatMap((step) => this.reverse(draft, [step], []) ?? []);
    };
  }

  /** Undoes the last step and forgets it. */
  retract(draft: Draft): Reversal | undefined {
    return this.reverse(draft, this.past, []);
  }

  next(direction: Direction): Reversing | undefined {
    return direction === 'undo'
      ? this.reversing(this.past, () => this.future)
      : this.reversing(this.future, () => this.past);
  }

  private reverse(draft: Draft, from: Step[], to: Step[]): Reversal | undefined {
    const reversing = this.reversing(from, () => to);
    reversing?.freeze();
    const reversal = reversing && atOnce(reversing.takeBack(draft));
    if (reversal) reversing.record(reversal);
    return reversal;
  }

  private reversing(from: Step[], to: () => Step[]): Reversing | undefined {
    const step = from.at(-1);
    if (!step) return undefined;
    const isLabelled = (output: string): boolean => (this.labelled.get(output) ?? 0) > step.heard;
    return {
      step,
      freeze: () => step.onUndone?.(),
      *takeBack(draft) {
        const taken = yield* takeBack(draft, step.assignments, isLabelled);
        const followed = yield* withFollowing(draft, taken.assignments);
        const assignments = followed.concat(draft.apply(yield* dropHeldExamples(draft, followed)));
        return { ...taken, label: step.label, assignments };
      },
      isDropped: () => !from.includes(step),
      record: (reversal) => {
        from.splice(from.lastIndexOf(step), 1);
        if (reversal.assignments.length > 0) to().push({ ...reversal, heard: this.heard });
      },
    };
  }
}
