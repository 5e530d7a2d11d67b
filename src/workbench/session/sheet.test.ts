import fc from 'fast-check';
import { expect, test } from 'vitest';
import { deleteCases } from '#core/commands/cases';
import { writeCells } from '#core/commands/cells';
import { toggleRating } from '#core/commands/testing/at-once';
import { listOf, seeded, startingDraft, step, take } from '#core/commands/testing/random-commands';
import { prepareInputs } from '#core/grading/verdicts/verdict-keys';
import { assignCaseField } from '#core/model/change';
import { Draft } from '#core/model/draft';
import { UndoHistory } from '#core/model/edits/undo';
import { teamAuthor } from '#core/sharing/link/status';
import type { Preferences } from '#storage/preferences';
import { openSheet, settle } from '../testing/memory-storage';
import { FrozenEdit, type Sheet } from './sheet';

const open = () => openSheet(startingDraft().content);
const profile = { rater: { id: 'me' } } as Preferences;
const type = (sheet: Sheet, text: string, id = 'c0', column = 'question') =>
  sheet.dispatch((draft) => writeCells(draft, [{ id, column, text }]));
const questions = (sheet: Sheet) => sheet.draft.cases.map(({ cells }) => cells.question);
const statuses = (sheet: Sheet) =>
  sheet.draft.caseIds.map((id) => sheet.verdicts.get('k0', id)?.status);

function grade(sheet: Sheet, status: 'pass' | 'fail', caseIds = sheet.draft.caseIds) {
  const { key, fingerprintOf } = prepareInputs(sheet.draft.criteria[0]!, sheet.draft.columns);
  sheet.recordVerdicts({
    criterionKey: key,
    caseIds,
    fingerprints: caseIds.map((id) => fingerprintOf(sheet.draft.case(id)!)),
    verdicts: caseIds.map(() => ({ status, reason: '' })),
  });
}

function perform(sheet: Sheet, each) {
  if (each.name === 'undo' || each.name === 'redo') return void sheet[each.name]();
  const edit = take(new Draft(sheet.draft.content), new UndoHistory(), each);
  if (edit) sheet.dispatch(() => edit);
}

test('edits behind a failed write wait for it, and a retry stores them in order', async () => {
  const { storage, sheet } = await open();
  storage.failure = new DOMException('', 'QuotaExceededError');
  type(sheet, 'first');
  await settle();
  expect(sheet.saveFailure).toContain('no storage space left');
  storage.failure = undefined;
  type(sheet, 'second');
  await settle();
  expect([sheet.saving, storage.journal]).toEqual(['failed', []]);
  await sheet.persistence.retry();
  await settle();
  expect(sheet.saving).toBe('saved');
  expect(questions(await storage.open(sheet.id))[0]).toBe('second');
});

test('a reload at any point keeps all that was reported saved', async () => {
  const event = fc.oneof(step, fc.constantFrom('write', 'write', 'write', 'fail', 'retry', 'fold'));
  await fc.assert(
    fc.asyncProperty(listOf(event), async (events) => {
      const { storage, sheet } = await open();
      let acceptable = [sheet.draft.content];
      sheet.subscribe({
        onEdited: () => acceptable.push(sheet.draft.content),
        onSaving: () => {
          if (sheet.saving === 'saved') acceptable = [sheet.draft.content];
        },
      });
      storage.hang();
      for (const each of events) {
        if (each === 'write') storage.step();
        else if (each === 'fail') {
          // A full disk refuses every write that is in flight.
          storage.failure = new Error('full');
          storage.resume();
          storage.hang();
          storage.failure = undefined;
        } else if (each === 'retry') void sheet.persistence.retry();
        else if (each === 'fold') void sheet.persistence.folding.fold();
        else perform(sheet, each);
        await settle();
        expect(acceptable).toContainEqual(
          (await sheet.storage.loadDataset(sheet.id)).draft.content,
        );
      }
    }),
    { ...seeded, numRuns: 100 },
  );
});

test('two tabs end up with what is stored, through failures and folds', async () => {
  const event = fc.oneof(step, step, fc.constantFrom('write', 'write', 'fail', 'retry', 'fold'));
  await fc.assert(
    fc.asyncProperty(listOf(fc.tuple(fc.nat(1), event, fc.boolean())), async (events) => {
      const { storage, sheet } = await open();
      const tabs = [sheet, await storage.open(sheet.id, 'you')];
      storage.hang();
      for (const [at, each, waits] of events) {
        const tab = tabs[at]!;
        if (each === 'write' || each === 'fail') {
          storage.failure = each === 'fail' ? new Error('full') : undefined;
          storage.step();
          storage.failure = undefined;
        } else if (each === 'retry') void tab.persistence.retry();
        else if (each === 'fold') void tab.persistence.folding.fold();
        else perform(tab, each);
        if (waits) await settle();
      }
      storage.resume();
      await settle();
      for (const tab of tabs) await tab.persistence.retry();
      await settle();
      const { content } = (await sheet.storage.loadDataset(sheet.id)).draft;
      for (const tab of tabs) expect([tab.saving, tab.draft.content]).toEqual(['saved', content]);
    }),
    seeded,
  );
});

