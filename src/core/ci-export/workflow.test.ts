import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { fitsWorkflow, workflowText } from './workflow';

const models = { m: { provider: 'openai', model: 'small' } };
const workflowOf = (suite) => parse(workflowText('triage', { criteria: [], ...suite }, false));

test('a suite that asks models keeps their replies, and tells a fork why it fails', () => {
  const { jobs, concurrency } = workflowOf({ models, output: { prompt: { model: 'm' } } });
  const [restore, save] = jobs.gate.steps.filter(({ uses }) => uses?.startsWith('actions/cache'));
  expect(restore.with.path).toBe('evals/triage/.goldsheet-cache');
  expect(save).toMatchObject({ if: '${{ always() }}', with: { path: restore.with.path } });
  expect(save.with.key.startsWith(restore.with['restore-keys'])).toBe(true);
  expect(jobs.gate.steps.find((step) => step.if?.includes('head.repo')).run).toMatch(
    /fork.*exit 1/,
  );
  expect(concurrency).toEqual({
    group: 'goldsheet-triage-${{ github.ref }}',
    'cancel-in-progress': true,
  });
});

test('recorded outputs need neither, and no action is on a retired Node', () => {
  const { steps } = workflowOf({ output: { column: 'answer' } }).jobs.gate;
  expect(JSON.stringify(steps)).not.toMatch(/cache\/|fork|@v[1-4]"/);
});

test('a linked suite is run where it is, unless its path could be read as code', () => {
  const suite = { criteria: [], output: { column: 'answer' } };
  const names = { suite: 'año 1.yaml', baseline: 'año 1.baseline.json' };
  const { defaults, steps } = parse(workflowText('t', suite, true, names.suite, names)).jobs.gate;
  expect(defaults.run['working-directory']).toBe('.');
  expect(steps[2].run).toContain("eval 'año 1.yaml' --baseline 'año 1.baseline.json' ");
  const paths = ['評価/año 1.yaml', '${{ x }}/suite.yaml', "it's.yaml", 'a/-b.yaml', 'a\n/b.yaml'];
  expect(paths.filter(fitsWorkflow)).toEqual(['評価/año 1.yaml']);
});
