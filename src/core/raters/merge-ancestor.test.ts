import fc from 'fast-check';
import { expect, test } from 'vitest';
import { deleteCases } from '#core/commands/cases';
import { writeCells } from '#core/commands/cells';
import { renameColumn } from '#core/commands/columns';
import { deleteColumn } from '#core/commands/testing/at-once';
import { write } from '#core/formats/testing/files';
import { Draft } from '#core/model/draft';
import { fingerprint } from '#core/model/fingerprint';
import { atOnce } from '#core/model/lists/steps';
import { UndoHistory } from '#core/model/edits/undo';
import { fileAncestor } from './file-ancestor';
import { mergeFile } from './merge';
import { planMerge } from './merge-plan';
import { readIncoming } from './read-incoming';

const names = ['question', 'expected', 'answer'];
const perform = (draft, command) => new UndoHistory().perform(draft, command(draft));
const type = (draft, id, column, text) =>
  perform(draft, (it) => writeCells(it, [{ id, column, text }]));
const mark = (draft, id, field, after) => draft.apply([{ to: 'caseField', id, field, after }]);
const rows = (draft) =>
  draft.cases.map(({ cells }) => draft.columns.map(({ id }) => cells[id] ?? '').join());

function sent(draft, format = 'csv', content = {}) {
  const text = write(format, { ...draft.content, viewer: 'theirs', ...content });
  return readIncoming({ file: new File([text], 'theirs.txt'), name: '' });
}

/** Two copies of a sheet whose outputs follow `answer`, and the export that was handed over. */
async function handedOver(format = 'csv') {
  const mine = new Draft({
    settings: { name: 'Cases', outputSource: { kind: 'column', column: 'answer' } },
    columns: names.map((name, at) => ({ id: name, name, order: `a${at}` })),
    criteria: [],
    cases: [0, 1, 2].map((at) => ({
      id: `c${at}`,
      order: `a${at}`,
      cells: { question: `q${at}`, expected: `e${at}`, answer: `a${at}` },
      output: { text: `a${at}` },
      ...(at === 2 && { mustPass: true }),
    })),
  });
  const base = new Draft(fileAncestor(await sent(mine, format), mine.columns));
  function merge(file, { all = 'mine', ...options } = {}) {
    const plan = atOnce(planMerge(mine, file, { key: [], me: { id: 'me' }, base, ...options }));
    perform(mine, (it) => atOnce(mergeFile(it, plan, { all })));
    return plan;
  }
  return { mine, theirs: new Draft(mine.content), base, merge };
}

test('only a cell that both changed is a conflict, and every other edit survives', async () => {
  const edits = fc.array(
    fc.tuple(
      fc.constantFrom('c0', 'c1', 'c2'),
      fc.constantFrom(...names),
      fc.constantFrom('', 'sí', 'no'),
    ),
    { maxLength: 4 },
  );
  const [formats, sides] = [fc.constantFrom('csv', 'jsonl'), fc.constantFrom('mine', 'theirs')];
  await fc.assert(
    fc.asyncProperty(edits, edits, formats, sides, async (own, other, format, all) => {
      const { mine, theirs, base, merge } = await handedOver(format);
      for (const edit of own) type(mine, ...edit);
      for (const edit of other) type(theirs, ...edit);
      const contested = new Set();
      const expected = base.cases.map(({ id, cells }) =>
        names
          .map((name) => {
            const [a = '', b = ''] = [mine, theirs].map((it) => it.case(id).cells[name]);
            if (a === b || b === cells[name]) return a;
            if (a === cells[name]) return b;
            contested.add(id);
            return all === 'mine' ? a : b;
          })
          .join(),
      );
      const plan = merge(await sent(theirs, format), { all });
      expect(plan.conflicting.map((each) => each.mine.id)).toEqual([...contested]);
      expect(rows(mine)).toEqual(expected);
      for (const { output, cells } of mine.cases) expect(output?.text).toBe(cells.answer);
    }),
    { seed: 16, numRuns: 100 },
  );
});

