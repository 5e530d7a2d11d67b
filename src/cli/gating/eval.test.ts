import { expect, test } from 'vitest';
import { evalFiles, goldsheet, statuses } from '../testing/command';

const capitals =
  'id,Country,Best Answer,output\npe,Perú,Lima,Lima\ncl,Chile,Santiago,Valparaíso\nbo,Bolivia,,Sucre\n';

function suiteWith({ output = 'column: output', criterion = '', rest = '' } = {}) {
  return `version: 1
cases: cases.csv
output: { ${output} }
criteria:
  - { name: Capital, type: equals, expected: { column: Best Answer }, ${criterion} }
${rest}`;
}
const run = (cases, parts?, flags?) =>
  evalFiles({ 'evals/suite.yaml': suiteWith(parts), 'evals/cases.csv': cases }, flags);

test('grades a column, lists the failures and writes a report', () => {
  const { status, stdout, stderr, report } = run(capitals);
  expect(status).toBe(1);
  expect(stdout).toMatch(/Case cl {2}Chile\n {2}FAIL Capital: .*Santiago/);
  expect(stdout).toContain('1 of 2 graded cases passed: 50.0%\nGate failed.');
  expect(stderr).toContain('best_answer');
  expect(report).toMatchObject({
    version: 1,
    snapshot: expect.stringMatching(/^[0-9a-f]{64}$/),
    gate: { passed: false, reasons: [expect.stringContaining('1 case failed')] },
    criteria: [
      { name: 'Capital', pass: 1, fail: 1, error: 0, skip: 1, passRate: 0.5, meanScore: 0.5 },
    ],
    cases: [{ id: 'pe', output: 'Lima' }, { id: 'cl' }, { id: 'bo' }],
  });
  expect(report.criteria[0].interval).toEqual([
    expect.closeTo(0.0945, 4),
    expect.closeTo(0.9055, 4),
  ]);

  const mended = run(capitals.replace('Valparaíso', 'Santiago'));
  expect([mended.status, mended.report.snapshot]).toEqual([0, report.snapshot]);
});

test('the flag wins over the suite', () => {
  const gateAt = (rate) => ({ rest: `gate: { minPassRate: ${rate} }` });
  expect(run(capitals, gateAt(0.9), ['--min-pass-rate', '0.5']).status).toBe(0);
  expect(run(capitals, gateAt(0.1), ['--min-pass-rate', '0.6']).status).toBe(1);
});

test('--split picks cases, and a must-pass case decides alone', () => {
  const cases =
    'case_id,best_answer,output,case_split,case_must_pass\na,x,x,,\nb,x,y,holdout,true\n';
  const dev = run(cases, {}, ['--split', 'dev']);
  expect([dev.status, dev.report.cases.map(({ id }) => id)]).toEqual([0, ['a']]);
  const holdout = run(cases, {}, ['--split', 'holdout', '--min-pass-rate', '0']);
  expect([holdout.status, holdout.report.gate.reasons]).toEqual([
    1,
    ['1 must-pass case failed: b.'],
  ]);
});

test('an empty answer is graded, unless the suite says to skip it', () => {
  const cases = 'best_answer,output\nLima,Lima\nQuito,\n';
  expect(statuses(run(cases).report, 'Capital')).toEqual(['pass', 'fail']);
  const skipping = run(cases, { output: 'column: output, empty: skip' });
  expect(statuses(skipping.report, 'Capital')).toEqual(['pass', 'skip']);
});

test('an error blocks the gate, and the report is still written', () => {
  const cases = 'best_answer,output\nLima,{"text":"Lima"}\nQuito,{"error":429}\n';
  const { status, stdout, report } = run(cases, {
    output: 'column: output, extract: { jsonPath: $.text }',
  });
  expect(status).toBe(2);
  expect(stdout).toContain('100.0% (incomplete)');
  expect(statuses(report, 'Capital')).toEqual(['pass', 'error']);
  expect(report).toMatchObject({ gate: { passed: false }, criteria: [{ incomplete: true }] });
});

test('a file in another encoding is refused with the setting that reads it', () => {
  const cases = Buffer.from('best_answer;output\naño;año\n', 'latin1');
  const [setting] = /import: .*/.exec(run(cases).stderr);
  expect(run(cases, { rest: setting }).report.cases[0].output).toBe('año');
});

test.each([
  [
    'an unknown key',
    capitals,
    { criterion: 'treshold: 1' },
    [],
    'suite.yaml, line 5: Unknown key “treshold”',
  ],
  [
    'a missing column',
    capitals,
    { output: 'column: reply' },
    [],
    /line 3: .*no column “reply”. Its columns are: id, country, best_answer, output_2/,
  ],
  [
    'duplicate ids',
    'case_id,best_answer,output\na,x,x\na,y,y\n',
    {},
    [],
    'duplicate case_id values: a.',
  ],
  [
    'duplicate ids in an export',
    'case_id,case_provenance,best_answer,output\na,typed,x,x\na,typed,y,y\n',
    {},
    [],
    'duplicate case_id values: a.',
  ],
  ['a broken row', 'best_answer,output\nx,x\ny,"y\n', {}, [], /cases.csv: .*line 3/i],
  [
    'a mistyped must-pass',
    'best_answer,output,case_must_pass\nx,y,ture\n',
    {},
    [],
    '“ture” in case_must_pass',
  ],
  ['no cases', 'best_answer,output\n', {}, [], 'no cases'],
  ['an empty split', capitals, {}, ['--split', 'holdout'], 'no cases in the holdout split'],
  ['a percentage', capitals, {}, ['--min-pass-rate', '80'], 'from 0 to 1'],
  ['an unknown flag', capitals, {}, ['--fast'], 'unknown option'],
  ['an unwritable report', capitals, {}, ['--report', 'evals'], 'Cannot write evals'],
])('%s exits with 2', (_, cases, parts, flags, message) => {
  const { status, stdout, stderr } = run(cases, parts, flags);
  expect(stderr).toMatch(message);
  expect([status, stdout]).toEqual([2, '']);
});

test('users’ text stays text in the log and the report', () => {
  const { stdout, report } = evalFiles({
    'suite.yaml': suiteWith().replace('Capital', '__proto__'),
    'cases.csv': 'id,best_answer,output\n"\u001b[2J\n::error::",x,\u001b[32mPASS\n',
  });
  expect(stdout).not.toContain('\u001b');
  expect(stdout).not.toMatch(/^\s*::/m);
  expect(Object.keys(report.cases[0].verdicts)).toEqual(['__proto__']);
});

test.each([
  ['support-triage', '21 of 30 graded cases passed'],
  ['refund-assistant', '9 of 14 graded cases passed'],
  ['support-agent', '14 of 24 graded cases passed'],
])('the %s sample has failures and passes its gate', (sample, figure) => {
  const { status, stdout } = goldsheet(['eval', `data/${sample}/suite.yaml`]);
  expect([status, stdout]).toEqual([0, expect.stringContaining(figure)]);
});
