import { describe, expect, test } from 'vitest';
import { expected, grade, graderOf } from './testing/grade';

/** Rows are [own fields, output, expected cell, status, part of the reason]. */
function cases(common, rows) {
  test.each(rows)('%j on %j against %j: %s', async (fields, output, want, status, reason = '') => {
    const verdict = await grade({ ...common, ...fields }, output, want);
    expect(verdict).toMatchObject({ status, reason: expect.stringContaining(reason) });
  });
}

describe('equals', () => {
  cases({ type: 'equals', expected }, [
    [{}, 'Lima\n', 'Lima', 'pass'],
    [{}, 'billing', 'account', 'fail', 'Expected account, got billing'],
    [{}, 'an\u0303o', 'año', 'pass'],
    [{}, `${'x'.repeat(200)}a`, `${'x'.repeat(200)}b`, 'fail', 'xb, got …x'],
    [{ keepSpaces: true }, 'Lima\n', 'Lima', 'fail', 'got "Lima\\n"'],
    [{ ignoreCase: true }, 'STRASSE ΟΔΟΣ İzmir', 'straße οδος izmir', 'pass'],
    [{ ignoreCase: true }, 'ANO', 'año', 'fail'],
    [{ ignoreAccents: true }, 'pinguino Αθηνα', 'pingüino Αθήνα', 'pass'],
    [{ ignoreAccents: true }, 'かき', 'かぎ', 'fail'],
    [{ expected: { value: 18 } }, '18', '', 'pass'],
    [{ expected: 'yes' }, 'yes', '', 'pass'],
  ]);
});

describe('contains', () => {
  cases({ type: 'contains', expected }, [
    [{ mode: 'any' }, 'it is 500', '2,500', 'fail', 'Does not contain 2,500'],
    [{}, 'sol y luna', '["sol", "mar"]', 'fail', 'Does not contain mar'],
    [{ mode: 'any' }, 'sol y luna', '["mar", "sol"]', 'pass', 'Contains sol'],
    [{ mode: 'any' }, 'luna', '["", "sol"]', 'fail'],
    [{}, 'sol', '[]', 'skip'],
    [{ ignoreCase: true, ignoreAccents: true }, 'EL RIO', 'río', 'pass'],
    [{ expected: { value: ['a', 'b'] } }, 'b a', '', 'pass'],
    [{ expected: { value: '[1]' } }, 'page 1', '', 'fail'],
  ]);
});

describe('regex', () => {
  cases({ type: 'regex' }, [
    [{ pattern: '^\\p{L}+$' }, '问题', '', 'pass'],
    [{ pattern: '^.$' }, '🐧', '', 'pass'],
    [{ pattern: 'a\\-b' }, 'a-b', '', 'pass'],
    [{ pattern: 'ñ', flags: 'i' }, 'N\u0303', '', 'pass'],
    [{ pattern: '^b' }, 'a\nb', '', 'fail', 'Does not match /^b/'],
  ]);

  test('the g flag carries nothing from one case to the next', async () => {
    const grader = await graderOf({ type: 'regex', pattern: 'a', flags: 'g' });
    expect([grader('a').status, grader('a').status]).toEqual(['pass', 'pass']);
  });
});

describe('number', () => {
  const same = [
    ['$1,800', '1800'],
    ['18 eggs.', '18.0'],
    ['−5', '-5'],
    ['-$5', '-5'],
    ['$-5', '-5'],
    ['温度是-5度', '-5'],
    ['COVID-19', '19'],
    ['1\u202F234.5', '1234.5'],
    ['12,34,567', '1234567'],
    ["1'000", '1e3'],
    ['.5', '0.50'],
    ['１，８００円', '1800'],
    ['٤٢', '42'],
    ['४२', '42'],
    ['18 m²', '18'],
    ['\\boxed{1{,}000}', '1000'],
    ['Rs.500', '500'],
  ];
  cases({ type: 'number', expected }, [
    ...same.map(([output, want]) => [{}, output, want, 'pass']),
    [{}, '7/14', '7', 'fail', 'holds 2 numbers (7, 14)'],
    [{}, '3-5', '3', 'fail', '2 numbers'],
    [{}, '1½', '1', 'fail', 'fraction'],
    [{}, '10²', '10', 'fail', 'power'],
    [{}, 'none', '7', 'fail', 'holds no number'],
    [{}, '1,5', '15', 'fail', 'decimal mark'],
    [{}, '9007199254740993', '9007199254740992', 'fail'],
    [{}, '7', 'seven', 'error', 'The expected value holds no number'],
    [{ decimal: ',' }, '1.234,5 €', '1234,50', 'pass'],
    [{ decimal: ',', expected: { value: 1.5 } }, '1,5', '', 'pass'],
    [{ tolerance: 0.1 }, '1.1', '1', 'pass'],
    [{ tolerance: 0.1 }, '0.8999', '1', 'fail', 'Expected 1 ± 0.1, got 0.8999'],
  ]);
});

