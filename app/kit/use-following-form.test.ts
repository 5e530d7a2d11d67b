import { expect, test } from 'vitest';
import { following } from './use-following-form';

type Values = Record<string, unknown>;
const base: Values = { type: 'equals', name: 'Right', negate: true };

test('untouched fields follow the stored ones, also when they are removed', () => {
  const edited = { base, values: { ...base, name: 'Richtig' } };
  const { values, replaced } = following(edited, { type: 'equals', name: 'Right', min: 1 }, 'type');
  expect(values).toStrictEqual({ type: 'equals', name: 'Richtig', min: 1 });
  expect(replaced).toEqual([]);
});

test('a field that both changed keeps the form’s value and is named, unless they agree', () => {
  const edited = { base, values: { ...base, name: 'Richtig' } };
  expect(following(edited, { ...base, name: 'Juste' })).toMatchObject({
    values: edited.values,
    replaced: ['name'],
  });
  expect(following(edited, edited.values).replaced).toEqual([]);
});

test('the fields of two kinds are never mixed', () => {
  const stored = { type: 'regex', name: 'Right', pattern: 'a' };
  expect(following({ base, values: base }, stored, 'type').values).toEqual(stored);
  const edited = { base, values: { ...base, ignoreCase: true } };
  const { values, replaced } = following(edited, stored, 'type');
  expect(values).toEqual(edited.values);
  expect(replaced).toEqual(['type', 'negate', 'pattern']);
});
