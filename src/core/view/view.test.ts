import { expect, test } from 'vitest';
import { addCases, deleteCases } from '#core/commands/cases';
import { replaceInCells } from '#core/commands/replace';
import { columnRemoval } from '#core/commands/testing/at-once';
import { VerdictBook } from '#core/grading/verdicts/verdict-book';
import { inverseOf } from '#core/model/change';
import { Draft } from '#core/model/draft';
import { atOnce } from '#core/model/lists/steps';
import { View } from './view';

function sheetOf(texts: string[]) {
  const columns = [{ id: 'c', order: 'a0', name: 'c' }];
  const draft = new Draft({ settings: { name: '' }, columns, criteria: [], cases: [] });
  draft.apply(
    addCases(
      draft,
      texts.map((c) => ({ cells: c ? { c } : {} })),
    ).assignments,
  );
  const shown = (view: View) => view.ids.map((id) => draft.case(id)!.cells.c ?? '');
  const viewOf = (query) =>
    new View({ filters: [], ...query }, { draft, verdicts: new VerdictBook(draft), viewer: '' });
  return { draft, shown, viewOf };
}

const ascending = { sort: { column: 'c', isDescending: false } };

test.each([
  [['-3', '.5', '2', '$10', '1,200', '1e4', 'abc', '']],
  [['-0,5', '1,25', '3', '1.200,5']],
  [['ábaco', 'Azul', 'caso 2', 'caso 10', 'zorro']],
])('sorts into %j', (sorted) => {
  const { shown, viewOf } = sheetOf(sorted.toReversed());
  expect(shown(viewOf(ascending))).toEqual(sorted);
});

test('a plain letter finds accented ones however they are stored, and signs are text', () => {
  const { shown, viewOf } = sheetOf(['Año', 'An\u0303o', 'ano', 'a.o', 'ПРИВЕТ']);
  expect(shown(viewOf({ search: 'ano' }))).toHaveLength(3);
  expect(shown(viewOf({ search: 'año' }))).toEqual(['Año', 'An\u0303o']);
  expect(shown(viewOf({ search: 'a.o' }))).toEqual(['a.o']);
  expect(shown(viewOf({ search: 'привет' }))).toEqual(['ПРИВЕТ']);
});

test('in a sorted view, an inserted case stays beside its neighbour and an undone delete returns', () => {
  const { draft, shown, viewOf } = sheetOf(['b', 'c', 'a']);
  const view = viewOf(ascending);
  const [b] = draft.caseIds;
  view.follow(draft, draft.apply(addCases(draft, [{ cells: { c: 'z' } }], 0).assignments), b);
  const deleted = draft.apply(deleteCases(draft, [b!]).assignments);
  view.follow(draft, deleted);
  view.follow(draft, draft.apply(inverseOf(deleted)));
  expect(shown(view)).toEqual(['a', 'z', 'b', 'c']);
});

test('replace leaves an accented letter whole', () => {
  const { draft } = sheetOf(['man\u0303ana']);
  const finding = { text: 'n', matchCase: false, wholeCell: false };
  draft.apply(
    atOnce(replaceInCells(draft, { ...finding, ids: draft.caseIds, columns: ['c'] }, 'X'))
      .assignments,
  );
  expect(draft.cases[0]!.cells.c).toBe('man\u0303aXa');
});

test('a filter and a sort wait for their deleted column to come back', () => {
  const { draft, shown, viewOf } = sheetOf(['b', 'c', 'a']);
  const filters = [{ by: 'value', column: 'c', values: ['a', 'b'] }];
  const before = viewOf({ ...ascending, filters });
  const removal = draft.apply(columnRemoval(draft, draft.columns[0]!));
  expect(before.fits(draft)).toBe(false);
  const without = viewOf(before.asked);
  expect([without.ids.length, without.query.filters, without.fits(draft)]).toEqual([3, [], true]);
  draft.apply(inverseOf(removal));
  expect(without.fits(draft)).toBe(false);
  expect(shown(viewOf(without.asked))).toEqual(['a', 'b']);
});
