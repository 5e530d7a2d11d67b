import { distance } from 'fastest-levenshtein';
import { writeRows, type CellWrite } from '#core/commands/cells';
import { folding } from '#core/grading/text';
import type { Edit } from '#core/model/change';
import { cellOf, type Case, type ColumnId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import type { Steps } from '#core/model/lists/steps';
import { largestFirst, positionsBy, type Row } from './positions';

interface Spelling {
  readonly value: string;
  readonly positions: readonly number[];
}

/** One value of one column, written in several ways. */
export interface SpellingGroup {
  /** The column's place in a row. */
  readonly place: number;
  /** The one to keep comes first: tidily spaced, then the most used. */
  readonly spellings: readonly Spelling[];
  /** The others are a slip of one letter away from the first, and may be other words. */
  readonly isGuess?: boolean;
}

const foldCase = folding({ ignoreCase: true });

function tidied(value: string): string {
  return value
    .replace(/[\u200b\u2060]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Spaces go altogether, so that "log in" meets "login", but "1 2" is not "12". */
function keyOf(value: string): string {
  return foldCase(tidied(value)).replace(/(?<!\d) | (?!\d)/g, '');
}

const shortestMistyped = 5;
/** A column with more values is no list of labels, and comparing every pair would take long. */
const mostLabels = 500;

function isSwap(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return b === a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2);
}

/** One long word has a letter more, less, changed or swapped: not `Iran`, `plan b` or `level2`. */
function isSlip(rare: readonly string[], usual: readonly string[]): boolean {
  const differing = usual.flatMap((_, at) => (rare[at] === usual[at] ? [] : at));
  if (rare.length !== usual.length || differing.length !== 1) return false;
  const [typed = '', meant = ''] = [rare, usual].map((words) => words[differing[0] ?? 0]);
  if (meant.length < shortestMistyped || /\p{N}/u.test(typed + meant)) return false;
  return distance(typed, meant) === 1 || isSwap(typed, meant);
}

/** Each value, followed by the likely typos of it: those that are used half as often at most. */
function withTypos(values: readonly (readonly Spelling[])[]): Spelling[][] {
  if (values.length > mostLabels) return [];
  const labels = values.map((spellings) => ({
    spellings,
    words: foldCase(tidied(spellings[0]?.value ?? '')).split(/[^\p{L}\p{M}\p{N}]+/u),
    count: spellings.reduce((sum, { positions }) => sum + positions.length, 0),
  }));
  return labels.map((usual) => [
    ...usual.spellings.slice(0, 1),
    ...labels
      .filter((rare) => rare.count * 2 <= usual.count && isSlip(rare.words, usual.words))
      .flatMap(({ spellings }) => spellings),
  ]);
}

export function findSpellings(rows: readonly Row[]): SpellingGroup[] {
  const untidiness = ({ value }: Spelling): number => Number(value !== tidied(value));
  return (rows[0] ?? []).flatMap((_, place) => {
    const values = positionsBy(rows, (row) => row[place] || undefined)
      .sort(largestFirst)
      .map((positions) => ({ value: rows[positions[0] ?? 0]?.[place] ?? '', positions }));
    const alike = positionsBy(values, ({ value }) => keyOf(value) || undefined).map((group) =>
      group.flatMap((index) => values[index] ?? []).sort((a, b) => untidiness(a) - untidiness(b)),
    );
    return [
      ...alike.map((spellings) => ({ place, spellings })),
      ...withTypos(alike).map((spellings) => ({ place, spellings, isGuess: true })),
    ].filter(({ spellings }) => spellings.length > 1);
  });
}

export interface SpellingMerge {
  readonly column: ColumnId;
  readonly values: readonly string[];
  readonly into: string;
}

/** Goes by the cells as they are now, so one that was edited since the search is left alone. */
export function mergeSpellings(draft: Draft, merges: readonly SpellingMerge[]): Steps<Edit> {
  const replacements = new Map<ColumnId, Map<string, string>>();
  for (const { column, values, into } of merges) {
    const inColumn = replacements.get(column) ?? new Map<string, string>();
    for (const value of values) inColumn.set(value, into);
    replacements.set(column, inColumn);
  }
  const writesIn = (testCase: Case): CellWrite[] =>
    [...replacements].flatMap(([column, inColumn]) => {
      const text = inColumn.get(cellOf(testCase, column));
      return text === undefined ? [] : { id: testCase.id, column, text };
    });
  return writeRows(draft, draft.cases, replacements.size, writesIn, { label: 'merge spellings' });
}
