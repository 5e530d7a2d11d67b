import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeCells } from '#core/commands/cells';
import {
  listOf,
  seeded,
  startingDraft,
  step,
  take,
  variantStep,
} from '#core/commands/testing/random-commands';
import type { Change } from '../change';
import type { Draft } from '../draft';
import { UndoHistory } from './undo';
import { newId } from '../ids';
import { renameNamesakes } from './namesakes';
import { Replica, type JournalEntry } from './replica';
import { atOnce } from '../lists/steps';

function replay(journal: JournalEntry[]) {
  const draft = startingDraft();
  for (const { change } of journal) draft.apply(change.assignments);
  return draft;
}

function openTab(journal: JournalEntry[]) {
  const replica = new Replica(startingDraft(), 0);
  const history = new UndoHistory();
  const waiting: Change[] = [];
  const append = (change?: Change) => change && journal.push({ seq: journal.length + 1, change });
  const send = (change: Change) => {
    replica.sent(change);
    waiting.push(change);
  };
  const keepNamesApart = () => {
    const { label, assignments } = renameNamesakes(replica.draft);
    if (replica.draft.apply(assignments).length > 0)
      send({ label, assignments, id: newId(), author: 'rater0', time: 0 });
  };
  return {
    replica,
    waiting,
    send,
    edit(each) {
      const change = take(replica.draft, history, each);
      if (change) send(change);
    },
    write: () => append(waiting.shift()),
    // The write before this one failed, so a retry will repeat both.
    overtake: () => append(waiting[1]),
    read() {
      replica.receive(journal.slice(replica.seen));
      keepNamesApart();
    },
    // A long read is made on a fork, while the tab goes on editing.
    readSlowly(each) {
      const finish = atOnce(replica.receiving(journal.slice(replica.seen)));
      this.edit(each);
      finish();
      keepNamesApart();
    },
    // Another tab has folded the entries that this one had yet to read.
    reload() {
      const isStored = (change) => !waiting.includes(change);
      replica.restart(replay(journal), journal.length, isStored);
      keepNamesApart();
    },
  };
}

function settle(tabs: ReturnType<typeof openTab>[]) {
  do {
    for (const tab of tabs) while (tab.waiting.length > 0) tab.write();
    for (const tab of tabs) tab.read();
  } while (tabs.some((tab) => tab.waiting.length > 0));
}

function expectNamesApart({ columns, criteria }: Draft) {
  expect(new Set(columns.map(({ name }) => name)).size).toBe(columns.length);
  expect(new Set(criteria.map(({ config }) => config.name)).size).toBe(criteria.length);
}

test('tabs converge on the journal, whatever the order of edits, writes, retries and reads', () => {
  const event = fc.record({
    tab: fc.nat(2),
    action: fc.constantFrom(
      ...'edit edit edit write write read readSlowly overtake reload'.split(' '),
    ),
    step: variantStep,
  });
  const property = fc.property(listOf(event), (events) => {
    const journal: JournalEntry[] = [];
    const tabs = [0, 1, 2].map(() => openTab(journal));
    for (const { tab, action, step } of events) {
      tabs[tab][action](step);
      expectNamesApart(tabs[tab].replica.draft);
    }
    settle(tabs);
    for (const tab of tabs)
      expect(tab.replica.draft.content).toStrictEqual(replay(journal).content);
    expectNamesApart(replay(journal));
  });
  fc.assert(property, { ...seeded, numRuns: 500 });
}, 60_000);

test('a rating that crosses its variant’s deletion is in every tab once the variant is back', () => {
  const journal: JournalEntry[] = [];
  const [mine, other] = [openTab(journal), openTab(journal)];
  const inSecond = { row: 0, place: 0, text: 'a', variant: 1 };
  mine.edit({ ...inSecond, name: 'keepOutputs' });
  settle([mine, other]);
  other.edit({ ...inSecond, name: 'toggleRating' });
  other.write();
  mine.edit({ ...inSecond, name: 'deleteVariant' });
  settle([mine, other]);
  mine.edit({ name: 'undo' });
  settle([mine, other]);
  for (const { replica } of [mine, other])
    expect(replica.draft.variants[1]!.cases[0]!.ratings?.rater0?.value).toBe('good');
});

test('no run of undos and redos takes away a text that another tab has written since', () => {
  const places = fc.array(fc.tuple(fc.nat(11), fc.nat(11)), { minLength: 1, maxLength: 6 });
  const reversals = listOf(fc.constantFrom('undo', 'undo', 'undo', 'redo'));
  const property = fc.property(listOf(step), places, reversals, (steps, places, reversals) => {
    const journal: JournalEntry[] = [];
    const [mine, other] = [openTab(journal), openTab(journal)];
    for (const each of steps) mine.edit(each);
    settle([mine, other]);

    const { draft } = other.replica;
    fc.pre(draft.caseCount > 0);
    const writes = places.map(([row, place]) => ({
      id: draft.caseIds[row % draft.caseCount]!,
      column: draft.columns[place % draft.columns.length]!.id,
      text: 'theirs',
    }));
    const assignments = draft.apply(writeCells(draft, writes).assignments);
    other.send({ label: 'type', assignments, id: newId(), author: 'rater1', time: 0 });
    settle([mine, other]);

    for (const name of reversals) {
      mine.edit({ name });
      for (const { id, column } of writes) {
        expect(mine.replica.draft.column(column)).toBeDefined();
        expect(mine.replica.draft.case(id)?.cells[column]).toBe('theirs');
      }
    }
  });
  fc.assert(property, seeded);
}, 60_000);

test('the work of a read includes the tab’s own changes that must go back on top', () => {
  const journal: JournalEntry[] = [];
  const [one, other] = [openTab(journal), openTab(journal)];
  const write = (tab: typeof one, text: string, count: number) => {
    const { draft } = tab.replica;
    const writes = draft.caseIds
      .slice(0, count)
      .map((id) => ({ id, column: draft.columns[0]!.id, text }));
    const assignments = draft.apply(writeCells(draft, writes).assignments);
    tab.send({ label: text, assignments, id: newId(), author: 'rater0', time: 0 });
    return assignments.length;
  };
  const own = write(one, 'mine', 3);
  expect(one.replica.workFor(journal)).toBe(0);
  const theirs = write(other, 'theirs', 1);
  other.write();
  expect(one.replica.workFor(journal)).toBe(own + theirs);
});
