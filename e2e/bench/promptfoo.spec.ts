import { expect } from '@playwright/test';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commandPath } from '../../src/cli/testing/command';
import { generateCases } from './harness/dataset';
import { test } from './harness/fixtures';
import { Table } from './harness/table';
import { installPromptfoo, version } from './promptfoo/install';
import { measure, type Cost } from './promptfoo/process';
import { pattern } from './sheet/goldsheet';

const maxDistance = 10;
const checks = [
  [
    { name: 'Same', type: 'equals', expected: { column: 'expected' } },
    { type: 'equals', value: '{{expected}}' },
  ],
  [
    { name: 'Mentions', type: 'contains', expected: { column: 'keyword' } },
    { type: 'contains', value: '{{keyword}}' },
  ],
  [
    { name: 'Cites', type: 'regex', pattern },
    { type: 'regex', value: pattern },
  ],
  [
    { name: 'Close', type: 'similarity', expected: { column: 'expected' }, maxDistance },
    { type: 'levenshtein', value: '{{expected}}', threshold: maxDistance },
  ],
];

const casesOf = (count: number) =>
  generateCases(count).map(({ ticket, answer, expected, keyword }) => ({
    id: ticket,
    answer,
    expected,
    keyword,
  }));
const asLines = (items: object[]) => items.map((item) => JSON.stringify(item)).join('\n');
const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));

function median(tries: Cost[]): Cost {
  const of = (key: keyof Cost) =>
    tries.map((each) => each[key]).sort((a, b) => a - b)[tries.length >> 1];
  return { ms: of('ms'), cpuMs: of('cpuMs'), mib: of('mib') };
}

/** In turns with the bare loop. */
function runOurs(node: string, folder: string, count: number, times: number) {
  writeFileSync(join(folder, 'cases.jsonl'), asLines(casesOf(count)));
  const criteria = checks.map(([ours]) => ours);
  const suite = { version: 1, cases: 'cases.jsonl', output: { column: 'answer' }, criteria };
  writeFileSync(join(folder, 'suite.json'), JSON.stringify(suite));
  const args = [commandPath, 'eval', 'suite.json', '--report', 'ours.json'];
  const loop = [join(import.meta.dirname, 'promptfoo', 'bare-loop.js'), pattern, `${maxDistance}`];
  const tries = Array.from({ length: times }, () => ({
    ours: measure(node, args, folder),
    bare: measure(node, loop, folder),
  }));
  for (const { ours, bare } of tries)
    expect([ours.status, bare.status], ours.stderr + bare.stderr).toEqual([1, 0]);
  const verdicts = readJson(join(folder, 'ours.json')).cases.map(({ id, verdicts }) =>
    [id, ...Object.values(verdicts).map(({ status }) => status === 'pass')].join(),
  );
  expect(verdicts).toHaveLength(count);
  const bare = readJson(join(folder, 'bare.json')).map(({ id, passes }) => [id, ...passes].join());
  expect(verdicts).toEqual(bare);
  const costs = (of: 'ours' | 'bare') => median(tries.map((each) => each[of]));
  return { ...costs('ours'), bare: costs('bare'), verdicts };
}

function runTheirs(node: string, script: string, folder: string, count: number, atOnce: number) {
  const tests = casesOf(count).map((vars) => ({ vars }));
  writeFileSync(join(folder, 'tests.jsonl'), asLines(tests));
  const config = {
    prompts: ['{{answer}}'],
    providers: ['echo'],
    defaultTest: { assert: checks.map(([, theirs]) => theirs) },
    tests: 'file://tests.jsonl',
  };
  writeFileSync(join(folder, 'promptfoo.json'), JSON.stringify(config));
  const switchedOff = [
    ...['TELEMETRY', 'UPDATE', 'SHARING', 'REMOTE_GENERATION', 'DEBUG_LOG', 'ERROR_LOG'],
    ...['ADAPTIVE_SCHEDULER', 'TEMPLATE_ENV_VARS', 'REF_PARSER', 'CONVERSATION_VAR'],
  ];
  const env = Object.fromEntries(switchedOff.map((name) => [`PROMPTFOO_DISABLE_${name}`, '1']));
  const lean = ['--no-write', '--no-cache', '--no-share', '--no-table', '--no-progress-bar'];
  const args = [
    script,
    'eval',
    '-c',
    'promptfoo.json',
    '-o',
    'theirs.json',
    '-j',
    `${atOnce}`,
    ...lean,
  ];
  const { status, stderr, ...cost } = measure(node, args, folder, env);
  // Its code for "some tests failed".
  expect(status, stderr).toBe(100);
  const verdicts = readJson(join(folder, 'theirs.json'))
    .results.results.sort((a, b) => a.testIdx - b.testIdx)
    .map(({ vars, gradingResult }) =>
      [vars.id, ...gradingResult.componentResults.map(({ pass }) => pass)].join(),
    );
  return { ...cost, atOnce, verdicts };
}

test('recorded outputs, beside promptfoo', async ({ page, folder }) => {
  test.setTimeout(30 * 60_000);
  const { node, script } = installPromptfoo();
  const ours = runOurs(node, folder, 10_000, 11);
  const settings = [4, 32, 256].map((atOnce) => runTheirs(node, script, folder, 10_000, atOnce));
  for (const { verdicts } of settings) expect(verdicts).toEqual(ours.verdicts);
  const [theirs] = settings.toSorted((a, b) => a.ms - b.ms);
  const large = runOurs(node, folder, 100_000, 3);

  const table = new Table('promptfoo');
  const beside = `promptfoo ${version}`;
  const seconds = (ms: number) => `${(ms / 1000).toFixed(2)} s`;
  const time = { work: 'Time', ours: ours.ms };
  table.compare({ ...time, beside: 'a bare loop', theirs: ours.bare.ms, atMost: 2.5 });
  const times = theirs.ms / ours.ms;
  const fastest = `${beside} with -j ${theirs.atOnce}: ${seconds(theirs.ms)}`;
  table.add('Times faster', times.toFixed(1), fastest, '', '≥ 60', times >= 60 ? 'yes' : '**no**');
  for (const { atOnce, ms } of settings.filter((each) => each !== theirs))
    table.add(`promptfoo with -j ${atOnce}`, '', seconds(ms), '', '', '');
  table.add('CPU time', seconds(ours.cpuMs), `${beside}: ${seconds(theirs.cpuMs)}`, '', '', '');
  const memory = { work: 'Peak memory', unit: 'MiB' };
  table.compare({ ...memory, ours: ours.mib, beside, theirs: theirs.mib, atMost: 1 / 4 });
  const growth = { beside: '10,000 cases', atMost: 11 };
  table.compare({ work: 'Time, 100,000 cases', ours: large.ms, theirs: ours.ms, ...growth });
  const largeMemory = { ...memory, work: 'Peak memory, 100,000 cases' };
  table.compare({ ...largeMemory, ours: large.mib, theirs: ours.mib, ...growth });
  await table.publish(page, '10,000 recorded outputs and 4 criteria; all 40,000 verdicts agree.');
});
