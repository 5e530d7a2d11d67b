import { expect, test, vi } from 'vitest';
import { writeCells } from '#core/commands/cells';
import { markDue } from '#core/commands/marks';
import { startingDraft } from '#core/commands/testing/random-commands';
import { mostAtOnce } from '#core/model/change';
import { gather } from '#core/model/lists/steps';
import { jobStore } from '../session/jobs';
import { openSheet } from '../testing/memory-storage';
import { editInParts } from './edit-in-parts';
import { runAsStep } from './run-as-step';

const count = mostAtOnce + 1;
const ids = Array.from({ length: count }, (_, at) => `c${at}`);
const marking = {
  label: 'make outputs',
  count,
  marks: (draft) => gather(ids, (id) => markDue(draft, [id], 'outputDue', true).assignments),
};
const cases = ids.map((id, order) => ({ id, order, cells: { question: id } }));
const open = () => openSheet({ ...startingDraft().content, cases });
const marked = ({ draft }) => draft.cases.filter(({ outputDue }) => outputDue).length;

test('a large run’s marks and results are one undo step, which stops it', async () => {
  const { sheet } = await open();
  const seen = [];
  const isFinished = await runAsStep(sheet, 'Making outputs', marking, async (job, extend) => {
    extend((draft) => writeCells(draft, [{ id: 'c7', column: 'question', text: 'nuevo' }]));
    seen.push(marked(sheet), sheet.draft.case('c7').cells.question, sheet.undoDepth);
    sheet.undo();
    seen.push(marked(sheet), sheet.draft.case('c7').cells.question, job.signal.aborted);
  });
  expect([isFinished, ...seen]).toEqual([false, count, 'nuevo', 1, 0, 'c7', true]);
});

test('a large run that is cancelled as it starts marks nothing and does nothing', async () => {
  const { sheet } = await open();
  const work = vi.fn();
  const running = runAsStep(sheet, 'Making outputs', marking, work);
  jobStore.getState().jobs[0].cancel();
  expect([await running, marked(sheet), sheet.undoDepth]).toEqual([false, 0, 0]);
  expect(work).not.toHaveBeenCalled();
});

test('an edit in parts reaches every item once', async () => {
  const parts = [];
  await editInParts(ids, (part) => parts.push(part));
  expect([parts.length, parts.flat()]).toEqual([3, ids]);
});
