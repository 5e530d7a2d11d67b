import { cellOf, type Case, type ColumnId } from '#core/model/dataset';

const sampleSize = 200;
/** Fewer rows than this do not tell what is common among them. */
const leastSample = 4;
const longestCompared = 600;

/** Runs of three characters, which need no spaces between words. Each is hashed, and listed once, in order. */
function gramsOf(text: string): Int32Array {
  const half = longestCompared / 2;
  const ends = text.length > longestCompared ? text.slice(0, half) + text.slice(-half) : text;
  const padded = ` ${ends.trim().toLowerCase()} `;
  const grams = new Int32Array(padded.length - 2);
  for (let at = 0; at < grams.length; at++) {
    const pair = (padded.charCodeAt(at) << 16) | padded.charCodeAt(at + 1);
    grams[at] = Math.imul(Math.imul(pair, 0x9e3779b1) ^ padded.charCodeAt(at + 2), 0x85ebca6b) >> 2;
  }
  let count = 0;
  for (const gram of grams.sort())
    if (count === 0 || gram !== grams[count - 1]) grams[count++] = gram;
  return grams.subarray(0, count);
}

interface Weighed {
  readonly grams: Int32Array;
  readonly rarities: readonly number[];
  readonly total: number;
}

interface Measure {
  readonly column: ColumnId;
  /** How well the column tells rows apart. */
  readonly weight: number;
  readonly compare: (a: string, b: string) => number;
}

function measureOf(column: ColumnId, sample: readonly Case[]): Measure {
  const texts = sample.map((each) => cellOf(each, column)).filter((text) => text !== '');
  const counts = new Map<number, number>();
  if (texts.length >= leastSample)
    for (const text of texts)
      for (const gram of gramsOf(text)) counts.set(gram, (counts.get(gram) ?? 0) + 1);
  const rarity = (gram: number): number =>
    1 - Math.max(0, (counts.get(gram) ?? 0) - 1) / (texts.length - 1 || 1);
  // Neighbours are compared with each other many times over.
  const recent = new Map<string, Weighed>();
  const read = (text: string): Weighed => {
    let known = recent.get(text);
    if (known) return known;
    if (recent.size > sampleSize) recent.clear();
    const grams = gramsOf(text);
    const rarities: number[] = [];
    for (const gram of grams) rarities.push(rarity(gram));
    const total = rarities.reduce((sum, each) => sum + each, 0);
    recent.set(text, (known = { grams, rarities, total }));
    return known;
  };
  return {
    column,
    weight: texts.length > 0 ? (new Set(texts).size / texts.length) ** 2 : 0,
    compare(a, b) {
      const [own, other] = [read(a), read(b)];
      let shared = 0;
      for (let at = 0, there = 0; at < own.grams.length && there < other.grams.length;) {
        const ahead = (own.grams[at] as number) - (other.grams[there] as number);
        if (ahead === 0) shared += own.rarities[at] as number;
        if (ahead <= 0) at++;
        if (ahead >= 0) there++;
      }
      return shared && shared / Math.sqrt(own.total * other.total);
    },
  };
}

/** How alike two rows are, from 0 to 1. It is far quicker if only whole cells count. */
export type Likeness = (a: Case, b: Case, by: 'cells' | 'text') => number;

/** What most of `cases` have in common, such as a label or the words of a template, counts for little. */
export function likenessAmong(cases: readonly Case[], columns: readonly ColumnId[]): Likeness {
  const step = Math.ceil(cases.length / sampleSize);
  const sample = cases.filter((_, at) => at % step === 0);
  const measures = columns.map((column) => measureOf(column, sample));
  return (a, b, by) => {
    let [score, total] = [0, 0];
    for (const { column, weight, compare } of measures) {
      const own = cellOf(a, column);
      const other = cellOf(b, column);
      if (own === '' && other === '') continue;
      // Filling or clearing a cell says less against a match than rewriting it.
      const isInBoth = own !== '' && other !== '';
      total += isInBoth ? weight : weight / 4;
      if (own === other) score += weight;
      else if (isInBoth && by === 'text') score += weight * compare(own, other);
    }
    return score && score / total;
  };
}
