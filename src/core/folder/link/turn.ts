import { renaming } from '#core/merge/align';
import { reconcile } from '#core/merge/reconcile';
import { sharedCase } from '#core/merge/shared';
import type { ReconcileOptions, Reconciled } from '#core/merge/sides';
import { holdersIn } from '#core/merge/slots';
import { inverseOf, type Assignment } from '#core/model/change';
import type { CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { isSame } from '#core/model/entries';
import { UndoHistory } from '#core/model/edits/undo';
import { addItems, caseIdsIn, has, type Item } from './items';
import { mayBeShared } from './shared-edits';
import { shelvedItem, withRemoved } from './shelf';
import type { LinkNotes } from './storage';

/** A base holds no outputs. */
export function forBase(assignments: readonly Assignment[]): Assignment[] {
  return assignments.flatMap((each): Assignment[] => {
    if (each.to === 'case') return [{ ...each, after: each.after && sharedCase(each.after) }];
    return mayBeShared(each) ? [each] : [];
  });
}

function casesIn({ conflicts, toDisk, toSheet, toBase }: Reconciled): Set<CaseId> {
  const contested = conflicts.flatMap((each) => each.case ?? []);
  return new Set(contested.concat(...[toDisk, toSheet, toBase].map(caseIdsIn)));
}

/** Moves the base and the sheet in memory, and lists the moves, to be stored together or not at all. */
export class Turn {
  toBase: readonly Assignment[] = [];
  toSheet: readonly Assignment[] = [];
  changedNotes: LinkNotes = {};

  constructor(
    readonly base: Draft,
    readonly sheet: Draft,
    private readonly storedNotes: LinkNotes,
  ) {}

  get notes(): LinkNotes {
    return { ...this.storedNotes, ...this.changedNotes };
  }

  note(notes: LinkNotes): void {
    this.changedNotes = { ...this.changedNotes, ...notes };
  }

  /** Returns the assignments as they took effect. */
  moveBase(assignments: readonly Assignment[]): Assignment[] {
    const applied = this.base.apply(assignments);
    this.toBase = this.toBase.concat(applied);
    return applied;
  }

  /** With all that follows from an edit in any tab. */
  editSheet(assignments: readonly Assignment[]): void {
    const applied = new UndoHistory().perform(this.sheet, { label: '', assignments })?.assignments;
    this.toSheet = this.toSheet.concat(applied ?? []);
    const { shelf = [] } = this.notes;
    const filled = withRemoved(shelf, applied ?? []);
    if (filled !== shelf) this.note({ shelf: filled });
  }

  rename(renamed: ReadonlyMap<CaseId, CaseId>): void {
    if (renamed.size === 0) return;
    this.moveBase(renaming(this.base, renamed));
    this.toSheet = this.toSheet.concat(this.sheet.apply(renaming(this.sheet, renamed)));
  }

  /** Adds items to both, as if they had always been agreed. What differs then flows as any edit. */
  addToBoth(wholes: readonly Assignment[], parts: readonly Assignment[] = []): void {
    const { base, sheet } = this;
    const unset = (draft: Draft, all: readonly Assignment[]): Assignment[] =>
      all.filter((each) => draft.valueAt(each) === undefined);
    this.toSheet = this.toSheet.concat(addItems(sheet, wholes), sheet.apply(unset(sheet, parts)));
    this.toBase = this.toBase.concat(addItems(base, forBase(wholes)));
    this.moveBase(unset(base, forBase(parts)));
  }

  takeFromShelf(isWanted: (item: Item) => boolean): void {
    const { shelf = [] } = this.notes;
    const back = new Set(
      shelf.filter((each) => {
        const item = shelvedItem(each);
        return isWanted(item) && !has(this.sheet, item) && !has(this.base, item);
      }),
    );
    if (back.size === 0) return;
    this.addToBoth(
      [...back].map(([whole]) => whole),
      [...back].flatMap((each) => each.slice(1)),
    );
    this.note({ shelf: shelf.filter((each) => !back.has(each)) });
  }

  /** Gives the sheet the disk's edits, and the base what both then hold. Returns what is left. */
  pull(disk: Draft, options: ReconcileOptions): Reconciled {
    if (!options.only) this.takeFromShelf((item) => has(disk, item));
    let merged = reconcile(this.base, disk, this.sheet, options);
    const { toSheet } = merged;
    if (toSheet.length > 0) {
      // They are agreed as they came. What the write path makes of them is the sheet's own edit.
      const holders = holdersIn(this.sheet);
      const applied = this.sheet.apply(toSheet);
      // Under the same columns, variants and questions, a case that needed nothing still does.
      const isLocal = isSame([...holders], [...holdersIn(this.sheet)]);
      const only = isLocal ? casesIn(merged) : options.only;
      merged = reconcile(this.base, disk, this.sheet, { ...options, only });
      this.sheet.apply(inverseOf(applied));
      this.editSheet(toSheet);
    }
    this.moveBase(merged.toBase);
    return merged;
  }

  /** Takes the whole turn back if the work fails. */
  async attempt<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      this.takeBackFromSheet();
      this.takeBackFromBase();
      throw error;
    }
  }

  takeBackFromSheet(): void {
    this.sheet.apply(inverseOf(this.toSheet));
  }

  takeBackFromBase(): void {
    this.base.apply(inverseOf(this.toBase));
  }
}
