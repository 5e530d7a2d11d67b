import { inverseOf, type Assignment, type Change } from './change';
import type { Draft } from './draft';
import { atOnce, gather, type Steps } from './steps';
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
    return this.meet(entries, atOnce(this.replay(entries, this.draft)));
  }

  /** How many assignments `receive` would replay. */
  workFor(entries: readonly JournalEntry[]): number {
    return this.toReplay(entries).reduce((sum, { assignments }) => sum + assignments.length, 0);
  }

  /**
   * `receive` in steps, on a fork. The draft can be edited meanwhile, and changes only when the
   * function returned is called.
   */
  *receiving(entries: readonly JournalEntry[]): Steps<() => Assignment[]> {
    if (this.toReplay(entries).length === 0) return () => this.meet(entries, []);
    const fork = this.draft.fork();
    const applied = yield* this.replay(entries, fork);
    return () => {
      this.draft.takeSetupOf(fork);
      this.draft.takeCasesOf(fork);
      return this.meet(entries, applied);
    };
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

  /** All but this tab's own changes at the start, which the draft has in that order already. */
  private toReplay(entries: readonly JournalEntry[]): Change[] {
    const first = entries.findIndex(({ change }, at) => change.id !== this.unseen[at]?.change.id);
    return first < 0 ? [] : entries.slice(first).map(({ change }) => change);
  }

  private *replay(entries: readonly JournalEntry[], draft: Draft): Steps<Assignment[]> {
    const changes = this.toReplay(entries);
    if (changes.length === 0) return [];
    this.rewindVariants(draft, entries.length - changes.length);
    const applied: Assignment[][] = [];
    for (const { assignments } of changes) {
      applied.push(yield* draft.applying(assignments));
      yield;
    }
    return yield* gather(applied, (each) => each);
  }

  private meet(entries: readonly JournalEntry[], applied: Assignment[]): Assignment[] {
    const isReplayed = this.toReplay(entries).length > 0;
    for (const { seq, change } of entries) {
      if (this.unseen[0]?.change.id === change.id) this.unseen.shift();
      this.seen = seq;
    }
    return isReplayed ? applied.concat(this.replayUnseen()) : [];
  }

  /**
   * A variant takes values only while it is there. Replaying over this tab's deletion or return of
   * one would therefore not give what the journal does.
   */
  private rewindVariants(draft: Draft, from: number): void {
    const all = this.unseen.slice(from).flatMap(({ effect }) => effect);
    draft.apply(inverseOf(all.filter((it) => it.to === 'variant' || variantAssigned(it))));
  }

  private replayUnseen(): Assignment[] {
    return this.unseen.flatMap((own) => (own.effect = this.draft.apply(own.change.assignments)));
  }
}
