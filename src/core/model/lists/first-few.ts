import { listSome } from '../wording';

const shown = 10;

/** Counts names that may be too many to hold, and keeps those that a message lists. */
export class FirstFew {
  count = 0;
  private readonly first: string[] = [];

  constructor(names: Iterable<string> = []) {
    for (const name of names) this.add(name);
  }

  add(name: string): void {
    if (this.count++ < shown) this.first.push(name);
  }

  /** "a, b, c and 7 more". */
  get listed(): string {
    return listSome(this.first, shown, this.count);
  }
}