test('a conflict has the base, and once the ancestor has moved it is not raised again', async () => {
  const { mine, theirs, base, merge } = await handedOver();
  type(mine, 'c0', 'expected', 'mine');
  type(theirs, 'c0', 'expected', 'theirs');
  const file = await sent(theirs);
  expect(merge(file).conflicting[0].differences).toMatchObject([
    { field: 'expected', base: 'e0', mine: 'mine', theirs: 'theirs' },
  ]);
  const moved = new Draft(fileAncestor(file, mine.columns, base));
  expect(merge(file, { base: moved }).conflicting).toEqual([]);
  expect(mine.case('c0').cells.expected).toBe('mine');
});

test('their rating of an output that I have edited since is kept with that output', async () => {
  const { mine, theirs, merge } = await handedOver();
  type(mine, 'c0', 'answer', 'better');
  const after = { value: 'bad', judged: fingerprint('a0'), time: 1, raterName: 'Rater 1' };
  theirs.apply([{ to: 'rating', id: 'c0', rater: 'theirs', after }]);
  expect(merge(await sent(theirs), { all: 'theirs' }).conflicting).toEqual([]);
  expect(mine.case('c0').output.text).toBe('better');
  expect(mine.case('c0').labelledOutputs).toMatchObject([{ output: { text: 'a0' } }]);
});

test('what I deleted stays deleted, unless I bring back what they edited of it', async () => {
  const { mine, theirs, merge } = await handedOver();
  perform(mine, (it) => deleteCases(it, ['c0', 'c1']));
  perform(mine, (it) => deleteColumn(it, it.column('expected')));
  perform(mine, (it) => renameColumn(it, it.column('question'), 'ticket'));
  type(theirs, 'c1', 'question', 'edited');
  type(theirs, 'c2', 'question', 'too');
  const file = await sent(theirs);
  merge(file);
  expect(rows(mine)).toEqual(['too,a2']);
  merge(file, { restoresContested: true });
  expect(rows(mine)).toEqual(['too,a2', 'edited,a1']);
});

test('a part deletes nothing unless asked to, and then no case that I have edited', async () => {
  const { mine, theirs, merge } = await handedOver();
  type(mine, 'c1', 'expected', 'mine');
  const { cases, columns } = theirs;
  const part = await sent(theirs, 'csv', { cases: [cases[2]], columns: [columns[0]] });
  merge(part);
  expect(rows(mine)).toEqual(['q0,e0,a0', 'q1,mine,a1', 'q2,e2,a2']);
  merge(part, { deletesLacking: true });
  expect(rows(mine)).toEqual(['q1,mine,a1', 'q2,e2,a2']);
});

test('marks follow the side that changed them, and two new holdouts are a choice', async () => {
  const { mine, theirs, merge } = await handedOver();
  mark(theirs, 'c2', 'mustPass', undefined);
  mark(theirs, 'c0', 'holdout', true);
  mark(mine, 'c1', 'mustPass', true);
  const marks = () =>
    mine.cases.map((each) => [!!each.holdout, !!each.mustPass].map(Number).join(''));
  const file = await sent(theirs);
  expect(merge(file).holdouts).toBeUndefined();
  expect(marks()).toEqual(['10', '01', '00']);
  mark(mine, 'c0', 'holdout', undefined);
  mark(mine, 'c1', 'holdout', true);
  expect(merge(file).holdouts).toMatchObject({ chosen: 'changes', sizes: { changes: 2, mine: 1 } });
  expect(marks()).toEqual(['10', '11', '00']);
});

test('a file without our system columns clears no mark', async () => {
  const { mine, merge } = await handedOver();
  const file = new File(['case_id,expected\nc2,new'], 'theirs.csv');
  merge(await readIncoming({ file, name: '' }));
  expect(mine.case('c2')).toMatchObject({
    mustPass: true,
    cells: { expected: 'new', question: 'q2' },
  });
});
