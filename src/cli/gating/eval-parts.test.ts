import { rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith, startEval, statuses } from '../testing/command';
import { project, same } from '../testing/gating';
import { equalsBest, serverForTest, suiteFolder } from '../testing/suites';

test('each repeat has a reply of its own, in the cache too, and flaky cases are named', async () => {
  const server = await serverForTest();
  let asked = 0;
  server.onChat = ({ prompt }) => (prompt === 'Perú' && ++asked !== 2 ? 'Lima' : 'No sé');
  const folder = suiteFolder(`
models: { m: { provider: openai-compatible, baseUrl: "${server.baseUrl}", model: small } }
output: { prompt: { model: m, messages: ["{{ country }}"] } }
repeat: 2
criteria: [${equalsBest}]`);
  const first = await startEval(folder, ['--repeat', '4']);
  const [peru] = first.report.cases;
  expect([first.status, server.chats.length, peru.output]).toEqual([1, 8, 'No sé']);
  expect(peru.repeats.map(({ output }) => output)).toEqual(['Lima', 'No sé', 'Lima', 'Lima']);
  expect(first.report.criteria[0]).toMatchObject({
    pass: 0,
    flaky: [peru.id],
    passK: [3 / 8, 1 / 4, 1 / 8, 0].map((it) => expect.closeTo(it)),
  });
  expect(first.report.usage.outputs.measured).toBe(8);
  expect(first.stdout).toMatch(/\(flaky\)[^]*Passed 3 of 4 repeats[^]*pass\^4 +Flaky\n.*37\.5%/);
  const again = await startEval(folder, ['--repeat', '4']);
  expect([again.report, server.chats.length]).toEqual([first.report, 8]);
  expect((await startEval(folder)).report.repeat).toBe(2);
});

test('shards with repeats join into the report of one run, unless their repeats differ', () => {
  const { set, run } = project();
  set('aP bF cP dP eS', { repeat: 2 });
  for (const index of [1, 2]) run('eval', ['--shard', `${index}/2`], `${index}.json`);
  expect(run('gate', ['1.json', '2.json']).report).toEqual(run('eval').report);
  for (const [repeat, times] of [
    ['3', '3 times'],
    ['1', '1 time'],
  ]) {
    run('eval', ['--shard', '2/2', '--repeat', repeat], '2.json');
    expect(run('gate', ['1.json', '2.json']).stderr).toContain(`ran each case ${times}, not 2`);
  }
});

test('--case and --criterion run a part, against that part of a baseline', () => {
  const { set, run } = project();
  const criteria = [{ name: 'Short', type: 'length', max: 2 }, same];
  set('aP bP cP', { criteria });
  run('eval', [], 'baseline.json');
  set('aP bF cF', { criteria });
  const part = (...flags) => run('eval', [...flags, '--baseline', 'baseline.json']);
  expect(part('--case', 'a').status).toBe(0);
  const { status, report } = part('--case', 'b', '--case', 'a', '--criterion', 'Same');
  expect([status, report.cases.map(({ id }) => id)]).toEqual([1, ['a', 'b']]);
  expect(report.criteria).toMatchObject([{ name: 'Same', baseline: { broken: 1 } }]);

  run('eval', ['--criterion', 'Same'], 'part.json');
  for (const [command, flags, message] of [
    ['eval', ['--baseline', 'part.json'], 'part.json is no baseline'],
    ['gate', ['part.json'], 'only some cases or criteria'],
    ['eval', ['--case', 'a', '--case', 'z'], 'no case “z”'],
    ['eval', ['--criterion', 'same'], 'no criterion “same”. Its criteria are: Short, Same'],
    ['eval', ['--case', 'a', '--baseline', 'report.json'], 'must not replace its baseline'],
    ['eval', ['--repeat', '101'], 'from 1 to 100'],
  ]) {
    expect(run(command, flags)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  }
});

test('a blank row is not sent to a model, with a notice, unless it must pass', async () => {
  const server = await serverForTest();
  const folder = folderWith({
    'cases.csv': 'case_id,q,case_must_pass\nfull,hola,\nblank,,\nmeant,,true\n',
    'suite.yaml': `version: 1
cases: cases.csv
models: { m: { provider: openai-compatible, baseUrl: "${server.baseUrl}", model: small } }
output: { prompt: { model: m, messages: ["Di: {{ q }}"] } }
criteria: [{ name: Said, type: length, min: 1 }]`,
  });
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { report, stderr } = await startEval(folder);
  expect(statuses(report, 'Said')).toEqual(['pass', 'skip', 'pass']);
  expect(stderr).toContain('Skipped 1 blank row: blank.');
});
