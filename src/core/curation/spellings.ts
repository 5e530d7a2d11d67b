import type { Edit } from '#core/dataset/change';
import { writeCells } from '#core/dataset/commands/cells';
import type { Draft } from '#core/dataset/draft';
import { cellOf, type ColumnId } from '#core/dataset/model';
import { folding } from '#core/grading/text';
import { largestFirst, positionsBy, type Row } from './positions';

export interface Spelling {
  readonly value: string;
  readonly positions: readonly number[];
}

/** One value of one column, written in several ways. */
export interface SpellingGroup {
  /** The column's place in a row. */
  readonly place: number;
  /** The one to keep comes first: tidily spaced, then the most used. */
  readonly spellings: readonly Spelling[];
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

export function findSpellings(rows: readonly Row[]): SpellingGroup[] {
  const untidiness = ({ value }: Spelling): number => Number(value !== tidied(value));
  return (rows[0] ?? []).flatMap((_, place) => {
    const values = positionsBy(rows, (row) => row[place] || undefined)
      .sort(largestFirst)
      .map((positions) => ({ value: rows[positions[0] ?? 0]?.[place] ?? '', positions }));
    return positionsBy(values, ({ value }) => keyOf(value) || undefined)
      .filter((group) => group.length > 1)
      .map((group) => ({
        place,
        spellings: group
          .flatMap((index) => values[index] ?? [])
          .sort((a, b) => untidiness(a) - untidiness(b)),
      }));
  });
}

export interface SpellingMerge {
  readonly column: ColumnId;
  readonly values: readonly string[];
  readonly into: string;
}

/** Goes by the cells as they are now, so one that was edited since the search is left alone. */
export function mergeSpellings(draft: Draft, merges: readonly SpellingMerge[]): Edit {
  const replacements = new Map<ColumnId, Map<string, string>>();
  for (const { column, values, into } of merges) {
    const inColumn = replacements.get(column) ?? new Map<string, string>();
    for (const value of values) inColumn.set(value, into);
    replacements.set(column, inColumn);
  }
  const writes = [...replacements].flatMap(([column, inColumn]) =>
    draft.cases.flatMap((testCase) => {
      const text = inColumn.get(cellOf(testCase, column));
      return text === undefined ? [] : { id: testCase.id, column, text };
    }),
  );
  return writeCells(draft, writes, { label: 'merge spellings' });
}
