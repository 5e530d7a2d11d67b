import { fingerprint } from '#core/dataset/fingerprint';
import { cellOf, type Case, type Column, type ColumnId } from '#core/dataset/model';

interface ImportedCases {
  readonly columns: readonly Column[];
  readonly cases: readonly Case[];
  readonly hasCaseIds: boolean;
}

/**
 * Gives a file's cases the same ids on every reading: its `case_id`, else its `id` column if that
 * is unique, else a hash of the cells. The outputs' column is left out of the hash, so that a case
 * with a new output is still the same case.
 */
export function withStableIds<Imported extends ImportedCases>(
  imported: Imported,
  sourceColumnId?: ColumnId,
): Imported {
  if (imported.hasCaseIds) return imported;
  const { cases } = imported;
  const columns = identifyingColumns(imported.columns, sourceColumnId);
  const ids = idsFromColumn(cases, columns) ?? idsFromCells(cases, columns);
  return { ...imported, cases: cases.map((each, index) => ({ ...each, id: ids[index] as string })) };
}

/** In order of name, so that moving a column in the file changes nothing. */
export function identifyingColumns(columns: readonly Column[], sourceColumnId?: ColumnId): Column[] {
  return columns.filter(({ id }) => id !== sourceColumnId).sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Name, text, name, text… Empty cells are left out, so that adding a column changes nothing. */
export function namedCells(testCase: Case, columns: readonly Column[]): string[] {
  const parts: string[] = [];
  for (const { id, name } of columns) {
    const text = cellOf(testCase, id);
    if (text !== '') parts.push(name, text);
  }
  return parts;
}

function idsFromColumn(cases: readonly Case[], columns: readonly Column[]): string[] | undefined {
  const column = columns.find(({ name }) => name === 'id');
  if (!column) return undefined;
  const ids = new Set(cases.map((testCase) => cellOf(testCase, column.id)));
  return ids.size === cases.length && !ids.has('') ? [...ids] : undefined;
}

function idsFromCells(cases: readonly Case[], columns: readonly Column[]): string[] {
  const timesSeen = new Map<number, number>();
  return cases.map((testCase) => {
    const hash = fingerprint(...namedCells(testCase, columns));
    const times = (timesSeen.get(hash) ?? 0) + 1;
    timesSeen.set(hash, times);
    const id = `c${hash.toString(36).padStart(11, '0')}`;
    return times === 1 ? id : `${id}-${times}`;
  });
}