test('a tab that missed a fold reads the dataset again, and keeps its unsaved edit', async () => {
  const { storage, sheet } = await open();
  const other = await storage.open(sheet.id);
  storage.failure = new Error('full');
  type(other, 'mine', 'c1');
  await settle();
  storage.failure = undefined;
  // It hears nothing, as a tab that the browser has frozen.
  other.persistence.close();
  for (let count = 1; count <= 250; count++) type(sheet, `edit ${count}`);
  await settle();
  sheet.persistence.foldIfLong();
  await settle();
  expect(storage.journal).toEqual([]);
  storage.hang();
  await other.persistence.retry();
  expect(questions(other)).toEqual(['edit 250', 'mine', 'qñ', 'qa']);
  storage.resume();
  await settle();
  for (const tab of [sheet, other, await storage.open(sheet.id)])
    expect(questions(tab)).toEqual(['edit 250', 'mine', 'qñ', 'qa']);
});

test('the team’s edits are folded by a tab that makes none, but not twice in a row', async () => {
  const { storage, sheet } = await open();
  const link = await storage.open(sheet.id);
  link.author = teamAuthor;
  for (const left of [0, 250]) {
    for (let count = 1; count <= 250; count++) type(link, `edit ${count}`);
    await settle();
    sheet.persistence.foldIfLong();
    await settle();
    expect(storage.journal).toHaveLength(left);
    expect(questions(await storage.open(sheet.id))[0]).toBe('edit 250');
  }
});

test('an edit that is folded before its tab reads it back does not hide a later one', async () => {
  const { storage, sheet } = await open();
  const other = await storage.open(sheet.id);
  storage.hang();
  type(sheet, 'mine');
  const { foldJournal } = await other.storage.fold();
  const { generation } = other.persistence;
  void foldJournal(sheet.id, { content: sheet.draft.content, seen: 1, generation }, undefined);
  storage.resume();
  expect(storage.journal).toEqual([]);
  await settle();
  type(other, 'later');
  await settle();
  expect([questions(sheet)[0], questions(other)[0]]).toEqual(['later', 'later']);
});

test('text that is still being typed is stored before a command, so undo brings it back', async () => {
  const { sheet } = await open();
  const stop = sheet.subscribe({
    beforeEdit() {
      stop();
      type(sheet, 'a medias');
    },
  });
  sheet.dispatch((draft) => deleteCases(draft, ['c0']));
  stop();
  sheet.undo();
  expect(questions(sheet)[0]).toBe('a medias');
});

test('an erased dataset is stored anew, with its verdicts, only when the user asks', async () => {
  const { storage, sheet } = await open();
  const other = await storage.open(sheet.id);
  grade(sheet, 'pass');
  await settle();
  storage.erase(sheet.id);
  type(sheet, 'kept');
  await settle();
  await sheet.persistence.retry();
  await settle();
  expect(sheet.saveFailure).toContain('deleted for good');
  expect(storage.bases.size).toBe(0);

  await sheet.persistence.retry(profile);
  type(sheet, 'later', 'c1');
  await settle();
  const reloaded = await storage.open(sheet.id);
  expect([sheet.saving, questions(reloaded)]).toEqual(['saved', ['kept', 'later', 'qñ', 'qa']]);
  expect(statuses(reloaded)).toEqual(['pass', 'pass', 'pass', 'pass']);
  expect(other.saveFailure).toContain('was replaced');
});

test('the last verdicts win in every tab and after a reload, unless their case has changed', async () => {
  const { storage, sheet } = await open();
  const other = await storage.open(sheet.id);
  grade(sheet, 'pass');
  grade(other, 'fail', ['c0', 'c1']);
  type(sheet, 'changed', 'c3', 'answer');
  await settle();
  for (const tab of [sheet, other, await storage.open(sheet.id)])
    expect(statuses(tab)).toEqual(['fail', 'fail', 'pass', undefined]);
});

test('a deleted case’s verdict is kept for as long as some tab could undo that', async () => {
  const { storage, sheet } = await open();
  grade(sheet, 'fail', ['c0']);
  sheet.dispatch((draft) => deleteCases(draft, ['c0']));
  await settle();
  const other = await storage.open(sheet.id);
  sheet.undo();
  await settle();
  expect(statuses(other)[0]).toBe('fail');

  sheet.redo();
  await settle();
  for (const tab of [sheet, other]) storage.crash(tab);
  await storage.open(sheet.id);
  expect(storage.verdicts.size).toBe(0);
});

test('undo leaves an output that someone else has rated since', async () => {
  const { storage, sheet } = await open();
  const other = await storage.open(sheet.id);
  sheet.dispatch(({ cases }) => ({
    label: 'make outputs',
    assignments: cases.flatMap((each) => assignCaseField(each, 'output', { text: 'new' })),
  }));
  await settle();
  other.dispatch((draft) => toggleRating(draft, ['c1'], { id: 'other' }, 'good'));
  await settle();
  expect(sheet.undo()?.isPartial).toBe(true);
  expect(sheet.draft.cases.map(({ output }) => output?.text)).toEqual(['a', 'new', 'a', 'a']);
});

test('a run’s sheet refuses an edit', async () => {
  const frozen = { kind: 'run', datasetId: 'd', snapshot: 's' } as const;
  const { storage, sheet } = await openSheet(startingDraft().content, frozen);
  expect(() => type(sheet, 'x')).toThrow(FrozenEdit);
  expect([questions(sheet)[0], storage.journal]).toEqual(['qa', []]);
});
