// The ancestor of a colleague's file. It holds what is merged three ways, cells and marks, with the
// sheet's ids for its columns and the file's names for them.
import type { Incoming } from '#core/commands/incoming/incoming';
import { matchColumns } from '#core/commands/incoming/match-columns';
import { pickFields } from '#core/model/case-fields';
import type { Case, CaseTable, Column, DatasetContent } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';

/**
 * The sheet's column for each of the file's: the one that the ancestor has under that name, however
 * it was renamed since, or else its namesake. One that the sheet has deleted is the ancestor's own.
 */
export function columnsThrough(
  base: readonly Column[],
  sheet: readonly Column[],
  file: readonly Column[],
): Map<Column, Column> {
  const earlier = matchColumns(base, file);
  const matches = new Map<Column, Column>();
  for (const [theirs, { id }] of earlier) {
    const mine = sheet.find((each) => each.id === id);
    if (mine) matches.set(theirs, mine);
  }
  const taken = new Set(matches.values());
  const namesakes = matchColumns(
    sheet.filter((each) => !taken.has(each)),
    file.filter((each) => !matches.has(each)),
  );
  return new Map([...earlier, ...namesakes, ...matches]);
}

/** A file may be a part, so what it lacks stays as the ancestor that it was merged against has it. */
export function fileAncestor(
  file: CaseTable & Partial<Pick<Incoming, 'madeUpIds'>>,
  sheet: readonly Column[],
  base?: Draft,
): DatasetContent {
  const matches = columnsThrough(base?.columns ?? [], sheet, file.columns);
  const columns = new Map(base?.columns.map((each) => [each.id, each]));
  for (const [{ name, header }, { id, order }] of matches)
    columns.set(id, { id, order, name, header });
  const replaced = new Set([...matches.values()].map(({ id }) => id));
  const cases = new Map(base?.cases.map((each) => [each.id, each]));
  for (const theirs of file.cases) {
    if (file.madeUpIds?.has(theirs.id)) continue;
    const { cells: earlier = {}, order = theirs.order } = cases.get(theirs.id) ?? {};
    const cells = Object.fromEntries(Object.entries(earlier).filter(([id]) => !replaced.has(id)));
    for (const [{ id }, mine] of matches) if (theirs.cells[id]) cells[mine.id] = theirs.cells[id];
    const marks = pickFields(theirs, ['holdout', 'mustPass', 'edited']);
    cases.set(theirs.id, { id: theirs.id, order, cells, ...marks } satisfies Case);
  }
  const byOrder = (a: Case | Column, b: Case | Column): number =>
    Number(a.order > b.order) - Number(a.order < b.order);
  return {
    settings: { name: '' },
    columns: [...columns.values()].sort(byOrder),
    criteria: [],
    cases: [...cases.values()].sort(byOrder),
  };
}
