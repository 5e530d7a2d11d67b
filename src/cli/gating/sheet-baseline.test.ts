import { expect, test } from 'vitest';
import { baselineResults } from '#core/ci-export/baseline';
import { reportFromDataset } from '#core/report/dataset-report';
import { suiteFromDataset } from '#core/suite/from-dataset';
import { evalFiles } from '../testing/command';
import { same } from '../testing/gating';

test.each(['Lima', 'edited since'])('the sheet writes the command’s report: %s', (answer) => {
  const dataset = {
    settings: { name: 'Capitals', outputSource: { kind: 'column', column: 'answer' } },
    columns: ['wanted', 'answer'].map((name) => ({ id: name, name, order: 'a0' })),
    criteria: [{ id: 'same', order: 'a0', config: same }],
    cases: [
      { id: 'pe', cells: { wanted: 'Lima', answer }, output: { text: 'Lima' }, holdout: true },
    ],
  };
  const { suite, cases } = suiteFromDataset(dataset);
  const { report } = evalFiles({ 'suite.yaml': suite, 'cases.jsonl': [...cases].join('') });
  const output = { column: /^output:\n +column: (\w+)/m.exec(suite)[1] };
  const results = baselineResults(dataset, {
    dataset,
    verdictOf: () => report.cases[0].verdicts.Same,
  });
  const pieces = reportFromDataset(dataset, results, { output });
  expect(JSON.parse([...pieces].join(''))).toEqual(report);
});
