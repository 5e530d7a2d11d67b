import { inverseOf, type Assignment, type Change } from './change';
import type { Draft } from './draft';
import { variantAssigned } from './variants';

export interface JournalEntry {
  readonly seq: number;
  readonly change: Change;
}

interface Applied {
  readonly change: Change;
  /** Its assignments as they last took effect. */
  effect: readonly Assignment[];
}

/**
 * One tab's copy of a dataset: the journal up to `seen`, then the tab's own changes that it has
 * not yet met there. The journal's order is the only clock, so all tabs end up the same.
 */
export class Replica {
  private readonly unseen: Applied[] = [];

  constructor(
    public draft: Draft,
    public seen: number,
  ) {}

  /** Notes a change that this tab has applied to its draft and sent to the journal. */
  sent(change: Change): void {
    this.unseen.push({ change, effect: change.assignments });
  }

  /** Whether the draft is the journal up to this entry, and nothing more. */
  isAt(seq: number): boolean {
    return this.seen === seq && this.unseen.length === 0;
  }

  /** Takes the entries after `seen`, and returns what they made it apply. */
  receive(entries: readonly JournalEntry[]): Assignment[] {
    const replayed: Change[] = [];
    for (const { seq, change } of entries) {
      const isOwnNext = this.unseen[0]?.change.id === change.id;
      if (!isOwnNext && replayed.length === 0) this.rewindVariants();
      if (isOwnNext) this.unseen.shift();
      if (!isOwnNext || replayed.length > 0) replayed.push(change);
      this.seen = seq;
    }
    if (replayed.length === 0) return [];
    const applied = replayed.flatMap((change) => this.draft.apply(change.assignments));
    return applied.concat(this.replayUnseen());
  }

  /** The draft as it stands is being stored anew, with an empty journal. */
  forgetJournal(): void {
    this.seen = 0;
    this.unseen.length = 0;
  }

  /** Starts again from storage, keeping the changes that it does not hold. */
  restart(draft: Draft, seen: number, isStored: (change: Change) => boolean): void {
    this.draft = draft;
    this.seen = seen;
    while (this.unseen[0] && isStored(this.unseen[0].change)) this.unseen.shift();
    this.replayUnseen();
  }

  /**
   * A variant takes values only while it is there. Replaying over this tab's deletion or return of
   * one would therefore not give what the journal does.
   */
  private rewindVariants(): void {
    const all = this.unseen.flatMap(({ effect }) => effect);
    this.draft.apply(inverseOf(all.filter((it) => it.to === 'variant' || variantAssigned(it))));
  }

  private replayUnseen(): Assignment[] {
    return this.unseen.flatMap((own) => (own.effect = this.draft.apply(own.change.assignments)));
  }
}
