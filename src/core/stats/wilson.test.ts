import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wilsonInterval } from './wilson';

test.each([
  [18, 20, '0.6990', '0.9721'],
  [20, 20, '0.8389', '1.0000'],
  [0, 20, '0.0000', '0.1611'],
])('%i of %i', (successes, trials, low, high) => {
  expect(wilsonInterval(successes, trials).map((end) => end.toFixed(4))).toEqual([low, high]);
});

test('no trials give no interval', () => {
  expect(wilsonInterval(0, 0)).toBeUndefined();
});

test('the interval holds the share and stays within 0 and 1', () => {
  const property = fc.property(
    fc.nat(250_000),
    fc.integer({ min: 1, max: 250_000 }),
    (a, trials) => {
      const successes = Math.min(a, trials);
      const [low, high] = wilsonInterval(successes, trials);
      const ends = [0, low, successes / trials, high, 1];
      expect(ends).toEqual(ends.toSorted((x, y) => x - y));
    },
  );
  fc.assert(property, { seed: 1 });
});
