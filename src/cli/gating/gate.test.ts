import { expect, test } from 'vitest';
import { project, same } from '../testing/gating';

const many = (letters: string) => [...letters].map((each, index) => `c${index}${each}`).join(' ');

function inShards({ run }, count: number, flags: string[] = []) {
  return Array.from({ length: count }, (_, index) => {
    const path = `shard-${index + 1}.json`;
    return { path, ...run('eval', ['--shard', `${index + 1}/${count}`, ...flags], path) };
  });
}

test('joined shards give the very reports of one run', () => {
  const { set, run, read } = project();
  const suite = { criteria: [same, { name: '__proto__', type: 'regex', pattern: 'n' }] };
  set(`${many('PPPFPPSPFPPP')} hPh goneP`, suite);
  run('eval', [], 'base.json');
  set(`${many('PFPPPPSPFPFP')} hFh`, suite);
  const shards = inShards({ run }, 3, ['--split', 'dev']);
  expect(shards.map(({ status, report }) => [status, report.cases.length > 0])).toEqual(
    Array(3).fill([0, true]),
  );

  const flags = ['--baseline', 'base.json', '--junit', 'out.xml', '--markdown', 'out.md'];
  const written = (result) => ({ ...result, all: ['report.json', 'out.xml', 'out.md'].map(read) });
  const whole = written(run('eval', [...flags, '--split', 'dev']));
  expect([whole.status, whole.report.criteria[0].baseline.broken]).toEqual([1, 3]);
  const paths = shards.map(({ path }) => path).reverse();
  expect(written(run('gate', [...paths, ...flags]))).toEqual(whole);
});

test.each([
  ['aP', 0, 0],
  ['aF', 0, 1],
  ['aF!', 1, 1],
  ['aE', 2, 2],
  ['aS', 0, 2],
])('%s: its shard exits %i, an empty one 0, and the gate %i', (cases, ofShard, ofGate) => {
  const { set, run } = project();
  set(cases);
  const shards = inShards({ run }, 2);
  const codes = shards.map(({ status, report }) => [report.cases.length, status]).sort();
  expect(codes.flat()).toEqual([0, 0, 1, ofShard]);
  expect(run('gate', ['shard-1.json', 'shard-2.json']).status).toBe(ofGate);
});

test('missing, repeated and foreign shards are refused', () => {
  const { set, run, write } = project();
  const cases = many('PPPPPP');
  set(cases);
  const [first, second] = inShards({ run }, 2);
  const both = [first.path, second.path];
  function refuses(args, message) {
    const stderr = expect.stringContaining(message);
    expect(run('gate', args)).toMatchObject({ status: 2, stderr, report: undefined });
  }
  refuses([first.path], 'missing: 2/2');
  refuses([...both, first.path], 'are both shard 1/2');
  refuses([...both, '--split', 'dev'], 'it graded all cases');
  run('eval', ['--shard', '2/3'], 'third.json');
  refuses([first.path, 'third.json'], 'is shard 2/3');
  write('cut.json', JSON.stringify({ ...second.report, cases: second.report.cases.slice(1) }));
  refuses([first.path, 'cut.json'], 'No report holds the case');
  set(`${cases} newP`);
  refuses(both, 'its cases differ');
  set(cases, { criteria: [{ ...same, negate: true }] });
  refuses(both, 'its criteria differ');
  set(cases, { output: { column: 'answer' } });
  refuses(both, 'its outputs were not made');
  expect(run('eval', ['--shard', '0/2']).stderr).toContain('Use I/N');
});
