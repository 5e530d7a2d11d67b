import { expect, test } from 'vitest';
import { duplicateCases } from '#core/commands/testing/at-once';
import { Draft } from '#core/model/draft';
import { batchesIn } from './batches';
import { repeatedIdFinder } from './request';

const draftOf = (cases) =>
  new Draft({
    settings: { name: '' },
    columns: ['id', 'order_id', 'shop_id', 'q'].map((name, n) => ({
      id: name,
      name,
      order: `a${n}`,
    })),
    criteria: [],
    cases: cases.map((each, n) => ({ id: `c${n}`, order: `a${n}`, cells: {}, ...each })),
  });

test('a copy of a generated case keeps its stamp, and is no part of the batch', () => {
  const provenance = { source: 'generated', batch: 'b', date: '2025-01-01', model: 'm' };
  const draft = draftOf([{ provenance }, { provenance, edited: true }]);
  draft.apply(duplicateCases(draft, ['c0', 'c1']).assignments);
  expect(batchesIn(draft.cases)).toEqual([
    { stamp: provenance, ids: ['c0', 'c1'], unedited: ['c0'] },
  ]);
  expect(draft.cases[2]!.provenance).toMatchObject(provenance);
});

test('an id is repeated if any case or an earlier new one has it, unless cases share such ids', () => {
  const find = repeatedIdFinder(
    draftOf([
      { cells: { id: '1', order_id: 'A', shop_id: 'S', q: 'x' } },
      { cells: { id: '2', order_id: 'B', shop_id: 'S' }, holdout: true },
    ]),
  );
  expect(
    find([
      { id: '2 ', order_id: 'C', shop_id: 'S', q: 'x' },
      { id: '3', order_id: 'A' },
      { id: '3' },
      {},
    ]),
  ).toEqual([{ id: '2' }, { order_id: 'A' }, { id: '3' }, {}]);
});
