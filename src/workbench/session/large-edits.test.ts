import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { deleteCases } from '#core/commands/cases';
import { writeCells } from '#core/commands/cells';
import { listOf, seeded, startingDraft, step, take } from '#core/commands/testing/random-commands';
import { adopt } from '#core/model/edits/adopt';
import { mostAtOnce } from '#core/model/change';
import { Draft } from '#core/model/draft';
import { atOnce } from '#core/model/lists/steps';
import { UndoHistory } from '#core/model/edits/undo';
import { openSheet, settle } from '../testing/memory-storage';
import { jobStore } from './jobs';
import { perform, reverse, type Performing } from './large-edits';
import { noticeStore } from './notices';
import type { Sheet } from './sheet';

const count = mostAtOnce + 1;

function open() {
  const { content } = startingDraft();
  const cases = Array.from({ length: count }, (_, at) => ({
    id: `c${at}`,
    order: at,
    cells: { question: `q${at}` },
  }));
  return openSheet({ ...content, cases });
}

const type = (sheet: Sheet, id: string, text: string) =>
  sheet.dispatch((draft) => writeCells(draft, [{ id, column: 'question', text }]));
const fill = (sheet: Sheet, text: string, options?: Performing) =>
  perform(
    sheet,
    'Filling',
    function* (draft) {
      yield;
      const writes = draft.caseIds.map((id) => ({ id, column: 'question', text }));
      return writeCells(draft, writes, { label: 'fill' });
    },
    undefined,
    options,
  );
const having = ({ draft }: Sheet, text: string) =>
  draft.cases.filter(({ cells }) => cells.question === text).length;
const reversed = (sheet: Sheet, direction: 'undo' | 'redo') =>
  new Promise((resolve) => reverse(sheet, direction, resolve));
const saved = (sheet: Sheet) => sheet.whenSaved(new AbortController().signal);

test('a large edit shows nothing until it is whole, and is one step to undo and redo', async () => {
  const { storage, sheet } = await open();
  const filling = fill(sheet, 'x');
  expect([having(sheet, 'x'), sheet.saving]).toEqual([0, 'saving']);
  expect((await filling)?.label).toBe('fill');
  expect([having(sheet, 'x'), sheet.undoDepth]).toEqual([count, 1]);
  await reversed(sheet, 'undo');
  expect(having(sheet, 'x')).toBe(0);
  await reversed(sheet, 'redo');
  await saved(sheet);
  expect(having(await storage.open(sheet.id), 'x')).toBe(count);
});

test('what is typed meanwhile stays, is not deleted with its case, and is told', async () => {
  const { storage, sheet } = await open();
  const filling = fill(sheet, 'x');
  type(sheet, 'c7', 'mío');
  await filling;
  expect([having(sheet, 'x'), having(sheet, 'mío')]).toEqual([count - 1, 1]);
  expect(noticeStore.getState().notice?.text).toContain('left out what was changed');

  const deleting = perform(sheet, 'Deleting', function* (draft) {
    yield;
    return deleteCases(draft, draft.caseIds);
  });
  type(sheet, 'c9', '私の');
  await deleting;
  await saved(sheet);
  expect(sheet.draft.caseIds).toEqual(['c9']);
  expect((await storage.open(sheet.id)).draft.content).toEqual(sheet.draft.content);
});

test('a large edit gives way to another that was made while it ran', async () => {
  const { storage, sheet } = await open();
  const filling = fill(sheet, 'x');
  sheet.dispatch((draft) =>
    writeCells(
      draft,
      draft.caseIds.slice(1).map((id) => ({ id, column: 'question', text: 'y' })),
    ),
  );
  type(sheet, 'c1', 'y, too');
  await filling;
  await saved(sheet);
  expect([having(sheet, 'x'), having(sheet, 'y')]).toEqual([1, count - 2]);
  expect((await storage.open(sheet.id)).draft.content).toEqual(sheet.draft.content);
});

