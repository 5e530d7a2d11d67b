// What one side of a merge has deleted since the file's ancestor.
import { isSameText, type Incoming } from '#core/commands/incoming/incoming';
import { cellOf, type Case, type CaseId, type Column, type ColumnId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { filtered, stepThrough, type Steps } from '#core/model/lists/steps';

export interface Items {
  readonly cases: readonly Case[];
  readonly columns: readonly Column[];
}

export interface Deletions {
  /** The file's cases and columns that the sheet has deleted. */
  readonly mine: Items;
  /** Those of them that the file has edited. */
  readonly contested: Items;
  /** The sheet's cases that the file lacks, unless the sheet has edited them. */
  readonly lacking: readonly CaseId[];
}

/** `matches` gives the id that each of the file's columns has, or had, in the sheet. */
export function* deletionsSince(
  base: Draft,
  draft: Draft,
  file: Incoming,
  matches: ReadonlyMap<Column, Column>,
): Steps<Deletions> {
  const differs = (testCase: Case, column: ColumnId, inBase: ColumnId): boolean => {
    const earlier = base.case(testCase.id);
    return !!earlier && !isSameText(cellOf(testCase, column), cellOf(earlier, inBase));
  };
  const known = [...matches].filter(([, { id }]) => base.column(id));
  const gone = known.filter(([, { id }]) => !draft.column(id));
  const cases = yield* filtered(file.cases, ({ id }) => base.case(id) && !draft.case(id));
  const inFile = new Set<CaseId>();
  yield* stepThrough(file.cases, ({ id }) => inFile.add(id));
  const lacking = yield* filtered(base.caseIds, (caseId) => {
    const mine = !inFile.has(caseId) && draft.case(caseId);
    return mine && !base.columns.some(({ id }) => draft.column(id) && differs(mine, id, id));
  });
  const editedColumns = new Set<Column>();
  yield* stepThrough(gone.length > 0 ? file.cases : [], (each) => {
    for (const [theirs, { id }] of gone)
      if (differs(each, theirs.id, id)) editedColumns.add(theirs);
  });
  const columns = gone.map(([theirs]) => theirs);
  return {
    mine: { cases, columns },
    contested: {
      cases: yield* filtered(cases, (each) =>
        known.some(([theirs, { id }]) => differs(each, theirs.id, id)),
      ),
      columns: columns.filter((each) => editedColumns.has(each)),
    },
    lacking,
  };
}
