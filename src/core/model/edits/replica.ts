import { reversed, type Assignment, type Change } from '../change';
import type { Draft } from '../draft';
import { atOnce, gather, stepThrough, type Steps } from '../lists/steps';
import { variantAssigned } from '../variants';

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
  private unseen: Applied[] = [];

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

  /** How many assignments `receive` would replay, of this tab's own changes too. */
  workFor(entries: readonly JournalEntry[]): number {
    const changes = this.toReplay(entries);
    return changes
      .concat(changes.length > 0 ? this.unseenAfter(entries).map(({ change }) => change) : [])
      .reduce((sum, { assignments }) => sum + assignments.length, 0);
  }

  /**
   * `receive` in steps, on a fork, which `prepare` is given last. The draft can be edited meanwhile,
   * and changes only when the function returned is called.
   */
  *receiving(
    entries: readonly JournalEntry[],
    prepare?: (fork: Draft) => Steps<void>,
  ): Steps<() => Assignment[]> {
    if (this.toReplay(entries).length === 0) return () => this.meet(entries, []);
    const fork = this.draft.fork();
    const applied = yield* this.replay(entries, fork);
    const effects: Assignment[][] = [];
    for (const { change } of this.unseenAfter(entries))
      effects.push(yield* fork.applying(change.assignments));
    if (prepare) yield* prepare(fork);
    return () => {
      this.draft.takeSetupOf(fork);
      this.draft.takeCasesOf(fork);
      return this.meet(entries, applied, effects);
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
    this.replayUnseen([]);
  }

  /** All but this tab's own changes at the start, which the draft has in that order already. */
  private toReplay(entries: readonly JournalEntry[]): Change[] {
    const first = entries.findIndex(({ change }, at) => change.id !== this.unseen[at]?.change.id);
    return first < 0 ? [] : entries.slice(first).map(({ change }) => change);
  }

  private unseenAfter(entries: readonly JournalEntry[]): Applied[] {
    let met = 0;
    for (const { change } of entries) if (this.unseen[met]?.change.id === change.id) met++;
    return this.unseen.slice(met);
  }

  private *replay(entries: readonly JournalEntry[], draft: Draft): Steps<Assignment[]> {
    const changes = this.toReplay(entries);
    if (changes.length === 0) return [];
    yield* this.rewindVariants(draft, entries.length - changes.length);
    const applied: Assignment[][] = [];
    for (const { assignments } of changes) {
      applied.push(yield* draft.applying(assignments));
      yield;
    }
    return yield* gather(applied, (each) => each);
  }

  /** `effects` are those of the first unseen changes, where the draft has them again already. */
  private meet(
    entries: readonly JournalEntry[],
    applied: Assignment[],
    effects: Assignment[][] = [],
  ): Assignment[] {
    const isReplayed = this.toReplay(entries).length > 0;
    this.unseen = this.unseenAfter(entries);
    this.seen = entries.at(-1)?.seq ?? this.seen;
    return isReplayed ? applied.concat(...this.replayUnseen(effects)) : [];
  }

  /**
   * A variant takes values only while it is there. Replaying over this tab's deletion or return of
   * one would therefore not give what the journal does.
   */
  private *rewindVariants(draft: Draft, from: number): Steps<void> {
    for (const { effect } of this.unseen.slice(from).reverse()) {
      yield* stepThrough(effect.toReversed(), (each) => {
        if (each.to === 'variant' || variantAssigned(each)) draft.apply([reversed(each)]);
      });
    }
  }

  private replayUnseen(effects: readonly Assignment[][]): (readonly Assignment[])[] {
    return this.unseen.map(
      (own, at) => (own.effect = effects[at] ?? this.draft.apply(own.change.assignments)),
    );
  }
}
