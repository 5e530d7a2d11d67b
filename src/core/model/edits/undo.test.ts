import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeCells } from '#core/commands/cells';
import { addColumns, renameColumn } from '#core/commands/columns';
import { deleteColumn } from '#core/commands/testing/at-once';
import { listOf, seeded, startingDraft, step, take } from '#core/commands/testing/random-commands';
import { UndoHistory } from './undo';

test('undoing everything restores the start, and redoing it the end', () => {
  const property = fc.property(listOf(step), (steps) => {
    const [draft, history] = [startingDraft(), new UndoHistory()];
    for (const each of steps) take(draft, history, each);
    const end = draft.content;
    let undone = 0;
    while (history.undo(draft)) undone++;
    expect(draft.content).toStrictEqual(startingDraft().content);
    for (; undone > 0; undone--) history.redo(draft);
    expect(draft.content).toStrictEqual(end);
  });
  fc.assert(property, seeded);
}, 60_000);

test('replaying the journal equals memory', () => {
  const property = fc.property(listOf(step), (steps) => {
    const [draft, history, replayed] = [startingDraft(), new UndoHistory(), startingDraft()];
    for (const each of steps) replayed.apply(take(draft, history, each)?.assignments ?? []);
    expect(replayed.content).toStrictEqual(draft.content);
  });
  fc.assert(property, seeded);
}, 60_000);

function twoTabs() {
  const [draft, mine, other] = [startingDraft(), new UndoHistory(), new UndoHistory()];
  const write = (row: number, text: string) =>
    writeCells(draft, [{ id: draft.caseIds[row]!, column: draft.columns[0]!.id, text }]);
  const names = () => draft.columns.map(({ name }) => name);
  return { draft, mine, other, write, names };
}

test('Esc leaves a cell that another tab has set, and its output out of date', () => {
  const { draft, mine, other, write } = twoTabs();
  mine.perform(draft, write(0, 'mine'), 'typing');
  mine.perform(draft, write(1, 'mine'), 'typing');
  other.perform(draft, write(0, 'theirs'));
  expect(mine.retract(draft)!.isPartial).toBe(true);
  const shown = draft.cases.map((each) => [each.cells[draft.columns[0]!.id], each.outputOutdated]);
  expect(shown.slice(0, 2)).toEqual([
    ['theirs', true],
    ['qb', undefined],
  ]);
});

test('a result that arrives after its run was undone is dropped', () => {
  const { draft, mine, write } = twoTabs();
  const extend = mine.begin('run', () => undefined);
  extend(draft, write(0, 'in time'));
  mine.undo(draft);
  expect(extend(draft, write(1, 'late'))).toBeUndefined();
  expect(draft.content).toStrictEqual(startingDraft().content);
});

test('a column that comes back gives way to one that has taken its name', () => {
  const { draft, mine, other, names } = twoTabs();
  const answer = draft.columns[1]!;
  mine.perform(draft, deleteColumn(draft, answer));
  other.perform(draft, addColumns(draft, ['answer']));
  mine.undo(draft);
  expect(names().toSorted()).toEqual(['answer', 'answer_2', 'question']);
  expect(draft.column(answer.id)!.name).toBe('answer_2');
  expect(draft.cases[0]!.cells[answer.id]).toBe('a');
  mine.redo(draft);
  expect(names()).toEqual(['question', 'answer']);
});

test('a rename stays, with its criteria, when the old name has been taken', () => {
  const { draft, mine, other, names } = twoTabs();
  mine.perform(draft, renameColumn(draft, draft.columns[1]!, 'gold'));
  other.perform(draft, addColumns(draft, ['answer']));
  expect(mine.undo(draft)).toMatchObject({ assignments: [], isPartial: true });
  expect(names()).toEqual(['question', 'gold', 'answer']);
  expect(draft.criteria[0]!.config).toMatchObject({ expected: { column: 'gold' } });
});

test('taking a word back spares earlier work that finished in the middle of it', () => {
  const { draft, mine, write } = twoTabs();
  const texts = () => draft.cases.slice(0, 2).map(({ cells }) => cells[draft.columns[0]!.id]);
  const before = texts();
  const takeWordBack = mine.checkpoint();
  mine.perform(draft, write(1, 'by the first key'));
  mine.perform(draft, { ...write(0, 'accepted'), isWanted: () => true });
  mine.perform(draft, { ...write(1, 'by the second key'), isWanted: () => false });
  takeWordBack(draft);
  expect(texts()).toEqual(['accepted', before[1]]);
  mine.undo(draft);
  expect(texts()).toEqual(before);
});
