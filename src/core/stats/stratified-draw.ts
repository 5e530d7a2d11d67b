import type { Case, CaseId, ColumnId } from '#core/model/dataset';
import { fingerprint } from '#core/model/fingerprint';

export interface Draw {
  readonly share: number;
  readonly seed: string;
  readonly columns: readonly ColumnId[];
}

/** The share that a typed percentage stands for, or NaN. */
export function readPercent(typed: string): number {
  const text = typed.normalize('NFKC').replace('%', '').replace(',', '.');
  return text.trim() === '' ? NaN : Number(text) / 100;
}

export function drawSize(total: number, share: number): number {
  return Math.round(total * share);
}

interface Ranked {
  readonly id: CaseId;
  /** Its stratum. */
  readonly values: readonly number[];
  readonly rank: number;
}

/** By a hash of its texts, so neither order nor a new import of the same file changes the draw. */
export function rankCase(
  { id, cells }: Pick<Case, 'id' | 'cells'>,
  { seed, columns }: Draw,
): Ranked {
  const values = columns.map((column) => fingerprint(seed, cells[column]?.trim() ?? ''));
  return { id, values, rank: fingerprint(seed, ...Object.values(cells).sort(), seed) };
}

/** Each combination of the columns' values gives its share, to within one case. */
export function drawFrom(cases: readonly Ranked[], { share, seed }: Draw): Set<CaseId> {
  const ranked = cases.toSorted(
    (a, b) =>
      a.values.reduce((order, value, at) => order || value - (b.values[at] as number), 0) ||
      a.rank - b.rank ||
      (a.id < b.id ? -1 : 1),
  );
  // Evenly spaced picks along the strata, from a seeded start: rounding errors do not add up.
  const size = drawSize(cases.length, share);
  const start = fingerprint(seed) % cases.length;
  return new Set(
    ranked.filter((_, at) => (start + at * size) % cases.length < size).map(({ id }) => id),
  );
}
