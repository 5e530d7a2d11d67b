import { expect, test } from 'vitest';
import { draftOf } from '#core/coverage/testing/draft';
import { setupText } from './conflict-texts';

test('a whole criterion is shown as a suite spells it', () => {
  const criterion = { id: 'c', order: 'a0', config: { name: 'Valid', type: 'json' } };
  expect(setupText(criterion, draftOf(['q'], []))).toBe('name: Valid\ntype: json');
});
