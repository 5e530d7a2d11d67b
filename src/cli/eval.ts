import { createHash } from 'node:crypto';
import { sourceColumnOf, cellOf, type Case, type DatasetContent } from '#core/dataset/model';
import { decideGate } from '#core/evals/gate';
import {
  identifiedCriteria,
  outputColumnOf,
  reportJson,
  summarizeCriteria,
} from '#core/evals/report';
import { resultsOf, splitOf, type Split } from '#core/evals/results';
import { snapshotLines } from '#core/evals/snapshot';
import type { Suite } from '#core/evals/suite';
import { modelUses } from '#core/evals/suite-keys';
import { Problem } from '#core/problem';
import { exitCodes } from './exit-codes';
import { writePieces } from './files';
import { gradeAll } from './grade';
import { loadSuite } from './load-suite';
import type { CallOptions } from './run-calls';
import { summaryOf } from './summary';
import { notify } from './terminal';

export interface EvalOptions extends CallOptions {
  readonly report?: string;
  readonly minPassRate?: number;
  readonly split?: Split;
}

const exitCodeFor = {
  passed: exitCodes.done,
  failed: exitCodes.gateFailed,
  blocked: exitCodes.couldNotRun,
};

/** Returns the exit code. */
export async function evaluate(suitePath: string, options: EvalOptions): Promise<number> {
  const file = await loadSuite(suitePath);
  const { suite, dataset } = file;
  const { split, minPassRate = suite.gate?.minPassRate } = options;
  const cases = dataset.cases.filter((testCase) => !split || splitOf(testCase) === split);
  if (cases.length === 0) {
    throw new Problem(`${suite.cases} has no cases${split ? ` in the ${split} split` : ''}.`);
  }

  // Only a suite that makes calls pays for loading the providers.
  const { cases: results, usage } = makesCalls(suite)
    ? await (await import('./run-calls')).runCalls(suitePath, file, { ...dataset, cases }, options)
    : { cases: resultsOf(cases, await gradeAll(dataset.criteria, dataset.columns, cases)) };
  const gate = decideGate({ ...suite, gate: { ...suite.gate, minPassRate } }, results);
  gate.notices.forEach(notify);
  const criteria = summarizeCriteria(identifiedCriteria(dataset), results);
  const outputColumn = outputColumnOf(dataset);
  const report = { name: suite.name, split, outputColumn, gate, criteria, cases: results, usage };

  if (options.report !== undefined) {
    await writePieces(options.report, reportJson(report, snapshotOf(dataset)));
  }
  process.stdout.write(summaryOf(report, (index) => firstInput(dataset, cases[index] as Case)));
  return exitCodeFor[gate.outcome];
}

function makesCalls(suite: Suite): boolean {
  return suite.output.column === undefined || !!suite.columns || modelUses(suite).length > 0;
}

function snapshotOf(dataset: DatasetContent): string {
  const hash = createHash('sha256');
  for (const line of snapshotLines(dataset, sourceColumnOf(dataset.settings))) hash.update(line);
  return hash.digest('hex');
}

/** Enough to recognise a case by. */
function firstInput({ columns, settings }: DatasetContent, testCase: Case): string {
  const column = columns.find(({ id, name }) => name !== 'id' && id !== sourceColumnOf(settings));
  return column ? cellOf(testCase, column.id) : '';
}
