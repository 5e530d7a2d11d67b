import type { Entries } from './entries';

interface Claim {
  readonly id: string;
  readonly number: number;
}

/** The numbers of versions or of runs, by id. No two are the same. */
export class Numbers {
  private readonly given = new Map<string, number>();
  private highest = 0;

  /** Of two that reached the server with one number, the later one moves on. */
  constructor(entries: Entries, ofEval?: string) {
    const places =
      ofEval === undefined
        ? entries.idsWith('run').map((id) => [id, entries.at(['run', id])[0]] as const)
        : entries
            .itemsOf('version', ofEval)
            .map((id) => [id, entries.at(['version', ofEval, id])[0]] as const);
    const claims = places.map(([id, entry]) => ({
      id,
      number: entry?.value?.number ?? 0,
      time: entry?.time ?? 0,
    }));
    for (const claim of claims.sort((a, b) => a.number - b.number || a.time - b.time))
      this.of(claim);
  }

  /** One that the team does not have yet comes after all that it has, so theirs stay as they are. */
  of({ id, number }: Claim): number {
    if (!this.given.has(id))
      this.given.set(id, (this.highest = Math.max(number, this.highest + 1)));
    return this.given.get(id) as number;
  }
}
