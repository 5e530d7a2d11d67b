import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { pythonCriterion } from '../../src/core/ci/python-criteria';
import { criterionSchema } from '../../src/core/grading/criterion';
import { columnsNamed, expected, graderOf } from '../../src/core/grading/testing/grade';
import { python } from './python';

const patterns =
  String.raw`^\d+$ \w+$ \bcaf\b a\B ^.$ ^b$ a.b \s \S\s\S [^\W\d] [\w-]{4} [a-c&&|~] [[] \p{Lu} \p{sc=Han} (?<n>a)(?<!b) a{,2} \u{1F600} [^] ss É \$\d [+--]`.split(
    ' ',
  );
const rules = [
  ...[{}, { ignoreCase: true }, { ignoreAccents: true }, { negate: true }].flatMap((options) => [
    { type: 'equals', expected, ...options },
    { type: 'contains', expected, ...options },
  ]),
  { type: 'equals', expected, keepSpaces: true },
  { type: 'equals', expected: { ...expected, anyOf: true }, negate: true },
  { type: 'equals', expected: { ...expected, anyOf: true, extract: { jsonPath: 'a' } } },
  { type: 'equals', expected, extract: { jsonPath: '$.a[-1]' }, negate: true },
  { type: 'contains', expected, extract: { jsonPath: 'a' }, mode: 'any' },
  { type: 'contains', expected: '[1]' },
  { type: 'number', expected },
  { type: 'number', expected, decimal: ',', tolerance: 0.1 },
  { type: 'number', expected: 1.5, decimal: ',' },
  {
    type: 'number',
    extract: { regex: '(\\d*)' },
    expected: { ...expected, anyOf: true, extract: { regex: '#(.+)|(\\d+)' } },
  },
  { type: 'json' },
  { type: 'json', bare: true },
  { type: 'json-match', expected },
  { type: 'json-match', expected, subset: true, negate: true },
  { type: 'length', min: 2, max: 4 },
  { type: 'length', unit: 'words', max: 1 },
  { type: 'similarity', expected, maxDistance: 2 },
  ...['levenshtein', 'token-f1', 'rouge-l', 'bleu'].map((method) => ({
    type: 'similarity',
    expected,
    method,
  })),
  ...patterns.flatMap((pattern) =>
    ['', 'i', 'ms', 'y'].map((flags) => ({ type: 'regex', pattern, flags })),
  ),
];

const awkward = [
  ...[
    '',
    ' ',
    'café',
    'cafe\u0301',
    'CAFE',
    'Straße',
    'STRASSE',
    'İzmir',
    'ΟΔΌΣ',
    'οδος',
    'ёж',
    'कि',
    '東京 都',
    '😀',
    '🇵🇪👩‍👧',
    '\ufeffa\u00a0',
    '\u0085a\u001c',
    'a\rb',
    'a\nb\n',
    'the cat sat',
    'The cat sat on a mat.',
  ],
  ...[
    '18',
    '18\n',
    '١٨',
    '１８',
    '$1,800',
    '1.800,0',
    '1 800',
    '-$5',
    'COVID-19',
    '1,5',
    '1.6',
    '.5',
    '1e3',
    '½',
    '18 m²',
    '# 18',
    '9007199254740993',
    '9007199254740992',
  ],
  ...[
    'NaN',
    'true',
    'null',
    '[1]',
    '[true]',
    '[]',
    '["café", 18, ""]',
    "['a']",
    '{"a":[1.0,"18"]}',
    '{"a":[1,"18"],"b":null}',
    '{"a":{"x":1,"2":2}}',
    '```json\n{"a":"café"}\n```',
  ],
];
const mixed = fc
  .array(fc.constantFrom(...awkward, ' ', ',', '-'), { maxLength: 3 })
  .map((parts) => parts.join(''));
const seeded = fc.sample(fc.tuple(mixed, mixed), { seed: 5, numRuns: 300 });
const everyPair = awkward.flatMap((output) => awkward.map((want) => [output, want]));

test('the exported Python gives our verdicts, case by case', async () => {
  const jobs = rules.map((rule) => ({
    rule: pythonCriterion(criterionSchema.parse({ name: 'Test', ...rule }), columnsNamed('want')),
    pairs: [...('expected' in rule ? everyPair : awkward.map((output) => [output, ''])), ...seeded],
  }));
  expect(jobs.filter(({ rule }) => rule.leftOut)).toEqual([]);
  const theirs = await python(
    `from goldsheet_criteria import grade
result = [[grade(job["rule"], output, {"want": want}) for output, want in job["pairs"]] for job in data]`,
    jobs,
  );
  const differences = [];
  for (const [index, rule] of rules.entries()) {
    const grade = await graderOf(rule);
    for (const [at, [output, want]] of jobs[index].pairs.entries()) {
      const ours = await grade(output, want);
      const [status, reason, score] = theirs[index][at];
      const isListedGap = reason.includes('needs a dictionary') && /\p{sc=Han}/u.test(output);
      if (isListedGap || (status === ours.status && Math.abs(score - (ours.score ?? 0)) < 1e-9))
        continue;
      differences.push(JSON.stringify({ rule, output, want, ours, status, reason }));
    }
  }
  expect(differences.slice(0, 15)).toEqual([]);
});
