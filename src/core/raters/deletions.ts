// What one side of a merge has deleted since the file's ancestor.
import { isSameText, type Incoming } from '#core/commands/incoming';
import { cellOf, type Case, type CaseId, type Column, type ColumnId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';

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
export function deletionsSince(
  base: Draft,
  draft: Draft,
  file: Incoming,
  matches: ReadonlyMap<Column, Column>,
): Deletions {
  const differs = (testCase: Case, column: ColumnId, inBase: ColumnId): boolean => {
    const earlier = base.case(testCase.id);
    return !!earlier && !isSameText(cellOf(testCase, column), cellOf(earlier, inBase));
  };
  const known = [...matches].filter(([, { id }]) => base.column(id));
  const gone = known.filter(([, { id }]) => !draft.column(id));
  const cases = file.cases.filter(({ id }) => base.case(id) && !draft.case(id));
  const inFile = new Set(file.cases.map(({ id }) => id));
  const lacking = draft
    .casesWith(base.caseIds.filter((id) => !inFile.has(id)))
    .filter((mine) => !base.columns.some(({ id }) => draft.column(id) && differs(mine, id, id)));
  return {
    mine: { cases, columns: gone.map(([theirs]) => theirs) },
    contested: {
      cases: cases.filter((each) => known.some(([theirs, { id }]) => differs(each, theirs.id, id))),
      columns: gone.flatMap(([theirs, { id }]) =>
        file.cases.some((each) => differs(each, theirs.id, id)) ? theirs : [],
      ),
    },
    lacking: lacking.map(({ id }) => id),
  };
}
