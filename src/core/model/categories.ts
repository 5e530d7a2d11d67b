import { cellOf, type Case, type Column, type ColumnId } from './dataset';

export interface ValueCount {
  readonly value: string;
  readonly count: number;
}

const sampleSize = 10_000;
export const longestLabel = 80;
const goldenRatio = (Math.sqrt(5) - 1) / 2;

// Made on first use: Intl is slow to start, which a short command would feel.
let collator: Intl.Collator | undefined;
const scale = ['low', 'easy', 'normal', 'medium', 'high', 'hard', 'urgent', 'critical'];

/** Natural order, with the usual words for priority and difficulty first and by degree. */
export function byValue(a: string, b: string): number {
  const rank = (value: string): number => {
    const index = value.length > longestLabel ? -1 : scale.indexOf(value.toLowerCase());
    return index < 0 ? scale.length : index;
  };
  return (
    rank(a) - rank(b) ||
    (collator ??= new Intl.Collator(undefined, { numeric: true })).compare(a, b)
  );
}

/** Ties stay in the order in which they came. */
export function byCount(a: ValueCount, b: ValueCount): number {
  return b.count - a.count;
}

/** Every value in a column, the most frequent first. Empty cells count as the value ''. */
export function valueCounts(cases: readonly Case[], column: ColumnId): ValueCount[] {
  const counts = new Map<string, number>();
  for (const testCase of cases) {
    const value = cellOf(testCase, column);
    counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return Array.from(counts, ([value, count]) => ({ value, count })).sort(byCount);
}

/** Spread over the whole dataset, with no fixed stride that a repeating pattern could fall in with. */
function sampleOf(cases: readonly Case[]): readonly Case[] {
  if (cases.length <= sampleSize) return cases;
  return Array.from(
    { length: sampleSize },
    (_, index) => cases[Math.floor(((index * goldenRatio) % 1) * cases.length)] as Case,
  );
}

function holdsCategories(sample: readonly Case[], column: ColumnId): boolean {
  const mostValues = (filled: number): number => Math.min(3 * Math.sqrt(filled), (filled * 2) / 3);
  const ceiling = mostValues(sample.length);
  const values = new Set<string>();
  let filled = 0;
  let long = 0;
  for (const testCase of sample) {
    const value = cellOf(testCase, column);
    if (value === '') continue;
    filled++;
    if (value.length > longestLabel) long++;
    else if (values.add(value).size > ceiling) return false;
  }
  // A stray note in a column of labels does not make it a column of prose.
  return values.size > 0 && values.size <= mostValues(filled) && long <= filled / 20;
}

/** The columns whose cells are short labels that repeat. It takes no longer past 10,000 cases. */
export function categoricalColumns(cases: readonly Case[], columns: readonly Column[]): Column[] {
  const sample = sampleOf(cases);
  return columns.filter(({ id }) => holdsCategories(sample, id));
}
