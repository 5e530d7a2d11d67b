/** A figure is undefined where it would divide by zero. */
export interface ClassScores {
  readonly precision: number | undefined;
  readonly recall: number | undefined;
  readonly f1: number | undefined;
}

/** Rows are the true classes. Columns are the predicted ones, then predictions of no class. */
export function classScores(table: readonly (readonly number[])[]): ClassScores[] {
  const share = (part: number, whole: number): number | undefined =>
    whole === 0 ? undefined : part / whole;
  return table.map((row, label) => {
    const hits = row[label] ?? 0;
    const actual = row.reduce((sum, count) => sum + count, 0);
    const predicted = table.reduce((sum, other) => sum + (other[label] ?? 0), 0);
    return {
      precision: share(hits, predicted),
      recall: share(hits, actual),
      f1: share(2 * hits, actual + predicted),
    };
  });
}