test('an undo waits for the large edit before it, and goes with it when that is cancelled', async () => {
  const { sheet } = await open();
  type(sheet, 'c0', 'first');
  void fill(sheet, 'x');
  await reversed(sheet, 'undo');
  expect([having(sheet, 'x'), having(sheet, 'first')]).toEqual([0, 1]);

  await saved(sheet);
  void fill(sheet, 'y');
  reverse(sheet, 'undo', () => undefined);
  jobStore.getState().jobs[0]!.cancel();
  await saved(sheet);
  expect([having(sheet, 'y'), having(sheet, 'first'), sheet.undoDepth]).toEqual([0, 1, 1]);
  expect(noticeStore.getState().notice?.text).toContain('“Undoing” was not done');
});

test('undoing a large run leaves none of the results that come in as the undo starts', async () => {
  const { sheet } = await open();
  const write = (ids: readonly string[]) => (draft: Draft) =>
    writeCells(
      draft,
      ids.map((id) => ({ id, column: 'question', text: 'x' })),
    );
  const extend = sheet.beginStep(write(sheet.draft.caseIds), () => undefined);
  const undoing = reversed(sheet, 'undo');
  extend((draft) => writeCells(draft, [{ id: 'c7', column: 'answer', text: 'late' }]));
  await undoing;
  expect([having(sheet, 'x'), sheet.draft.case('c7')?.cells]).toEqual([0, { question: 'q7' }]);
});

test('another tab takes a large edit in slices, and keeps what it typed meanwhile', async () => {
  const { storage, sheet } = await open();
  const other = await storage.open(sheet.id);
  const { replica } = other.persistence;
  const receiving = replica.receiving.bind(replica);
  replica.receiving = function* (entries) {
    const finish = yield* receiving(entries);
    type(other, 'c3', 'theirs');
    return finish;
  };
  await fill(sheet, 'x');
  await expect.poll(() => having(sheet, 'theirs'), { timeout: 20_000 }).toBe(1);
  await settle();
  expect(having(other, 'x')).toBe(count - 1);
  expect(other.draft.content).toEqual(sheet.draft.content);
});

test('adopting a fork gives what the journal will, whatever was done meanwhile', () => {
  fc.assert(
    fc.property(listOf(step), listOf(step), listOf(step), (before, forked, beside) => {
      const draft = startingDraft();
      const stepsOn = (on: Draft, steps: typeof before) => {
        const history = new UndoHistory();
        return steps.flatMap((each) => take(on, history, each)?.assignments ?? []);
      };
      stepsOn(draft, before);
      const fork = draft.fork();
      const assignments = stepsOn(fork, forked);
      const meanwhile = stepsOn(draft, beside);
      const replayed = new Draft(draft.content);
      const left = atOnce(adopt(draft, { fork, assignments, meanwhile }));
      replayed.apply(assignments.filter((each) => !left.has(each)));
      expect(draft.content).toEqual(replayed.content);
    }),
    { ...seeded, numRuns: 100 },
  );
});

test('a large edit is "Saved" only once the next opening has nothing to replay', async () => {
  const { storage, sheet } = await open();
  await fill(sheet, 'x');
  await saved(sheet);
  expect([storage.journal.length, having(await storage.open(sheet.id), 'x')]).toEqual([0, count]);
});

test('a link that holds the fold back does not hold back "Saved", and the fold follows', async () => {
  const { storage, sheet } = await open();
  storage.isFoldHeld = true;
  const filling = fill(sheet, 'x');
  type(sheet, 'c7', 'mío');
  await filling;
  await saved(sheet);
  const replayed = await storage.open(sheet.id);
  expect([storage.journal.length, having(replayed, 'x'), having(replayed, 'mío')]).toEqual([
    2,
    count - 1,
    1,
  ]);
  storage.isFoldHeld = false;
  await expect.poll(() => storage.journal.length, { timeout: 20_000 }).toBe(0);
});

