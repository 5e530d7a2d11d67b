import { expect, test } from 'vitest';
import { draftOf } from '#core/coverage/testing/draft';
import { setupText } from './conflict-texts';

test('a whole criterion is shown as a suite spells it', () => {
  const criterion = { id: 'c', order: 'a0', config: { name: 'Valid', type: 'json' } };
  expect(setupText(criterion, draftOf(['q'], []))).toBe('name: Valid\ntype: json');
});

test('a source of outputs is said in words', () => {
  const textOf = (output, rest = {}) =>
    setupText({ kind: output.kind, output, ...rest }, draftOf(['q'], []), 'source');
  expect(textOf({ kind: 'command', command: ['node', 'a b'] })).toBe('The command node "a b"');
  expect(textOf({ kind: 'column', column: 'q', jsonPath: 'x' })).toBe('The column q, JSON path x');
  expect(textOf({ kind: 'prompt' }, { prompt: { system: 'Hi' } })).toBe('The prompt\nsystem: Hi');
});
