export function formatCount(count: number): string {
  // Intl is slow to start, which a short command would feel.
  return Number.isSafeInteger(count)
    ? String(count).replace(/\B(?=(\d{3})+$)/g, ',')
    : count.toLocaleString('en-US');
}

/** "1 case", "2,500 cases". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

/** A whole percentage that reads 0% or 100% only when it is exactly that. */
export function formatPercent(share: number): string {
  const rounded = Math.round(share * 100);
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}

/** The start of a cell's text, on one line and in quotes. */
export function quoted(text: string): string {
  return `“${text
    .slice(0, 100)
    .replace(/^(.{40}).+/su, '$1…')
    .replace(/\s+/g, ' ')}”`;
}

/** "a, b, c and 7 more". */
export function listSome(
  items: readonly (string | number)[],
  shown = 10,
  total = items.length,
): string {
  const rest = total > shown ? ` and ${formatCount(total - shown)} more` : '';
  return items.slice(0, shown).join(', ') + rest;
}
