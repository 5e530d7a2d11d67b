import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { addCases } from '#core/commands/cases';
import { fillCells, writeCells } from '#core/commands/cells';
import { deleteColumn } from '#core/commands/columns';
import { nextCell } from '#core/commands/replace';
import { startingDraft } from '#core/commands/testing/random-commands';
import { addVariant } from '#core/commands/variants';
import { planAcceptance } from '#core/expected/acceptance';
import { mostAtOnce } from '#core/model/change';
import { orderingBetween, ordersBetween } from '#core/model/lists/order';
import { atOnce } from '#core/model/lists/steps';
import { jobStore } from '#workbench/session/jobs';
import { noticeStore, notify } from '#workbench/session/notices';
import { Workbench } from '#workbench/session/workbench';
import { openSheet, settle } from '../testing/memory-storage';
import { accept } from './acceptance';
import { deleteSelectedCases, duplicateSelectedCases } from './case-actions';
import { replaceAll } from './find-replace';
import { rate } from './rating';
import { spreadIntoColumns } from './sheet-actions';

vi.stubGlobal('localStorage', { getItem: () => null });
vi.mock('./comparison', () => ({ withComparisonWorker: (task) => task({ planAcceptance }) }));

const count = mostAtOnce + 1;

async function allSelected() {
  const cases = ordersBetween(undefined, undefined, count).map((order, at) => {
    return { id: `c${at}`, order, cells: { question: `q${at}` }, output: { text: 'sí' } };
  });
  const { sheet, storage } = await openSheet({ ...startingDraft().content, cases });
  const workbench = new Workbench(sheet, { rater: { id: 'me' } });
  workbench.set({ extent: { ...workbench.state.active, whole: 'sheet' } });
  notify(undefined);
  return { workbench, storage, ended: () => sheet.whenSaved(new AbortController().signal) };
}

test('a large edit offers Undo once it is made, and not if it is cancelled', async () => {
  const { workbench, ended } = await allSelected();
  deleteSelectedCases(workbench);
  jobStore.getState().jobs[0].cancel();
  await ended();
  expect([workbench.draft.caseCount, noticeStore.getState().notice]).toEqual([count, undefined]);
  deleteSelectedCases(workbench);
  await ended();
  expect(noticeStore.getState().notice.text).toBe('Deleted 5,001 cases.');
});

test('new cases do not take the cursor from a user who has moved it meanwhile', async () => {
  const { workbench, ended } = await allSelected();
  duplicateSelectedCases(workbench);
  workbench.showCase('c7');
  await ended();
  expect([workbench.draft.caseCount, workbench.state.active.row]).toEqual([2 * count, 'c7']);
});

test('a key that is taken back cancels its large edit', async () => {
  const { workbench, ended } = await allSelected();
  const key = new AbortController();
  rate(workbench, workbench.draft.caseIds, 'good', { takenBack: key.signal });
  key.abort();
  await ended();
  expect([workbench.sheet.undoDepth, noticeStore.getState().notice]).toEqual([0, undefined]);
});

test('accepting outputs writes nothing over a large edit that it has waited for', async () => {
  const { workbench, ended } = await allSelected();
  const { caseIds, columns } = workbench.draft;
  const { id } = columns[1];
  workbench.setSetting('expectedColumn', id);
  const paste = (draft) => fillCells(draft, caseIds, [id], () => 'no', 'paste');
  const planned = accept(workbench, caseIds);
  await workbench.perform('Pasting', paste, undefined, { prepare: () => planned });
  await ended();
  expect(workbench.draft.case('c0').cells[id]).toBe('no');
  expect(noticeStore.getState().notice.text).toContain('nothing was accepted');
});

test('the output that is accepted is that of the variant in focus', async () => {
  const { workbench } = await allSelected();
  const { id } = workbench.draft.columns[1];
  workbench.setSetting('expectedColumn', id);
  const other = workbench.of(workbench.dispatch((draft) => addVariant(draft, 'b')).variant.id);
  const output = { to: 'caseField', id: 'c0', field: 'output', after: { text: 'oui' } };
  other.dispatch(() => ({ label: '', assignments: [output] }));
  await accept(other, ['c0']);
  expect(workbench.draft.case('c0').cells[id]).toBe('oui');
});

