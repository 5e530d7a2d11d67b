import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Change } from './change';
import { History } from './history';
import { Replica, type JournalEntry } from './replica';
import { listOf, seeded, startingDraft, step, take } from './testing/random-commands';

function replay(journal: JournalEntry[]) {
  const draft = startingDraft();
  for (const { change } of journal) draft.apply(change.assignments);
  return draft;
}

function openTab(journal: JournalEntry[]) {
  const replica = new Replica(startingDraft(), 0);
  const history = new History();
  const waiting: Change[] = [];
  const append = (change?: Change) => change && journal.push({ seq: journal.length + 1, change });
  return {
    replica,
    waiting,
    edit(each) {
      const change = take(replica.draft, history, each);
      if (!change) return;
      replica.sent(change);
      waiting.push(change);
    },
    write: () => append(waiting.shift()),
    // The write before this one failed, so a retry will repeat both.
    overtake: () => append(waiting[1]),
    read: () => replica.receive(journal.slice(replica.seen)),
    // Another tab has folded the entries that this one had yet to read.
    reload() {
      const isStored = (change) => !waiting.includes(change);
      replica.restart(replay(journal), journal.length, isStored);
    },
  };
}

test('tabs converge on the journal, whatever the order of edits, writes, retries and reads', () => {
  const event = fc.record({
    tab: fc.nat(2),
    action: fc.constantFrom(...'edit edit edit write write read overtake reload'.split(' ')),
    step,
  });
  const property = fc.property(listOf(event), (events) => {
    const journal: JournalEntry[] = [];
    const tabs = [0, 1, 2].map(() => openTab(journal));
    for (const { tab, action, step } of events) tabs[tab][action](step);
    for (const tab of tabs) while (tab.waiting.length > 0) tab.write();
    for (const tab of tabs) {
      tab.read();
      expect(tab.replica.draft.content).toStrictEqual(replay(journal).content);
    }
  });
  fc.assert(property, { ...seeded, numRuns: 500 });
}, 60_000);