test('a fold that is held back is tried again once a second, however many edits follow', async () => {
  const { storage, sheet } = await open();
  storage.isFoldHeld = true;
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  await fill(sheet, 'x');
  await saved(sheet);
  for (const text of ['a', 'b', 'c']) {
    type(sheet, 'c7', text);
    await settle();
    sheet.persistence.foldIfLong();
    await settle();
  }
  expect(vi.getTimerCount()).toBe(1);
  sheet.close();
  expect(vi.getTimerCount()).toBe(0);
});

test('a large edit that cannot be staged changes nothing', async () => {
  const { storage, sheet } = await open();
  storage.failure = new Error('full');
  expect(await fill(sheet, 'x')).toBeUndefined();
  expect([having(sheet, 'x'), sheet.undoDepth, sheet.saving]).toEqual([0, 0, 'saved']);
  expect(noticeStore.getState().notice).toMatchObject({ text: 'full', isError: true });
});

test('the edits behind one that fails are named, and so is the failure', async () => {
  const { sheet } = await open();
  void fill(sheet, 'x', { prepare: () => Promise.reject(new Error('Unreadable.')) });
  void fill(sheet, 'y');
  reverse(sheet, 'undo', () => undefined);
  await saved(sheet);
  expect(noticeStore.getState().notice?.text).toMatch(/^Unreadable\. “Filling” .* “Undoing” /);
});

test('an edit that takes the place of a withdrawn one is made', async () => {
  const { sheet } = await open();
  const first = new AbortController();
  void fill(sheet, 'x', { signal: first.signal });
  first.abort();
  await fill(sheet, 'y');
  expect(having(sheet, 'y')).toBe(count);
});

test('an undo behind a withdrawn edit is dropped with the edit that it was meant for', async () => {
  const { sheet } = await open();
  type(sheet, 'c1', 'mío');
  const [first, second] = [new AbortController(), new AbortController()];
  void fill(sheet, 'x', { signal: first.signal });
  void fill(sheet, 'y', { signal: second.signal });
  second.abort();
  reverse(sheet, 'undo', () => undefined);
  first.abort();
  await vi.waitFor(() => expect(sheet.hasLargeEdit).toBe(false), 30_000);
  expect(having(sheet, 'mío')).toBe(1);
});

test('an edit is ignored while another with its key waits', async () => {
  const { sheet } = await open();
  await Promise.all([fill(sheet, 'x'), ...['y', 'z'].map((it) => fill(sheet, it, { key: 'k' }))]);
  expect(having(sheet, 'y')).toBe(count);
  await fill(sheet, 'z', { key: 'k' });
  expect(having(sheet, 'z')).toBe(count);
});

test('a large edit outlasts another tab’s fold, and what either tab typed stays', async () => {
  const { storage, sheet } = await open();
  const { draft } = sheet;
  async function foldElsewhere() {
    type(sheet, 'c7', 'mío');
    await settle();
    const other = await storage.open(sheet.id);
    // It reads nothing meanwhile, and so is behind the fold.
    const catchUp = vi.spyOn(sheet.persistence, 'catchUp').mockReturnValue();
    type(other, 'c3', 'theirs');
    await settle();
    await other.persistence.folding.fold();
    catchUp.mockRestore();
    sheet.persistence.catchUp();
    await sheet.persistence.whenRead();
  }
  await fill(sheet, 'x', { prepare: foldElsewhere });
  await saved(sheet);
  expect(sheet.draft === draft).toBe(false);
  expect(['x', 'mío', 'theirs'].map((text) => having(sheet, text))).toEqual([count - 2, 1, 1]);
  expect(noticeStore.getState().notice?.text).toContain('left out what was changed');
  expect((await storage.open(sheet.id)).draft.content).toEqual(sheet.draft.content);
});
