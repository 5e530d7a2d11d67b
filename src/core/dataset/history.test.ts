import fc from 'fast-check';
import { expect, test } from 'vitest';
import { History } from './history';
import { listOf, seeded, startingDraft, step, take } from './testing/random-commands';

test('undoing everything restores the start, and redoing it the end', () => {
  const property = fc.property(listOf(step), (steps) => {
    const [draft, history] = [startingDraft(), new History()];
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
    const [draft, history, replayed] = [startingDraft(), new History(), startingDraft()];
    for (const each of steps) replayed.apply(take(draft, history, each)?.assignments ?? []);
    expect(replayed.content).toStrictEqual(draft.content);
  });
  fc.assert(property, seeded);
}, 60_000);
