import fc from 'fast-check';
import { expect, test } from 'vitest';
import { collatedOrder } from './collate';

test('the order is the collator’s own, and equal texts keep theirs', () => {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const unit = fc.constantFrom(...'aAäßsб語か😀 -019', 'x'.repeat(31), 'e\u0301');
  const texts = fc.array(fc.string({ unit, maxLength: 4 }), { size: 'medium' });
  fc.assert(
    fc.property(texts, (given) => {
      const wanted = [...given.keys()].sort((a, b) => compare(given[a], given[b]));
      expect(collatedOrder(given)).toEqual(wanted);
    }),
    { seed: 1, numRuns: 300 },
  );
});

// Each has letters of its own among A to Z, groups of them, or spaces that do not count.
const languages = 'en es cs da hu lt et tr sv fi th vi haw cy br uz ja de-u-co-phonebk'.split(' ');

test.each(languages)('the order is the collator’s own in %s', (language) => {
  const { compare } = new Intl.Collator(language, { numeric: true });
  const groups = ['aa', 'ch', 'Ch', 'cs', 'dzs', 'll', "c'h", 'n\u0303', 'o\u031b', 'x'.repeat(30)];
  const unit = fc.constantFrom(...'abcChiIjnovwyz ä@[\u0001-19', ...groups);
  const texts = fc.sample(fc.string({ unit, maxLength: 4 }), { seed: 1, numRuns: 1000 });
  const wanted = [...texts.keys()].sort((a, b) => compare(texts[a], texts[b]));
  expect(collatedOrder(texts, language)).toEqual(wanted);
});
