import { expect, test } from 'vitest';
import { addCases, deleteCases } from '#core/commands/cases';
import { writeCells } from '#core/commands/cells';
import { addColumns, renameColumn } from '#core/commands/columns';
import { resizeColumn } from '#core/commands/layout';
import { copyColumnToOutputs } from '#core/commands/outputs';
import { deleteColumn } from '#core/commands/testing/at-once';
import { assignCaseField } from '#core/model/change';
import { Draft } from '#core/model/draft';
import { atOnce } from '#core/model/lists/steps';
import { flakyIn } from './figures';
import { casesIn, takeSnapshot } from './snapshot';
import { diffSnapshot, restoreSnapshot } from './snapshot-diff';
import { latestVersion, newEval, revised, setupFor } from './versions';

function draftOf(count: number) {
  const columns = ['q', 'a'].map((name, index) => ({ id: name, order: `a${index}`, name }));
  const draft = new Draft({ settings: { name: '' }, columns, criteria: [], cases: [] });
  const cases = Array.from({ length: count }, (_, n) => ({
    id: `case${n}`,
    cells: { q: `ñ${n}`, a: 'x' },
  }));
  draft.apply(addCases(draft, cases).assignments);
  return draft;
}

test('outputs and layout are no part of a snapshot, and an insert changes one page', async () => {
  const draft = draftOf(3000);
  const { snapshot } = await takeSnapshot('d', draft);
  draft.apply(copyColumnToOutputs(draft, { kind: 'column', column: 'a' }).assignments);
  draft.apply(resizeColumn(draft, 'q', 99).assignments);
  expect((await takeSnapshot('d', draft)).snapshot.hash).toBe(snapshot.hash);

  draft.apply(addCases(draft, [{ id: 'new', cells: { q: 'y' } }], 0).assignments);
  const later = (await takeSnapshot('d', draft)).snapshot;
  expect(later.hash).not.toBe(snapshot.hash);
  expect(later.pages.length).toBeGreaterThan(5);
  expect(later.pages.filter((page) => !snapshot.pages.includes(page))).toHaveLength(1);
});

test('a snapshot has the hash that the first release gave it', async () => {
  const columns = [
    { id: 'b', order: 'a0', name: 'q' },
    { id: 'a', order: 'a1', name: 'r', json: true },
  ];
  const marks = { mustPass: true, holdout: true, edited: true, quoted: ['a'] };
  const cases = [
    {
      ...marks,
      id: 'x',
      order: 'a0',
      provenance: { source: 'typed' as const },
      cells: { b: 'ñ', a: '4' },
    },
    { id: 'y', order: 'a1', cells: {}, holdout: false },
  ];
  expect((await takeSnapshot('d', { columns, cases })).snapshot.hash).toBe(
    '8d266950d648fe76f3cfbc49700ea983f579e86412f3596a88883a289ef93967',
  );
});

test('restoring a snapshot gives a draft with the same snapshot', async () => {
  const draft = draftOf(5);
  const { snapshot, pages } = await takeSnapshot('d', draft);
  const pinned = { columns: snapshot.columns, cases: casesIn(pages) };
  draft.apply(deleteCases(draft, ['case1']).assignments);
  draft.apply(addCases(draft, [{ cells: { q: 'y' } }], 0).assignments);
  draft.apply(writeCells(draft, [{ id: 'case2', column: 'q', text: 'z' }]).assignments);
  draft.apply(deleteColumn(draft, draft.column('a')!).assignments);
  draft.apply(renameColumn(draft, draft.column('q')!, 'a').assignments);
  draft.apply(addColumns(draft, ['q']).assignments);
  draft.apply(assignCaseField(draft.case('case3')!, 'quoted', ['q']));
  expect(diffSnapshot(pinned, draft)).toMatchObject({ added: 1, changed: 1, removed: 1 });

  draft.apply(atOnce(restoreSnapshot(draft, pinned)).assignments);
  expect((await takeSnapshot('d', draft)).snapshot.hash).toBe(snapshot.hash);
});

test('a version follows a renamed column, and the rename makes no new version', () => {
  const { columns } = draftOf(0);
  const prompt = { model: 'm', messages: [{ role: 'user' as const, content: '{{ q }}' }] };
  const config = { name: 'Same', type: 'equals' as const, expected: { column: 'a' } };
  const settings = { name: '', prompt };
  const theEval = newEval('d', 'E', {
    settings,
    columns,
    criteria: [{ id: 'c', order: 'a0', config }],
  });
  const swapped = columns.map((column) => ({ ...column, name: column.id === 'q' ? 'a' : 'q' }));
  const setup = setupFor(theEval, latestVersion(theEval), { settings, columns: swapped });
  expect(setup.settings.prompt!.messages[0]!.content).toBe('{{ a }}');
  expect(setup.criteria[0]!.config).toMatchObject({ expected: { column: 'q' } });
  expect(revised(theEval, setup, []).versions).toHaveLength(1);
});

test('only a case that both passed and failed has flipped', () => {
  expect(flakyIn([['ppf'], ['fef']], ['a', 'b', 'c'])).toEqual([new Set(['a'])]);
});
