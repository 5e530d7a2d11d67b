import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { addCases, deleteCases } from '#core/commands/cases';
import { writeCells } from '#core/commands/cells';
import { copyColumnToOutputs } from '#core/commands/outputs';
import { changeSetting } from '#core/commands/settings';
import { deleteColumn } from '#core/commands/testing/at-once';
import { listOf, seeded, startingDraft, step, take } from '#core/commands/testing/random-commands';
import { draftOf } from '#core/coverage/testing/draft';
import { restoreSnapshot } from '#core/evals/snapshot-diff';
import { mergeFile } from '#core/raters/merge';
import { Draft } from '../draft';
import { followedColumn, followingAfter, followingOnOpening, isHeld } from './following';
import { atOnce } from '../lists/steps';
import { UndoHistory } from './undo';
import { firstVariant } from '../variants';

const source = { kind: 'column', column: 'answer' } as const;
const outputs = (draft) => draft.cases.map(({ output }) => output?.error ?? output?.text);
const write = (draft, id, text, column = 'answer') => writeCells(draft, [{ id, column, text }]);

function following(draft = startingDraft(), from: object = source) {
  draft.apply(copyColumnToOutputs(draft, from).assignments);
  return draft;
}

function expectFollowing(draft) {
  const column = followedColumn(draft)?.column;
  if (column) expect(outputs(draft)).toEqual(draft.cases.map(({ cells }) => cells[column]));
}

test('outputs equal their column after any edit, undo or redo', () => {
  const property = fc.property(listOf(step), (steps) => {
    const [draft, history] = [following(), new UndoHistory()];
    for (const each of steps) {
      take(draft, history, each);
      expectFollowing(draft);
    }
  });
  fc.assert(property, seeded);
}, 60_000);

test('an edit that crosses another tab’s change of column is followed', () => {
  const [mine, theirs] = [following(), following()];
  const changed = copyColumnToOutputs(mine, { kind: 'column', column: 'question' });
  new UndoHistory().perform(mine, changed);
  const history = new UndoHistory();
  for (const edit of [
    history.perform(theirs, write(theirs, 'c0', 'new', 'question')),
    history.perform(theirs, write(theirs, 'c1', 'new')),
    history.perform(theirs, addCases(theirs, [{ cells: { question: 'q', answer: 'a' } }])),
  ]) {
    mine.apply(atOnce(followingAfter(mine, mine.apply(edit.assignments))));
    expectFollowing(mine);
  }
  expect(outputs(mine)).toEqual(['new', 'qb', 'qñ', 'qa', 'q']);
});

test('a restored snapshot is followed, through a JSON path too', () => {
  const rows = [{ answer: '{"t":"一"}' }, { answer: '{"t":"二"}' }];
  const snapshot = draftOf(['answer'], rows);
  const draft = following(draftOf(['answer'], rows), { ...source, jsonPath: '$.t' });
  const history = new UndoHistory();
  history.perform(draft, write(draft, 'c0', '{}'));
  history.perform(draft, deleteCases(draft, ['c1']));
  expect(outputs(draft)).toEqual([expect.stringContaining('$.t')]);
  history.perform(draft, atOnce(restoreSnapshot(draft, snapshot.content)));
  expect(outputs(draft)).toEqual(['一', '二']);
});

test('an edit looks at no other case', () => {
  const draft = following();
  const lists = ['cases', 'caseIds'].map((name) => vi.spyOn(draft, name, 'get'));
  new UndoHistory().perform(draft, write(draft, 'c1', 'new'));
  expect(lists.map(({ mock }) => mock.calls.length)).toEqual([0, 0]);
  expect(draft.case('c1').output).toEqual({ text: 'new' });
});

test('an output that a run made is kept until its cell is edited', () => {
  const [draft, history] = [following(), new UndoHistory()];
  const after = { text: 'paid', origin: { source: 'prompt', setup: 1, inputs: 2 } };
  const assignments = [{ to: 'caseField', id: 'c0', field: 'output', after }];
  history.perform(draft, { label: '', assignments });
  history.perform(draft, write(draft, 'c0', 'other', 'question'));
  history.perform(draft, deleteColumn(draft, draft.column('answer')));
  history.undo(draft);
  expect(followingOnOpening(draft)).toEqual([]);
  expect(draft.case('c0').output).toEqual(after);

  for (const text of ['wrong', 'paid', '']) {
    history.perform(draft, write(draft, 'c0', text));
    expect(draft.case('c0').output).toEqual(text ? { text } : undefined);
    history.undo(draft);
    expect(draft.case('c0').output).toEqual(after);
  }
});

test('stored outputs that differ from their column are kept until their cell is edited', () => {
  const { content } = draftOf(
    ['question', 'answer'],
    [
      { answer: 'edited', output: 'rated' },
      { output: 'cleared since' },
      { answer: 'appended' },
      { answer: 'same', output: 'same' },
    ],
  );
  const cases = content.cases.with(3, { ...content.cases[3], outputOutdated: true });
  const draft = new Draft({ ...content, cases, settings: { name: '', outputSource: source } });
  draft.apply(followingOnOpening(draft));
  const opened = draft.content;
  expect(outputs(draft)).toEqual(['rated', 'cleared since', 'appended', 'same']);
  expect(draft.cases.map(isHeld)).toEqual([true, true, false, false]);
  expect(followingOnOpening(draft)).toEqual([]);

  const history = new UndoHistory();
  history.perform(draft, write(draft, 'c1', 'other', 'question'));
  history.perform(draft, write(draft, 'c0', 'again'));
  expect(outputs(draft).slice(0, 2)).toEqual(['again', 'cleared since']);
  history.perform(draft, deleteCases(draft, ['c1']));
  history.perform(draft, changeSetting(draft, 'outputSource', undefined));
  while (history.undo(draft));
  expect(draft.content).toStrictEqual(opened);
});

test('merged cells are followed, and a merged output that is in no cell is kept', () => {
  const draft = following();
  const taking = (id, assignment, variant) => ({
    mine: draft.case(id),
    theirs: draft.case(id),
    differences: [{ isConflict: true, variant, assignments: [{ id, ...assignment }] }],
  });
  const conflicting = [
    taking('c0', { to: 'cell', column: 'answer', after: 'their cell' }),
    taking(
      'c1',
      { to: 'caseField', field: 'output', after: { text: 'their output' } },
      firstVariant,
    ),
  ];
  const added = [
    { id: 'n1', cells: { answer: 'x' } },
    { id: 'n2', cells: { answer: 'y' }, output: { text: 'y' } },
    { id: 'n3', cells: {}, output: { text: 'z' } },
  ];
  const alignment = { after: draft, assignments: [] };
  const plan = { alignment, newColumns: [], changed: [], conflicting, added, deleted: [] };
  new UndoHistory().perform(draft, atOnce(mergeFile(draft, plan, { all: 'theirs' })));
  expect(outputs(draft)).toEqual(['their cell', 'their output', 'ñ', 'a', 'x', 'y', 'z']);
  expect(draft.cases.filter(isHeld).map(({ id }) => id)).toEqual(['c1', 'n3']);
});
