import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  listOf,
  seeded,
  startingDraft,
  take,
  variantStep,
} from '#core/commands/testing/random-commands';
import type { Assignment } from '#core/model/change';
import { UndoHistory } from '#core/model/edits/undo';
import { packAssignments, unpackAssignments } from './packed-assignments';

const stored = (assignments: readonly Assignment[]) =>
  [...packAssignments(assignments)].map(([part]) => unpackAssignments(structuredClone(part)));
const cell = (id: string, after: string): Assignment => ({ to: 'cell', id, column: 'a', after });

test('what any commands assign comes back from its parts', () => {
  const property = fc.property(listOf(variantStep), (steps) => {
    const [draft, history] = [startingDraft(), new UndoHistory()];
    const assignments = steps.flatMap((each) => take(draft, history, each)?.assignments ?? []);
    expect(stored(assignments).flat()).toEqual(assignments);
  });
  fc.assert(property, { ...seeded, numRuns: 25 });
});

test('text stays text, in any script and even if it is broken', () => {
  const texts = ['', 'null', '{"a":1}', '\ufeffñ', '海', '\ud83d', '\ude00', '\0'];
  const assignments = texts.map((text) => cell(text, text));
  expect(stored(assignments)).toEqual([assignments]);
});

test('a part is bounded by its assignments and by its text', () => {
  const many = Array.from({ length: 9000 }, (_, at) => cell(`c${at >> 3}`, String(at)));
  expect(stored(many).map(({ length }) => length)).toEqual([8192, 808]);
  expect(stored(many).flat().slice(8000)).toEqual(many.slice(8000));
  const long = ['a', 'b', 'c'].map((id) => cell(id, id.repeat(600_000)));
  expect(stored(long).map(({ length }) => length)).toEqual([2, 1]);
});
