import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { reportJson } from '#core/report/report-json';
import { folderWith } from '../cli/testing/command';
import { CaseReader } from './case-reader';
import { loadSuite } from './load-suite';
import { runSuite } from './run-suite';
import { shelfFor } from './shelf';

async function loaded() {
  const folder = folderWith({
    'suite.yaml': `version: 1
cases: a.csv
output: { column: answer }
variants: { old: { column: old } }
criteria: [{ name: Same, type: equals, expected: { column: wanted } }]`,
    'a.csv': 'id,wanted,answer,old,case_split\na,sí,sí,no,dev\nb,sí,no,sí,dev\nc,sí,no,no,holdout',
  });
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return loadSuite(join(folder, 'suite.yaml'), () => {});
}

async function outcomeOf(file, options) {
  const reader = new CaseReader(file.dataset, true);
  let progress;
  const run = await runSuite(file, {
    ...{ cache: false, tell() {}, onProgress: (latest) => (progress = latest) },
    ...{ ...options, reader, shelf: shelfFor(file.dataset) },
  });
  return { progress, report: [...reportJson(run, reader.snapshot)].join('') };
}

test.each([
  ['that makes no calls', {}, 1],
  ['of a split', { split: 'dev' }, 1],
  ['with repeats', { repeat: 2 }, 2],
  ['that makes calls', { task: async () => ({ text: 'sí' }) }, 2],
])('a run %s reads a large file as seldom as it can', async (_, options, expected) => {
  const file = await loaded();
  const { cases } = file.dataset;
  let passes = 0;
  const streamed = { length: cases.length, [Symbol.iterator]: () => (passes++, cases.values()) };
  const large = { ...file, dataset: { ...file.dataset, cases: streamed } };
  expect(await outcomeOf(large, options)).toEqual(await outcomeOf(file, options));
  expect(passes).toBe(expected);
});
