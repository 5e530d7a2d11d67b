import { fingerprint } from '#core/dataset/fingerprint';
import type { Case, CaseId, ColumnId } from '#core/dataset/model';

export interface Draw {
  readonly share: number;
  readonly seed: string;
  readonly columns: readonly ColumnId[];
}

export function drawSize(total: number, share: number): number {
  return Math.round(total * share);
}

/**
 * Each combination of the columns' values gives its share, to within one case. Cases are ranked by
 * a hash of their texts, so neither their order nor a new import of the same file changes the draw.
 */
export function stratifiedDraw(
  cases: readonly Pick<Case, 'id' | 'cells'>[],
  { share, seed, columns }: Draw,
): Set<CaseId> {
  const ranked = cases
    .map(({ id, cells }) => {
      const values = columns.map((column) => fingerprint(seed, cells[column]?.trim() ?? ''));
      return { id, values, rank: fingerprint(seed, ...Object.values(cells).sort(), seed) };
    })
    .sort(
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
