/** Values that differ only in outer spaces are counted apart, so they must look different. */
export function valueLabel(value: string): string {
  if (value === '') return '(empty)';
  const shown = value.length > 80 ? `${value.slice(0, 80)}…` : value;
  return value === value.trim() ? shown : JSON.stringify(shown);
}