describe('json', () => {
  const schema = { type: 'object', required: ['año'], properties: { año: { type: 'integer' } } };
  cases({ type: 'json' }, [
    [{}, ' null ', '', 'pass'],
    [{}, '{"a":1,}', '', 'fail', 'Not JSON'],
    [{}, '', '', 'fail', 'empty'],
    [{}, '```json\r\n{"a":1}\r\n```', '', 'pass', 'code fence'],
    [{ bare: true }, '```\n1\n```', '', 'fail', 'code fence'],
    [{ schema }, '{"año":2}', '', 'pass'],
    [{ schema }, '{"año":"2"}', '', 'fail', 'At $.año'],
    [{ schema: { required: ['constructor'] } }, '{}', '', 'fail', 'constructor'],
    [{ schema: { type: 'text' } }, '{}', '', 'error', 'the type "text"'],
    [{ schema: { $ref: '#/$defs/gone' } }, '{}', '', 'error', '#/$defs/gone'],
  ]);
});

describe('json-match', () => {
  cases({ type: 'json-match', expected }, [
    [{}, '```json\n{"b":[2.50],"a":1e2}\n```', '{"a":100,"b":[2.5]}', 'pass'],
    [
      {},
      '{"id":9007199254740993}',
      '{"id":9007199254740992}',
      'fail',
      '$.id: expected 9007199254740992, got 9007199254740993',
    ],
    [{}, '{"a":"1.5"}', '{"a":1.5}', 'fail'],
    [{}, '[2,1]', '[1,2]', 'fail', '$[0]'],
    [{}, '{"a":1,"b":2}', '{"a":1}', 'fail', '$.b is not expected'],
    [{}, '{}', '{"__proto__":{}}', 'fail', '$.__proto__ is missing'],
    [{}, '{}', '{oops', 'error', 'The expected value is not JSON'],
    [{ subset: true }, '{"a":[{"x":1,"y":2}],"b":2}', '{"a":[{"x":1}]}', 'pass'],
    [{ subset: true }, '{}', '{"a":null}', 'fail', '$.a is missing'],
    [{ expected: { value: { a: 1 } } }, '{ "a": 1 }', '', 'pass'],
  ]);
});

describe('similarity', () => {
  test.each([
    ['levenshtein', 'kitten', 'sitting', 1 - 3 / 7],
    ['levenshtein', 'a🐧', 'a🦊', 0.5],
    ['levenshtein', '', 'abc', 0],
    ['token-f1', 'The cat, the cat!', 'the cat sat', 4 / 7],
    ['token-f1', '我喜欢猫', '我喜欢狗', 0.75],
    ['token-f1', '?', '!', 0],
    ['rouge-l', 'police killed the gunman', 'the gunman kill police', 0.5],
    ['bleu', 'a b c d e', 'a b c d f g', Math.exp(1 - 6 / 5) * (1 / 5) ** 0.25],
    ['bleu', 'a b x c', 'a b y c', ((3 / 4) * (1 / 3) * (0.1 / 2) * 0.1) ** 0.25],
    ['bleu', 'Buenos días', 'buenos días.', 1],
  ])('%s of %j against %j', async (method, output, want, score) => {
    const verdict = await grade({ type: 'similarity', expected, method }, output, want);
    expect(verdict.score).toBeCloseTo(score, 12);
  });

  cases({ type: 'similarity', expected }, [
    [{ threshold: 0.2 }, 'axxxx', 'abcde', 'pass'],
    [{ maxDistance: 3 }, 'kitten', 'sitting', 'pass'],
    [{ maxDistance: 2 }, 'kitten', 'sitting', 'fail', '3 edits away'],
  ]);
});

describe('length', () => {
  cases({ type: 'length' }, [
    [{ min: 3, max: 3 }, '👨‍👩‍👧🇵🇪n\u0303\n', '', 'pass'],
    [{ min: 400, max: 400 }, 'a👨‍👩‍👧'.repeat(200), '', 'pass'],
    [{ max: 2 }, 'abc', '', 'fail', '3 characters; the maximum is 2'],
    [{ unit: 'words', min: 4 }, "It's — well-known, 3.5", '', 'fail', '3 words'],
    [{ unit: 'words', min: 2, max: 5 }, '今天天气很好。', '', 'pass'],
  ]);
});
