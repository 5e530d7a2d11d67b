import { expect, test } from 'vitest';
import { casesOf, project, same } from '../testing/gating';

function against(before, after, suite = {}, flags = [], earlierSuite = suite) {
  const { set, run } = project();
  set(before, earlierSuite);
  run('eval', [], 'base.json');
  set(after, suite);
  return run('eval', ['--baseline', 'base.json', ...flags]);
}

const dev = ['--split', 'dev'];
// 0.8 - 0.6 is 0.20000000000000007.
const [four, three] = ['aP bP cP dP eF', 'aP bP cP dF eF'];

test.each([
  ['known failures may go on', 'aP bF', 'aP bF', {}, [], 0, [0, 0]],
  ['a fix does not excuse a break', 'aP bF', 'aF bP', {}, [], 1, [1, 1]],
  ['a minimum leaves maxBroken: 0 in place', 'aP bP', 'aP bF', { minPassRate: 0 }, [], 1, [0, 1]],
  ['a minimum applies too', 'aP bF', 'aP bF', {}, ['--min-pass-rate', '0.6'], 1, [0, 0]],
  ['broken cases at the limit', 'aP bP', 'aP bF', { maxBroken: 1 }, [], 0, [0, 1]],
  ['a drop at its limit', four, three, { maxDrop: 0.2, maxScoreDrop: 0.2 }, [], 0, [0, 1]],
  ['a drop past it', four, three, { maxDrop: 0.19 }, [], 1, [0, 1]],
  ['a score drop past it', four, three, { maxScoreDrop: 0.19 }, [], 1, [0, 1]],
  ['a must-pass case that always failed', 'aP bF!', 'aP bF!', { maxBroken: 9 }, [], 1, [0, 0]],
  ['a missing pass is broken', 'aP bP', 'aP', {}, [], 1, [0, 1]],
  ['a missing failure is not', 'aP bF', 'aP', {}, [], 0, [0, 0]],
  ['nor is a case of the other split', 'aP bPh', 'aP', {}, dev, 0, [0, 0]],
  ['a case moved out of the split is missing', 'aP bP', 'aP bFh', {}, dev, 1, [0, 1]],
  ['a baseline without the split', 'aPh', 'bP', {}, dev, 2, [0, 0]],
  ['new cases are neither', 'aP', 'aP bF cP', {}, [], 0, [0, 0]],
  ['a pass that is now skipped', 'aP bP', 'aP bS', {}, [], 1, [0, 1]],
  ['an error outranks a break', 'aP bP', 'aF bE', {}, [], 2, [0, 2]],
  ['errors as failures', 'aP bE', 'aE bP', { errors: 'fail' }, [], 1, [1, 1]],
  ['errors in the baseline', 'aP bE cE', 'aP bF cP', {}, [], 0, [0, 0]],
  ['a baseline that graded nothing', 'aE', 'aF', {}, [], 2, [0, 0]],
  ['a run that graded nothing', 'aP', 'aS', {}, [], 2, [0, 1]],
])('%s', (_, before, after, gate, flags, code, [fixed, broken]) => {
  const { status, report } = against(before, after, { gate }, flags);
  expect([status, report.criteria[0].baseline]).toMatchObject([code, { fixed, broken }]);
});

test('a case counts once, broken ones lead the summary, and the rest is reported', () => {
  const criteria = [same, { ...same, name: 'Holds', type: 'contains' }];
  const suite = { criteria, gate: { maxBroken: 2 } };
  const { status, stdout, stderr, report } = against('aF bP cP dE', 'aF bF dP eP', suite);
  expect([status, report.criteria[1].baseline]).toEqual([0, { fixed: 0, broken: 2, pValue: 0.5 }]);
  expect(stdout).toMatch(/Case b \(broken\).*Case c \(broken, missing\).*Case a /s);
  expect(stderr).toMatch(/missing now.*: c\.\nNew since.*: e\.\nThe baseline is incomplete.*: d\./);
});

const other = { name: 'Short', type: 'length', max: 9 };
test.each([
  ['changed', [{ ...same, ignoreCase: true }, other], 2, 'Same differs from the baseline’s'],
  ['added', [same, other, { ...same, name: 'New' }], 2, 'New is not in the baseline'],
  ['removed', [same], 2, 'Short is in the baseline, but not in the suite'],
  ['moved and renamed', [other, { ...same, name: 'Equal' }], 1, '1 case broke'],
  ['given a limit', [{ ...same, minPassRate: 0, negate: false }, other], 1, '1 case broke'],
])('a criterion that was %s', (_, criteria, code, reason) => {
  const { status, report } = against('aP', 'aF', { criteria }, [], { criteria: [same, other] });
  expect([status, report.gate.reasons[0]]).toEqual([code, expect.stringContaining(reason)]);
});

test('cases without ids pair up when the outputs move to another column', () => {
  const rows = casesOf('aP bP cF').map(({ case_id, ...rest }) => ({ question: case_id, ...rest }));
  const both = rows.map((row, index) => ({ ...row, second: ['yes', 'no', 'yes'][index] }));
  for (const before of [both, rows]) {
    const { report } = against(before, both, { output: { column: 'second' } }, [], {});
    expect(report.criteria[0].baseline).toMatchObject({ fixed: 1, broken: 1 });
  }
});

test('a bare report is a baseline; a bad one is refused before grading', () => {
  const { set, run, write } = project();
  set('aF');
  const passed = { id: 'a', output: '', verdicts: { Same: { status: 'pass', score: 1 } } };
  const gate = { passed: true, reasons: [] };
  const bare = { version: 1, snapshot: '', gate, criteria: [{ name: 'Same' }], cases: [passed] };
  function withBaseline(changes) {
    write('base.json', JSON.stringify({ ...bare, ...changes }));
    return run('eval', ['--baseline', 'base.json']);
  }
  expect(withBaseline({})).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no fingerprints'),
  });
  for (const [changes, message] of [
    [{ version: 2 }, 'Update Goldsheet'],
    [{ cases: [passed, passed] }, 'duplicate case ids: a'],
    [{ cases: [{ ...passed, verdicts: {} }] }, 'cases[0].verdicts.Same'],
    [{ shard: { index: 1, count: 2, source: '' } }, 'only shard 1/2'],
  ]) {
    const stderr = expect.stringContaining(message);
    expect(withBaseline(changes)).toMatchObject({ status: 2, stderr, report: undefined });
  }
});
