import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseSuite } from '#core/suite/parse';
import { startEval } from '../testing/command';
import { project } from '../testing/gating';
import { equalsBest, serverForTest, suiteFolder } from '../testing/suites';

test('the summaries compare each variant with the output, and a second run is cached', async () => {
  const server = await serverForTest();
  let calls = 0;
  server.onChat = ({ prompt, system }) => {
    calls++;
    if (!system) return prompt === 'Chile' ? 'Santiago' : 'Cusco';
    // On Perú it prefers Lima; on Chile, whichever comes first.
    const isSecond = prompt.includes('Cusco') && prompt.indexOf('Cusco') < prompt.indexOf('Lima');
    return JSON.stringify({ reason: 'So.', winner: isSecond ? 'second' : 'first' });
  };
  const folder = suiteFolder(`models:
  m: { provider: openai-compatible, baseUrl: "${server.baseUrl}", model: small, price: { input: 1, output: 2 } }
output: { column: best_answer }
variants: { "a|b": { prompt: { model: m, messages: ["{{ country }}"] } } }
criteria:
  - ${equalsBest}
  - { name: Better, type: pairwise, against: a|b, model: m, rubric: Be right. }
  - { name: Back, type: pairwise, against: output, model: m, rubric: Be correct. }`);
  const markdown = join(folder, 'summary.md');
  const { status, stdout, report } = await startEval(folder, ['--markdown', markdown]);
  expect(status).toBe(0);
  expect(report.criteria[1].pairwise).toEqual({
    against: 'a|b',
    ...{ wins: 1, ties: 1, losses: 0, winRate: 0.75, orderFlips: 1 },
    interval: [expect.closeTo(0.198, 3), expect.closeTo(0.973, 3)],
  });
  expect(stdout).toMatch(/^output \(main\) +2 +0 +100.0% +- +- +- +- +-$/m);
  expect(stdout).toMatch(/^a\|b +1 +1 +50.0% +0 +1 +1.0000 +0\.0\d+ +[\d,]+ ms$/m);
  expect(stdout).toMatch(/^Better: output against a\|b +1 +1 +0 +75.0% +19.8% to 97.3% +1$/m);
  expect(stdout).toMatch(/^Back: a\|b against output +0 +1 +1 +25.0%/m);
  expect(readFileSync(markdown, 'utf8')).toContain(
    '| `a\\|b`: `Capital` | 1 | 1 | 0 | 0 | 50.0% | 0 | 1 | 1.0000 |',
  );

  // The rival's outputs are made even where no variant is graded.
  const paid = calls;
  const flags = ['--no-variants', '--baseline', join(folder, 'baseline.json')];
  writeFileSync(flags[2], JSON.stringify(report));
  const again = await startEval(folder, flags);
  expect([again.status, again.report.variants, calls]).toEqual([0, undefined, paid]);
  expect(again.report.cases).toEqual(report.cases);
  expect((await startEval(folder, ['--criterion', 'Back'])).status).toBe(2);
}, 60_000);

test('joined shards give the report of one run, and a part has only its cases', () => {
  const { run, set, read } = project();
  const cases = [...'abcdef'].map((id, at) => {
    return { id, wanted: 'sí', answer: { text: at % 2 ? 'sí' : 'no' }, old: at < 2 ? 'sí' : 'no' };
  });
  set(cases, { variants: { old: { column: 'old' } }, repeat: 2 });
  const { report } = run('eval', [], 'whole.json');
  expect(report.variants[0].overall).toMatchObject({
    pass: 2,
    againstOutput: { fixed: 1, broken: 2 },
  });
  for (const index of [1, 2]) run('eval', ['--shard', `${index}/2`], `${index}.json`);
  expect(run('gate', ['1.json', '2.json']).status).toBe(1);
  expect(read('report.json')).toBe(read('whole.json'));

  run('eval', ['--shard', '2/2', '--no-variants'], '2.json');
  expect(run('gate', ['1.json', '2.json']).stderr).toContain('its variants are none, not old');
  const part = run('eval', ['--case', 'b']).report;
  expect(part.variants[0].cases.map(({ id }) => id)).toEqual(['b']);
}, 60_000);

const pairwise =
  '  - { name: Better, type: pairwise, model: m, rubric: Be right.,\n      against: nope }';
test.each([
  [
    'variants: { old: { column: a } }',
    /line 8: There is no variant named “nope”.*are: old, output/,
  ],
  ['variants:', /line 8: There is no variant named “nope”.*Add it under/],
  ['variants: { 1: { column: a }, "1": { column: b } }', /line 5: Another variant has this name/],
  ['variants: { old: { colum: a } }', /line 5: Unknown key “colum” in variants.old/],
  ['variants: [old]', /line 5: variants: Give each a name and a source/],
])('a fault names its line: %s', (variants, message) => {
  const suite = `version: 1\ncases: c.csv\nmodels: { m: { provider: openai, model: small } }\noutput: { column: a }\n${variants}\ncriteria:\n${pairwise}`;
  expect(() => parseSuite(suite, 'suite.yaml')).toThrow(message);
});
