import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mcNemarP } from './mcnemar';

test.each([
  [0, 0, 1],
  [0, 5, 0.0625],
  [2, 10, 0.0386],
  [7, 7, 1],
  [0, 250_000, 0],
])('%i fixed and %i broken give p = %f', (fixed, broken, p) => {
  expect(mcNemarP(fixed, broken)).toBeCloseTo(p, 4);
});

test('agrees with exact integer arithmetic', () => {
  const count = fc.integer({ min: 0, max: 400 });
  fc.assert(
    fc.property(count, count, (fixed, broken) => {
      const changed = fixed + broken;
      let [term, tail] = [1n, 1n];
      for (let k = 1; k <= Math.min(fixed, broken); k++) {
        term = (term * BigInt(changed - k + 1)) / BigInt(k);
        tail += term;
      }
      const exact = Math.min(1, (2 * Number(tail)) / 2 ** changed);
      expect(mcNemarP(fixed, broken) / exact).toBeCloseTo(1, 10);
    }),
    { seed: 1 },
  );
});

test('holds up on hundreds of thousands of changes', () => {
  // The normal approximation is close here: z = 999 / √201,000.
  expect(mcNemarP(100_000, 101_000)).toBeCloseTo(0.02586, 4);
});
