import type { Edit } from '#core/model/change';
import type { CaseId, ColumnId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { itemsPerStep, stepThrough, type Steps } from '#core/model/lists/steps';
import { literalSource } from '#core/view/search';
import { writeRows, type CellWrite } from './cells';

interface Finding {
  readonly text: string;
  readonly matchCase: boolean;
  readonly wholeCell: boolean;
}

/** What to look for, and where. */
export interface Search extends Finding {
  readonly ids: readonly CaseId[];
  readonly columns: readonly ColumnId[];
}

interface Replaced extends Edit {
  /** The cells that held the text. */
  readonly count: number;
}

function patternFor({ text, matchCase, wholeCell }: Finding, flags: string): RegExp {
  // "a" must not match the first half of a decomposed "á".
  const source = `${literalSource(text)}(?![\\u0300-\\u036f])`;
  return new RegExp(wholeCell ? `^${source}$` : source, matchCase ? flags : `${flags}i`);
}

/** The function returned gives a case's cells that hold the text. */
function finder(draft: Draft, search: Search): (id: CaseId) => CellWrite[] {
  if (search.text === '') return () => [];
  const pattern = patternFor(search, '');
  return (id) => {
    const found: CellWrite[] = [];
    const cells = draft.case(id)?.cells;
    for (const column of search.columns) {
      const text = cells?.[column];
      if (text !== undefined && pattern.test(text)) found.push({ id, column, text });
    }
    return found;
  };
}

export function* countCells(draft: Draft, search: Search): Steps<number> {
  const foundIn = finder(draft, search);
  let count = 0;
  yield* stepThrough(search.ids, (id) => (count += foundIn(id).length));
  return count;
}

/** The first cell after that case's `passed` columns, going on from the top at the end. */
export function* nextCell(
  draft: Draft,
  search: Search,
  row: CaseId,
  passed: readonly ColumnId[],
): Steps<CellWrite | undefined> {
  const foundIn = finder(draft, search);
  const { ids } = search;
  const start = ids.indexOf(row);
  let next = start < 0 ? undefined : foundIn(row).find(({ column }) => !passed.includes(column));
  for (let step = 1; !next && step <= ids.length; step++) {
    [next] = foundIn(ids[(start + step) % ids.length] as CaseId);
    if (step % itemsPerStep === 0) yield;
  }
  return next;
}

/** It does its own finding, so that it never writes over text that has changed since a search. */
export function* replaceInCells(
  draft: Draft,
  search: Search,
  replacement: string,
): Steps<Replaced> {
  const foundIn = finder(draft, search);
  const pattern = patternFor(search, 'g');
  let count = 0;
  const writesIn = (id: CaseId): CellWrite[] =>
    foundIn(id).map((cell) => {
      count++;
      // A function, so that `$&` in the replacement stays text.
      return { ...cell, text: cell.text.replace(pattern, () => replacement) };
    });
  const { ids, columns } = search;
  const edit = yield* writeRows(draft, ids, columns.length, writesIn, { label: 'replace' });
  return { ...edit, count };
}
