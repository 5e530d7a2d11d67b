import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isPlainCase, itemSchemas } from './schemas';

const plain = { id: 'a', order: 'a0', cells: { c: 'x' }, provenance: { source: 'typed' } };

test('the quick check of a case passes nothing that the schema refuses', () => {
  const field = fc.constantFrom(...Object.keys(plain), 'output', 'holdout');
  const value = fc.oneof(
    fc.constantFrom(undefined, '', 'a0', { text: 'x' }, { source: 1 }, { c: 1 }, []),
    fc.jsonValue({ maxDepth: 1 }),
  );
  expect(isPlainCase(plain)).toBe(true);
  fc.assert(
    fc.property(field, value, (name, given) => {
      const item = { ...plain, [name]: given };
      return !isPlainCase(item) || itemSchemas.case.safeParse(item).success;
    }),
    { seed: 17, numRuns: 1000 },
  );
});
