import { expect, test } from 'vitest';
import { partLabel } from './part-label';

test('a part is named as the forms name it, except for the user’s own keys', () => {
  expect(partLabel('Gate', ['minPassRate'])).toBe('Gate: lowest pass rate');
  expect(partLabel('Variant a', ['source', 'request', 'url'])).toBe('Variant a: request endpoint');
  expect(partLabel('Variant a', ['source', 'request', 'query', 'url'])).toBe(
    'Variant a: request query url',
  );
});
