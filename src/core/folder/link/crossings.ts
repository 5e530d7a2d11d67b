// A tab can edit a value just as the link replaces it with the folder's. The journal puts the tab's
// edit last, and so it would pass for an edit of the folder's value, which nobody has seen.
import { slotsOf } from '#core/merge/slots';
import { isOfCase, type Assignment, type Change } from '#core/model/change';
import type { CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { isSame } from '#core/model/entries';
import { has, holdersOf, isRemoval, itemOf, keyOf, placeKey } from './items';
import { mayBeShared } from './shared-edits';
import { forBase, type Turn } from './turn';

export const linkAuthor = '#folder';

export class Crossings {
  /** The items and settings that the link has changed. */
  private readonly pulled = new Set<string>();
  private readonly renamed = new Map<CaseId, CaseId>();
  private overwritten: Assignment[] = [];
  /** Edits of what the link had just removed or renamed. */
  private homeless: Assignment[] = [];

  get areWaiting(): boolean {
    return this.overwritten.length + this.homeless.length > 0;
  }

  /** For a change that the sheet has already. */
  recall({ author, undo, assignments }: Change): void {
    if (author !== linkAuthor) return;
    for (const each of assignments.filter(mayBeShared)) {
      // A trimmed cell is nobody's work, and whoever is still typing may overwrite it.
      if (undo === 'joins') this.pulled.delete(placeKey(each));
      else this.pulled.add(placeKey(each));
    }
  }

  noteRenamed(renamed: ReadonlyMap<CaseId, CaseId>): void {
    for (const [from, to] of renamed) this.renamed.set(from, to);
  }

  /** Applies the change to the sheet. */
  follow(sheet: Draft, change: Change): void {
    this.recall(change);
    if (change.author === linkAuthor || this.pulled.size === 0)
      return void sheet.apply(change.assignments);
    for (const each of change.assignments) {
      if (mayBeShared(each)) this.check(sheet, each);
      sheet.apply([each]);
    }
  }

  private check(sheet: Draft, each: Assignment): void {
    const isAdded = each.before === undefined && itemOf(each)?.to === each.to;
    const isGone = holdersOf(each).some((it) => this.pulled.has(keyOf(it)) && !has(sheet, it));
    if (isGone && !isAdded) {
      if (!isRemoval(each) || this.renamed.has(each.id)) this.homeless.push(each);
    } else if (this.pulled.has(placeKey(each)) && !isSame(sheet.valueAt(each), each.before))
      this.overwritten.push(each);
    if (!isRemoval(each) || isOfCase(each)) return;
    // A tab clears the cells or answers that it knows of, and then deletes what held them.
    const isHeld = (slot: Assignment): boolean => holdersOf(slot).map(keyOf).includes(keyOf(each));
    for (const testCase of sheet.cases)
      if (this.pulled.has(keyOf({ to: 'case', id: testCase.id })))
        this.overwritten.push(...slotsOf(testCase).filter(isHeld));
  }

  /** Moves the base back to what the tab saw, which makes both edits count. */
  mend(turn: Turn): void {
    const toRenamed = (each: Assignment): Assignment => {
      const id = isOfCase(each) && this.renamed.get(each.id);
      return id && !turn.sheet.case(each.id) ? { ...each, id } : each;
    };
    const homeless = this.homeless.map(toRenamed);
    const holders = new Set(homeless.flatMap(holdersOf).map(keyOf));
    turn.takeFromShelf((item) => holders.has(keyOf(item)));
    const crossed = homeless.filter((each) => !isSame(turn.sheet.valueAt(each), each.after));
    const seen = [...this.overwritten, ...crossed].reverse();
    turn.moveBase(forBase(seen.map((each) => ({ ...each, after: each.before }) as Assignment)));
    turn.editSheet(homeless);
  }

  clear(): void {
    this.overwritten = [];
    this.homeless = [];
  }
}
