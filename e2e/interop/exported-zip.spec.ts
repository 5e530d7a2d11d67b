import type { Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { folderWith } from '../../src/cli/testing/command';
import { pythonCriterion } from '../../src/core/ci-export/python-criteria';
import { columnsNamed } from '../../src/core/grading/testing/grade';
import { expect, test } from '../testing/models';
import { expectCases, expectColumn, importText } from '../testing/sheet';
import { downloaded } from '../testing/storage';
import { python, runProgram } from './python';

async function exportZip(page: Page) {
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name: 'For CI' }).click();
  // A second export would otherwise keep the repository's.
  await page.getByLabel('Baseline', { exact: true }).selectOption('sheet');
  await expect(page.getByRole('dialog')).toContainText('cannot notice a change');
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download' }).click();
  return readFileSync(await (await download).path());
}

test('the zip gates in its workflow and in pytest', async ({ page, server }) => {
  test.slow();
  await page.goto('/');
  await page.getByRole('button', { name: /Model-written sample Support triage/i }).click();
  await expectCases(page, 30);
  await page.getByRole('button', { name: 'Evaluate', exact: true }).click();
  await expectColumn(page, 'Category', [/PASS/, /PASS/, /PASS/, /FAIL/]);
  const zip = await exportZip(page);
  expect(zip.equals(await exportZip(page))).toBe(true);

  const files = unzipSync(zip);
  const root = folderWith(files);
  const workflow = Object.keys(files)[0];
  const { defaults, steps } = parse(readFileSync(join(root, workflow), 'utf8')).jobs.gate;
  const folder = join(root, defaults.run['working-directory']);
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const write = (name, value) => writeFileSync(join(folder, name), JSON.stringify(value));
  const gate = () =>
    runProgram(steps.find(({ name }) => name === 'Grade and gate').run.split(' '), folder);
  const pytest = () =>
    runProgram(['pytest', '-q', '--color=no', '--tb=short', 'test_goldens.py'], folder);
  const goldens = JSON.parse(read('goldens.json'));

  await test.step('good outputs pass, known failures and all', async () => {
    expect(await runProgram(['actionlint', workflow], root)).toEqual({
      status: 0,
      stdout: '',
      stderr: '',
    });
    const known = JSON.parse(read('criteria.json')).flatMap((it) =>
      it.leftOut ? [] : it.knownFailures,
    ).length;
    expect(known).toBeGreaterThanOrEqual(4);
    expect(await pytest()).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(` ${known} xfailed`),
    });
    expect(await gate()).toMatchObject({ status: 0 });
    expect(read('results/junit.xml')).toContain('<testsuite');
    expect(read('results/summary.md')).toContain('Category');
  });

  await test.step('one regression fails both', async () => {
    write('goldens.json', goldens.with(0, { ...goldens[0], actual_output: 'No idea' }));
    const [first, ...rest] = read('cases.jsonl').split('\n');
    const broken = { item: { ...JSON.parse(first).item, recorded_output: 'No idea' } };
    writeFileSync(join(folder, 'cases.jsonl'), [JSON.stringify(broken), ...rest].join('\n'));
    expect(await gate()).toMatchObject({ status: 1 });
    expect(await pytest()).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('FAILED test_goldens.py::test_golden[t01-Category]'),
    });
  });

  await test.step('model criteria run as DeepEval’s metrics', async () => {
    const reply = { reason: 'Fine', score: 1, truths: ['a'], claims: ['b'], statements: ['b'] };
    server.onChat = () =>
      JSON.stringify({ ...reply, verdicts: [{ verdict: 'borderline', reason: 'Unsaid' }] });
    const models = {
      fake: { provider: 'openai-compatible', model: 'fake-chat', baseUrl: `${server.origin}/v1` },
    };
    const examples = [{ output: 'Too long', pass: false, case: 'unsent' }];
    const criteria = [
      { type: 'judge', model: 'fake', rubric: '{{output}} follows """{{policy}}"""', examples },
      { type: 'faithfulness', model: 'fake', context: 'policy' },
      { type: 'relevancy', model: 'fake', input: 'policy' },
      { type: 'javascript', code: 'return true' },
    ].map((it) =>
      pythonCriterion(
        { name: it.type, ...it },
        { columns: columnsNamed('policy'), cases: [] },
        models,
      ),
    );
    write(
      'criteria.json',
      criteria.map((it) => ({ ...it, knownFailures: [] })),
    );
    write('goldens.json', [{ ...goldens[0], custom_column_key_values: { policy: 'Sé breve' } }]);
    const { stdout } = await pytest();
    // An unsupported claim fails only with penalize_ambiguous_claims.
    expect(stdout).toContain('1 failed, 2 passed, 1 skipped');
    expect(stdout).toContain('Faithfulness (score: 0');
    expect(server.requests[0].text).toContain('policy: S');
    expect(server.requests[0].text).toMatch(/Example 1, which does not meet.*Too long/);
    expect(server.requests[0].text).not.toContain('unsent');
  });
  rmSync(root, { recursive: true });
});

test('DeepEval loads golden JSON with every field intact', async ({ page }) => {
  const golden = {
    input: '¿Dónde está "東京"?\n😀',
    actual_output: 'Aquí',
    expected_output: '007',
    retrieval_context: ['a | b', 'c'],
    context: ['d'],
    name: 'first',
    comments: 'NA',
    source_file: 'faq.md',
    tools_called: [{ name: 'find', inputParameters: { id: 7 } }],
    expected_tools: [{ name: 'search' }],
    additional_metadata: { team: ['billing'] },
    custom_column_key_values: { region: 'Perú' },
  };
  await importText(page, JSON.stringify([golden]), 'goldens.json');
  await expectCases(page, 1);
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name: 'Golden JSON' }).click();
  const text = await downloaded(page, () => page.getByRole('button', { name: 'Download' }).click());
  const folder = folderWith({ 'goldens.json': text });
  const loaded = await python(
    `from deepeval.dataset import EvaluationDataset
dataset = EvaluationDataset()
dataset.add_goldens_from_json_file(data)
result = [golden.model_dump(mode="json") for golden in dataset.goldens]`,
    join(folder, 'goldens.json'),
  );
  rmSync(folder, { recursive: true });
  const tools_called = [{ name: 'find', input_parameters: { id: 7 } }];
  expect(loaded).toMatchObject([{ ...golden, tools_called }]);
});
