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

function runOurs(node: string, folder: string, count: number) {
  writeFileSync(join(folder, 'cases.jsonl'), asLines(casesOf(count)));
  const criteria = checks.map(([ours]) => ours);
  const suite = { version: 1, cases: 'cases.jsonl', output: { column: 'answer' }, criteria };
  writeFileSync(join(folder, 'suite.json'), JSON.stringify(suite));
  const args = [commandPath, 'eval', 'suite.json', '--report', 'ours.json'];
  const tries = Array.from({ length: 5 }, () => measure(node, args, folder));
  for (const { status, stderr } of tries) expect(status, stderr).toBe(1);
  const median = (key: keyof Cost) => tries.map((each) => each[key]).sort((a, b) => a - b)[2];
  const verdicts = readJson(join(folder, 'ours.json')).cases.map(({ id, verdicts }) =>
    [id, ...Object.values(verdicts).map(({ status }) => status === 'pass')].join(),
  );
  expect(verdicts).toHaveLength(count);
  return { ms: median('ms'), cpuMs: median('cpuMs'), mib: median('mib'), verdicts };
}

function runTheirs(node: string, script: string, folder: string, count: number) {
  const tests = casesOf(count).map((vars) => ({ vars }));
  writeFileSync(join(folder, 'tests.jsonl'), asLines(tests));
  const config = {
    prompts: ['{{answer}}'],
    providers: ['echo'],
    defaultTest: { assert: checks.map(([, theirs]) => theirs) },
    tests: 'file://tests.jsonl',
  };
  writeFileSync(join(folder, 'promptfoo.json'), JSON.stringify(config));
  const switchedOff = ['TELEMETRY', 'UPDATE', 'SHARING', 'REMOTE_GENERATION', 'DEBUG_LOG'];
  const env = Object.fromEntries(switchedOff.map((name) => [`PROMPTFOO_DISABLE_${name}`, '1']));
  const lean = ['--no-write', '--no-cache', '--no-share', '--no-table', '--no-progress-bar'];
  const args = [script, 'eval', '-c', 'promptfoo.json', '-o', 'theirs.jsonl', ...lean];
  const { status, stderr, ...cost } = measure(node, args, folder, env);
  // Its code for "some tests failed".
  expect(status, stderr).toBe(100);
  const verdicts = readFileSync(join(folder, 'theirs.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .sort((a, b) => a.testIdx - b.testIdx)
    .map(({ vars, gradingResult }) =>
      [vars.id, ...gradingResult.componentResults.map(({ pass }) => pass)].join(),
    );
  return { ...cost, verdicts };
}

test('recorded outputs, beside promptfoo', async ({ page, folder }) => {
  test.setTimeout(30 * 60_000);
  const { node, script } = installPromptfoo();
  const ours = runOurs(node, folder, 10_000);
  const theirs = runTheirs(node, script, folder, 10_000);
  expect(ours.verdicts).toEqual(theirs.verdicts);
  const large = runOurs(node, folder, 100_000);

  const table = new Table('promptfoo');
  const beside = `promptfoo ${version}`;
  const seconds = (ms: number) => `${(ms / 1000).toFixed(2)} s`;
  table.compare({ work: 'Time', ours: ours.ms, beside, theirs: theirs.ms, atMost: 1 / 25 });
  table.add('Times faster', (theirs.ms / ours.ms).toFixed(1), '', '', '≥ 25', '');
  table.add('CPU time', seconds(ours.cpuMs), `${beside}: ${seconds(theirs.cpuMs)}`, '', '', '');
  const memory = { work: 'Peak memory', unit: 'MiB' };
  table.compare({ ...memory, ours: ours.mib, beside, theirs: theirs.mib, atMost: 1 / 4 });
  const growth = { beside: '10,000 cases', atMost: 11 };
  table.compare({ work: 'Time, 100,000 cases', ours: large.ms, theirs: ours.ms, ...growth });
  const largeMemory = { ...memory, work: 'Peak memory, 100,000 cases' };
  table.compare({ ...largeMemory, ours: large.mib, theirs: ours.mib, ...growth });
  await table.publish(page, '10,000 recorded outputs and 4 criteria; all 40,000 verdicts agree.');
});
