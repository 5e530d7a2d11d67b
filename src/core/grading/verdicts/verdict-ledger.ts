import type { Verdict } from '#core/model/verdict';
import { count, emptyTally } from '../tally';

export interface StampedVerdict {
  readonly fingerprint: number;
  readonly verdict: Verdict;
}

const shelfSize = 4;

/** The verdicts of one criterion in one configuration, by each case's slot. */
export class VerdictLedger {
  readonly tally = emptyTally();
  private readonly verdicts: (Verdict | undefined)[] = [];
  private readonly fingerprints: number[] = [];
  private readonly awaited: boolean[] = [];
  /**
   * A verdict on inputs that its case no longer has stays in place, since an undo can bring those
   * inputs back. It is shelved only when another needs the place.
   */
  private readonly stale: boolean[] = [];
  private readonly shelved = new Map<number, StampedVerdict[]>();

  slots(): Iterable<number> {
    return this.verdicts.keys();
  }

  get(slot: number): Verdict | undefined {
    return this.awaited[slot] || this.stale[slot] ? undefined : this.verdicts[slot];
  }

  /** Also while a new verdict is awaited. */
  current(slot: number): StampedVerdict | undefined {
    return this.stale[slot] ? undefined : this.held(slot);
  }

  isAwaited(slot: number): boolean {
    return this.awaited[slot] ?? false;
  }

  knows(slot: number): boolean {
    return this.verdicts[slot] !== undefined || this.shelved.has(slot);
  }

  /** `present` is the fingerprint of the case's inputs now, if the case exists. */
  put(slot: number, graded: StampedVerdict, present: number | undefined): void {
    this.reach(slot);
    // A ledger that is set aside knows no `present`, and would come back with the older verdict.
    const replacesHeld = this.verdicts[slot] && graded.fingerprint === this.fingerprints[slot];
    if (graded.fingerprint === present) this.place(slot, graded, false);
    else if (replacesHeld) this.place(slot, graded, !!this.stale[slot]);
    else this.shelve(slot, graded);
  }

  refresh(slot: number, present: number | undefined): void {
    if (this.verdicts[slot] && this.fingerprints[slot] === present)
      return this.mark(this.stale, slot, false);
    const returning = this.shelved.get(slot)?.find(({ fingerprint }) => fingerprint === present);
    if (returning) this.place(slot, returning, false);
    else this.mark(this.stale, slot, true);
  }

  /** Hides a case's verdict, from the tally too, while a new one is on its way. */
  setAwaited(slot: number, isAwaited: boolean): void {
    this.reach(slot);
    this.mark(this.awaited, slot, isAwaited);
  }

  private mark(marks: boolean[], slot: number, isSet: boolean): void {
    if (marks[slot] === isSet) return;
    this.count(slot, -1);
    marks[slot] = isSet;
    this.count(slot, 1);
  }

  private count(slot: number, times: 1 | -1): void {
    const shown = this.get(slot);
    if (shown) count(this.tally, shown, times);
  }

  private held(slot: number): StampedVerdict | undefined {
    const verdict = this.verdicts[slot];
    return verdict && { verdict, fingerprint: this.fingerprints[slot] as number };
  }

  /** An array that is written far past its end turns into a slow dictionary. */
  private reach(slot: number): void {
    while (this.verdicts.length <= slot) {
      this.verdicts.push(undefined);
      this.fingerprints.push(0);
      this.awaited.push(false);
      this.stale.push(false);
    }
  }

  private place(slot: number, { verdict, fingerprint }: StampedVerdict, isStale: boolean): void {
    const replaced = this.fingerprints[slot] !== fingerprint && this.held(slot);
    if (replaced) this.shelve(slot, replaced);
    this.count(slot, -1);
    this.verdicts[slot] = verdict;
    this.fingerprints[slot] = fingerprint;
    this.stale[slot] = isStale;
    this.count(slot, 1);
  }

  private shelve(slot: number, graded: StampedVerdict): void {
    const others = this.shelved
      .get(slot)
      ?.filter((each) => each.fingerprint !== graded.fingerprint);
    this.shelved.set(slot, [graded, ...(others ?? [])].slice(0, shelfSize));
  }
}