test('the next cell is found past the cursor, and then from the top', async () => {
  const { draft } = (await allSelected()).workbench;
  const search = { text: 'q500', ids: draft.caseIds, columns: ['question'] };
  const next = (row, passed) => atOnce(nextCell(draft, search, row, passed)).id;
  expect([next('c500', []), next('c500', ['question']), next('c5000', ['question'])]).toEqual([
    'c500',
    'c5000',
    'c500',
  ]);
});

test('order keys made in steps ascend between their neighbours, tied ones too', () => {
  const neighbours = fc.constantFrom([], ['a1'], [undefined, 'a1'], ['a1', 'a2'], ['a1', 'a1']);
  fc.assert(
    fc.property(neighbours, fc.constantFrom(1, 256, 257, 600), ([low, high], length) => {
      const keys = atOnce(orderingBetween(low && { order: low }, high && { order: high }, length));
      const all = [low ?? '', ...keys, high && high !== low ? high : '~'];
      expect([keys.length, all]).toEqual([length, [...new Set(all)].sort()]);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('an earlier offer of Undo ends when a large edit starts, which it would undo instead', async () => {
  const { workbench, ended } = await allSelected();
  workbench.offerUndo('Pasted.');
  deleteSelectedCases(workbench);
  expect(noticeStore.getState().notice).toBeUndefined();
  jobStore.getState().jobs[0].cancel();
  await ended();
});

test('Replace all is not made twice by a second click while it runs', async () => {
  const { workbench } = await allSelected();
  const search = { text: 'q', ids: workbench.draft.caseIds, columns: ['question'] };
  const finder = { workbench, search, replacement: 'qq' };
  await Promise.all([replaceAll(finder), replaceAll(finder)]);
  expect(workbench.draft.case('c7').cells.question).toBe('qq7');
});

test('Replace all for another text waits for the one that runs', async () => {
  const { workbench } = await allSelected();
  const replace = (text: string, replacement: string) => {
    const search = { text, ids: workbench.draft.caseIds, columns: ['question'] };
    return replaceAll({ workbench, search, replacement });
  };
  await Promise.all([replace('q', 'ñ'), replace('7', '七')]);
  expect(workbench.draft.case('c7').cells.question).toBe('ñ七');
});

test('a sorted view keeps its order when its column comes back, or the sheet is read again', async () => {
  const { workbench, storage, ended } = await allSelected();
  const { sheet } = workbench;
  workbench.setQuery({ sort: { column: 'question', isDescending: true } });
  const { viewIds } = workbench.state;
  // Sorting again would move this case.
  workbench.dispatch((draft) => writeCells(draft, [{ id: 'c7', column: 'question', text: 'z' }]));
  await workbench.perform('Deleting', (draft) => deleteColumn(draft, draft.column('question')));
  expect(workbench.state.viewIds[0]).toBe('c0');
  workbench.undo();
  await ended();
  expect(workbench.state.viewIds.join() === viewIds.join()).toBe(true);

  const other = await storage.open(sheet.id);
  const catchUp = vi.spyOn(sheet.persistence, 'catchUp').mockReturnValue();
  other.dispatch((draft) => addCases(draft, [{ id: 'new', cells: { question: 'zz' } }]));
  await settle();
  await other.persistence.folding.fold();
  catchUp.mockRestore();
  sheet.persistence.catchUp();
  await sheet.persistence.whenRead();
  expect(workbench.state.viewIds.join() === [...viewIds, 'new'].join()).toBe(true);
});

test('a column is not spread twice by a second click while it is being spread', async () => {
  const { workbench } = await allSelected();
  workbench.dispatch((draft) =>
    writeCells(draft, [{ id: 'c0', column: 'question', text: '{"país":"Perú"}' }]),
  );
  const before = workbench.draft.columns.length;
  await Promise.all([1, 2].map(() => spreadIntoColumns(workbench, ['question'])));
  expect(workbench.draft.columns).toHaveLength(before + 1);
});
