import { fingerprint, withSortedKeys } from '#core/model/fingerprint';
import { newId } from '#core/model/ids';
import { keyAt, nameOf, type Entries, type Place, type Write } from './entries';

interface Agreed {
  readonly seen: readonly string[];
  /** A fingerprint of this browser's value once it had taken them in. */
  readonly own: number;
}

/** It is stored in the transaction that stores the evals and runs. */
export interface Memory {
  /** By the name of a place. */
  readonly agreed: Readonly<Record<string, Agreed>>;
  /** The document is stored apart and later, so these are repeated until it is known to have them. */
  readonly writes: readonly Write[];
}

const hashOf = (value: unknown): number => fingerprint(JSON.stringify([value], withSortedKeys));
const lastTime = 8.64e15;

/** Tells what the user has changed from what has arrived, by what the two last agreed on. */
export class Agreement {
  private readonly agreed: Record<string, Agreed> = {};
  private writes: readonly Write[];

  /** @param by Unset for a member who may not edit. */
  constructor(
    readonly entries: Entries,
    private readonly earlier: Memory,
    readonly by: string | undefined,
    readonly now: number,
  ) {
    this.writes = earlier.writes;
  }

  /** Of the places that were written, settled or postponed. Any other is forgotten. */
  get memory(): Memory {
    return { agreed: this.agreed, writes: this.writes };
  }

  isEdited(place: Place, value: unknown): boolean {
    const { own = hashOf(undefined) } = this.earlier.agreed[nameOf(place)] ?? {};
    return this.by !== undefined && own !== hashOf(value);
  }

  /** Over what this browser had shown, unless `over` says otherwise. */
  write(place: Place, value: unknown, over = this.earlier.agreed[nameOf(place)]?.seen ?? []): void {
    const seen = this.add(place, value, over);
    this.agreed[nameOf(place)] = { seen, own: hashOf(value) };
  }

  /** Returns its key, if this member may write. */
  private add(place: Place, value: unknown, over: readonly string[]): string[] {
    if (this.by === undefined) return [];
    // Later than what it replaces, even if that came from a clock that runs ahead.
    const times = this.entries.at(place).map(({ time }) => time + 1);
    const time = Math.min(Math.max(this.now, ...times), lastTime);
    const replaced = this.writes.filter(({ key }) => over.includes(key));
    const replaces = [...over, ...replaced.flatMap((each) => each.replaces)];
    const write = { key: keyAt(place, newId()), by: this.by, time, value, replaces };
    this.writes = [...this.writes.filter((each) => !replaced.includes(each)), write];
    this.entries.add(place, write, replaces);
    return [write.key];
  }

  /** For a value that never changes. Returns whether it is new. */
  writeOnce(place: Place, value: () => unknown): boolean {
    const isNew = this.by !== undefined && this.entries.at(place).length === 0;
    if (isNew) this.add(place, value(), []);
    return isNew;
  }

  /** This browser now shows what the document says there, as `value`. */
  settle(place: Place, value: unknown): void {
    const seen = this.entries.at(place).map(({ key }) => key);
    this.agreed[nameOf(place)] = { seen, own: hashOf(value) };
  }

  /** This browser does not show it yet. */
  postpone(place: Place): void {
    const earlier = this.earlier.agreed[nameOf(place)];
    if (earlier) this.agreed[nameOf(place)] ??= earlier;
  }
}
