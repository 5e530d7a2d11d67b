import { expect, test } from 'vitest';
import { cohensKappa } from './kappa';

// prettier-ignore
test.each([
  [[[20, 5], [10, 15]], 0.4],
  [[[3, 0], [0, 9]], 1],
  [[[0, 4], [4, 0]], -1],
  [[[7, 3], [0, 0]], 0],
  [[[2, 0, 0], [0, 0, 1], [1, 0, 2]], 3 / 7],
])('the kappa of %j is %f', (table, kappa) => {
  expect(cohensKappa(table)).toBeCloseTo(kappa, 12);
});

// prettier-ignore
test.each([[[]], [[[0, 0], [0, 0]]], [[[12, 0], [0, 0]]]])('%j has no kappa', (table) => {
  expect(cohensKappa(table)).toBeUndefined();
});
