import { expect, test } from 'vitest';
import { bearsOnProgress } from './progress-edits';

test('an edited cell bears on progress if a question is about it, or its row may be blank', () => {
  const clear = { id: 'clear', order: 'a0', name: 'Clear', kind: 'text' } as const;
  const questions = { clear: { ...clear, about: 'case', columns: ['asked'] } } as const;
  const bears = (column: string, before?: string, after?: string) =>
    bearsOnProgress({ to: 'cell', id: 'c', column, before, after }, { name: '', questions });
  expect(bears('notes', 'a', 'b')).toBe(false);
  expect(bears('asked', 'a', 'b')).toBe(true);
  expect(bears('notes', undefined, 'b')).toBe(true);
  expect(bears('notes', 'a', ' ')).toBe(true);
});
