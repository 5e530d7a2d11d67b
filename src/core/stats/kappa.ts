/**
 * Cohen's kappa of a square table of counts, with one rater down and the other across.
 * Undefined when chance alone gives full agreement: no cases, or both used one and the same label.
 */
export function cohensKappa(table: number[][]): number | undefined {
  const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);
  const rowTotals = table.map(sum);
  const total = sum(rowTotals);
  const agreed = sum(table.map((row, label) => row[label] ?? 0));
  // Kept in whole numbers, so that the test for the undefined case is exact.
  const byChance = sum(
    rowTotals.map((rowTotal, label) => rowTotal * sum(table.map((row) => row[label] ?? 0))),
  );
  if (byChance === total * total) return undefined;
  return (total * agreed - byChance) / (total * total - byChance);
}
