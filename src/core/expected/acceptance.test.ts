import { expect, test } from 'vitest';
import { draftOf } from '#core/coverage/testing/draft';
import { atOnce } from '#core/model/lists/steps';
import { acceptIntoNewColumn, writeAccepted } from './accept';
import { planAcceptance } from './acceptance';
import { expectationsOf, likelyExpectedColumns, proposedExpectedColumn } from './expectations';

function accepted(row: Record<string, string>, configs: object[]) {
  const draft = draftOf(['q', 'a', 'b'], [{ q: 'Why?', ...row }], configs);
  const { writes, refusals } = planAcceptance(expectationsOf(draft), draft.cases);
  const edit = atOnce(writeAccepted(draft, writes));
  draft.apply(edit.assignments);
  return { ...draft.cases[0]!, summary: edit.summary, refusal: refusals.get('a') };
}

test('each column gets the part that its criterion extracts, and the output stays current', () => {
  const result = accepted({ a: 'old', output: '{"x":"new","y":12345678901234567890}' }, [
    { extract: { jsonPath: '$.x' }, expected: { column: 'a' } },
    { extract: { jsonPath: '$.y' }, expected: { column: 'b' } },
  ]);
  expect(result.cells).toEqual({ q: 'Why?', a: 'new', b: '12345678901234567890' });
  expect(result.outputOutdated).toBeUndefined();
  expect(result.summary).toBe('Set a to “new” (was “old”). Set b to “12345678901234567890”.');
});

test('a cell that is read through an extraction gets text that it can be read from', () => {
  const extract = { regex: 'A: *(.+)' };
  const config = { extract, expected: { column: 'a', extract } };
  expect(accepted({ a: 'A: 3', output: '2+2\nA: 4' }, [config]).cells.a).toBe('2+2\nA: 4');
});

test.each([
  ['', '["new"]'],
  ['[]', '["new"]'],
  ['old', '["old","new"]'],
  ['["old", 1.50 ] ', '["old", 1.50, "new"]'],
  ['["new"]', '["new"]'],
])('acceptable answers %j become %j', (a, after) => {
  const configs = [{ expected: { column: 'a' } }, { expected: { column: 'a', anyOf: true } }];
  expect(accepted({ a, output: 'new' }, configs).cells.a).toBe(after);
});

test.each([
  [{ expected: { column: 'a', anyOf: true } }, 'not valid JSON'],
  [{ type: 'contains', expected: { column: 'a' } }, 'look for or avoid'],
  [{ negate: true, expected: { column: 'a' } }, 'look for or avoid'],
  [{ extract: { jsonPath: '$.x' }, expected: { column: 'a' } }, 'not JSON'],
  [{ expected: { column: 'a', extract: { regex: '#(.+)' } } }, 'another shape'],
])('%j leaves the cell alone and says why', (config, why) => {
  const result = accepted({ a: "['old", output: 'new' }, [config]);
  expect(result.cells.a).toBe("['old");
  expect(result.refusal).toContain(why);
});

test('with no criterion, only a column that the user chose is written', () => {
  expect(accepted({ b: 'old', output: 'new' }, []).cells).toEqual({ q: 'Why?', b: 'old' });

  const draft = draftOf(['question', 'expected', 'answer', 'notes'], []);
  expect(expectationsOf(draft)).toEqual([]);
  expect(likelyExpectedColumns(draft)).toMatchObject([{ name: 'expected' }]);
  draft.apply([{ to: 'setting', field: 'expectedColumn', after: 'notes' }]);
  expect(expectationsOf(draft)).toMatchObject([{ column: { name: 'notes' } }]);
  draft.apply([{ to: 'column', id: 'notes', before: draft.column('notes') }]);
  expect(expectationsOf(draft)).toEqual([]);
});

test.each([
  ['q,label,expected_answer,notes', 'expected_answer'],
  ['reference_id,q,ground_truth,notes', 'ground_truth'],
  ['pregunta,respuesta,notas', 'respuesta'],
  ['q,tema', 'tema'],
])('of %s, %s is proposed as expected', (names, name) => {
  expect(proposedExpectedColumn(draftOf(names.split(','), []))?.name).toBe(name);
});

test('the only input is never proposed, and a new column stays chosen', () => {
  const draft = draftOf(['q', 'answer'], [{ q: 'Why?', output: 'new' }]);
  draft.apply([
    { to: 'setting', field: 'outputSource', after: { kind: 'column', column: 'answer' } },
  ]);
  expect(proposedExpectedColumn(draft)).toBeUndefined();
  draft.apply(atOnce(acceptIntoNewColumn(draft, draft.cases)).assignments);
  const { column } = expectationsOf(draft)[0]!;
  expect(column.name).toBe('expected');
  expect(draft.cases[0]!.cells).toEqual({ q: 'Why?', [column.id]: 'new' });
});

const refund = { name: 'refund', arguments: '{"order": 12345678901234567890, "sum": 2.50}' };
const refunds = '[{"name":"refund","arguments":{"order":12345678901234567890,"sum":2.50}}]';

test.each([
  [{ text: 'It is refunded.', toolCalls: [refund] }, refunds],
  [{ text: 'Done', toolCalls: [refund] }, refunds],
  [{ text: 'I cannot do that.' }, '[]'],
  [{ text: '{"name": "f", "arguments": {}}' }, '{"name": "f", "arguments": {}}'],
  [{ text: 'One moment. <tool_call>{"name": "f", "argu' }, undefined],
])('a column of expected calls takes the calls of %j, or nothing', (output, text) => {
  const draft = draftOf(['a'], [{ a: 'old' }], [{ type: 'tool-call', expected: { column: 'a' } }]);
  const { writes, refusals } = planAcceptance(expectationsOf(draft), [
    { ...draft.cases[0]!, output },
  ]);
  expect([writes[0]?.text, refusals.size]).toEqual([text, text ? 0 : 1]);
});
