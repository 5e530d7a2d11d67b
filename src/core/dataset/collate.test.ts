import fc from 'fast-check';
import { expect, test } from 'vitest';
import { collated } from './collate';

test('the order is the collator’s own', () => {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const unit = fc.constantFrom(...'aAäßsб語か😀 -019', 'x'.repeat(39), 'e\u0301');
  const texts = fc.uniqueArray(fc.string({ unit }), { comparator: (a, b) => compare(a, b) === 0 });
  fc.assert(
    fc.property(texts, (given) => {
      expect(collated(given)).toEqual(given.toSorted(compare));
    }),
    { seed: 1, numRuns: 300 },
  );
});
