import { isOfCase, type Assignment, type Change } from '#core/model/change';
import type { CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { newId } from '#core/model/ids';
import type { JournalEntry } from '#core/model/edits/replica';
import { Crossings, linkAuthor } from './crossings';
import { caseIdsIn, isRemoval } from './items';
import { mayBeShared } from './shared-edits';
import type { LinkNotes, LinkStorage, StoredLink } from './storage';
import { Turn } from './turn';

const isSweeping = (each: Assignment): boolean =>
  isRemoval(each) && each.to !== 'case' && each.to !== 'criterion';

/** The setup counts as one place, and so does each case. */
function blockersOf({ assignments, undo }: Change): (arrived: Change) => boolean {
  const placeOf = (each: Assignment): string => (isOfCase(each) ? each.id : '');
  const places = new Set(assignments.map(placeOf));
  const isEverywhere = undo === 'ends' || assignments.some(isSweeping);
  return (arrived) =>
    arrived.assignments.some(
      (each) =>
        mayBeShared(each) && (isEverywhere || isSweeping(each) || places.has(placeOf(each))),
    );
}

/** The browser's side of a link: the sheet as its journal has it, the base, and the notes. */
export class Ledger {
  readonly suite: string;
  readonly base: Draft;
  readonly sheet: Draft;
  readonly crossings = new Crossings();
  notes: LinkNotes;
  /** Whether the sheet has changed in a way that the folder may need to. */
  isEdited = false;
  private edited = { cases: new Set<CaseId>(), isOfSetup: false };
  private seen: number;

  constructor(
    private readonly storage: LinkStorage,
    stored: StoredLink,
  ) {
    ({ suite: this.suite, base: this.base, sheet: this.sheet } = stored);
    ({ notes: this.notes, seen: this.seen } = stored);
    for (const { change } of stored.entries) this.crossings.recall(change);
  }

  /** Catches up with the journal. False if it cannot, and must be loaded again. */
  async follow(): Promise<boolean> {
    for (;;) {
      const entries = await this.storage.entriesAfter(this.seen);
      if (!entries) return false;
      for (const entry of entries) this.receive(entry);
      if (this.crossings.areWaiting) {
        const turn = this.begin();
        this.crossings.mend(turn);
        if (await this.commit(turn)) this.crossings.clear();
        continue;
      }
      // A fold waits for the stored position. It is moved in a pause, so as not to delay an edit.
      if (entries.length === 0 && this.seen > (this.notes.position ?? 0))
        await this.note({ position: this.seen });
      return true;
    }
  }

  private receive({ seq, change }: JournalEntry): void {
    this.crossings.follow(this.sheet, change);
    this.seen = seq;
    const shared = change.assignments.filter(mayBeShared);
    this.isEdited ||= shared.length > 0;
    const ids = caseIdsIn(shared);
    for (const id of ids) this.edited.cases.add(id);
    this.edited.isOfSetup ||= ids.length < shared.length;
  }

  /** What has been edited since the last call. */
  takeEdited(): { readonly cases: ReadonlySet<CaseId>; readonly isOfSetup: boolean } {
    const { edited } = this;
    this.edited = { cases: new Set(), isOfSetup: false };
    this.isEdited = false;
    return edited;
  }

  /** Stores notes alone, while a turn may be under way. */
  async note(notes: LinkNotes): Promise<boolean> {
    const isStored = await this.storage.commit({ toBase: [], notes });
    if (isStored) this.notes = { ...this.notes, ...notes };
    return isStored;
  }

  begin(): Turn {
    return new Turn(this.base, this.sheet, this.notes);
  }

  /** Stores the turn, or takes it back. The sheet gets its part from the journal, in its place there. */
  async commit(turn: Turn, undo?: Change['undo']): Promise<boolean> {
    const { toSheet: assignments, toBase, changedNotes } = turn;
    const hasChange = assignments.length > 0 || undo === 'ends';
    if (!hasChange && toBase.length + Object.keys(changedNotes).length === 0) return true;
    const { sheet, seen } = this;
    const stamp = { id: newId(), author: linkAuthor, time: Date.now() };
    const change = { ...stamp, label: 'follow the folder', assignments, undo };
    const toSheet = hasChange
      ? { change, sheet, seen, isBlockedBy: blockersOf(change) }
      : undefined;
    const notes = { ...changedNotes, position: seen };
    let isStored = false;
    try {
      isStored = await this.storage.commit({ toBase, notes, toSheet });
    } finally {
      turn.takeBackFromSheet();
      if (isStored) this.notes = { ...this.notes, ...notes };
      else turn.takeBackFromBase();
    }
    return isStored;
  }
}
