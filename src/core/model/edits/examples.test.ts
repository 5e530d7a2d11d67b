import { expect, test } from 'vitest';
import { examplesOf, withoutHoldout } from './examples';

const long = 'The refund reaches your card within five days.';

test.each([
  ['Yes', { topic: 'billing', q: 'Can I pay later?' }, true],
  ['Yes', { topic: 'billing', q: 'Is it free?' }, false],
  ['Yes', { topic: '', q: 'Is it free?' }, false],
  [long, { topic: 'billing', q: 'Is it free?' }, true],
])('an example that says “%s” is a copy of the holdout case %j: %s', (output, cells, isCopy) => {
  const input = 'topic:\nbilling\n\nq:\nCan I pay later?';
  const config = { type: 'judge', examples: [{ input, output, pass: true }] };
  const held = { id: 'c', holdout: true, cells, output: { text: output } };
  expect(examplesOf(withoutHoldout(config, [held]))).toHaveLength(isCopy ? 0 : 1);
});
