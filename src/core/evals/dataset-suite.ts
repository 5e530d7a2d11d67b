import { stringify } from 'yaml';
import type { Case, Column, ColumnSource, DatasetContent, Output } from '#core/dataset/model';
import { freeName } from '#core/dataset/names';
import { orderBetween } from '#core/dataset/order';
import { outputFromColumn } from '#core/dataset/outputs';
import { exportFile } from '#core/formats/export';
import { expectedColumnOf } from '#core/grading/columns';
import { Problem } from '#core/problem';
import { suiteVersion, type Suite } from './suite';

export const suiteFileNames = { suite: 'suite.yaml', cases: 'cases.jsonl' } as const;

export interface SuiteTexts {
  readonly suite: string;
  /** In chunks, made as they are asked for. */
  readonly cases: Iterable<string>;
}

const preface = `# Run with: goldsheet eval ${suiteFileNames.suite}
# The outputs are recorded ones: to notice a change in your application, write its new answers
# into the column that "output" names.
`;
const gateExample = `# With no threshold, every graded case must pass. To allow some failures:
# gate:
#   minPassRate: 0.9
`;

/** The files on which `goldsheet eval` gives the verdicts that the sheet gives. */
export function suiteFromDataset(dataset: DatasetContent): SuiteTexts {
  checkRunnable(dataset);
  const { columns, cases, source } = withOutputsInColumn(dataset);
  const { name, description, guidelines } = dataset.settings;
  const suite: Suite = {
    version: suiteVersion,
    name,
    description,
    guidelines,
    cases: suiteFileNames.cases,
    output: {
      column: (columns.find(({ id }) => id === source.column) as Column).name,
      extract: source.jsonPath ? { jsonPath: source.jsonPath } : undefined,
      empty: cases.some(({ output }) => !output) ? 'skip' : undefined,
    },
    criteria: dataset.criteria.map(({ config: { name, ...rest } }) => ({ name, ...rest })),
  };
  return {
    suite: preface + stringify(suite, { lineWidth: 0, aliasDuplicateObjects: false }) + gateExample,
    cases: exportFile('jsonl', {
      // As JSON values, cells would lose their white space, and a verdict can depend on it.
      columns: columns.map((column) => ({ ...column, json: false })),
      cases: cases.map(({ output, ratings, ...rest }) => rest),
      criteria: [],
      verdictOf: () => undefined,
      viewer: '',
    }),
  };
}

function checkRunnable({ columns, criteria, cases }: DatasetContent): void {
  if (!cases.some(({ output }) => output)) {
    throw new Problem(
      'CI needs outputs to grade. Choose “Use as outputs” in a column’s menu first.',
    );
  }
  if (criteria.length === 0) {
    throw new Problem('CI needs a criterion to grade with. Add one with the + after “output”.');
  }
  for (const { config } of criteria) {
    const expected = expectedColumnOf(config);
    if (expected !== undefined && !columns.some(({ name }) => name === expected)) {
      throw new Problem(`“${config.name}” reads the deleted column ${expected}. Edit it first.`);
    }
  }
}

/** The outputs' own column if it still holds them, else a new one that does. */
function withOutputsInColumn({ settings, columns, cases }: DatasetContent): {
  columns: readonly Column[];
  cases: readonly Case[];
  source: ColumnSource;
} {
  const source = settings.outputSource;
  const isIntact =
    source?.kind === 'column' &&
    columns.some(({ id }) => id === source.column) &&
    cases.every((testCase) => isSameOutput(testCase.output, outputFromColumn(testCase, source)));
  if (isIntact) return { columns, cases, source };

  const name = freeName('recorded_output', new Set(columns.map((column) => column.name)));
  const column = { id: `new:${name}`, order: orderBetween(columns.at(-1)), name };
  // Bare text cannot tell an empty or failed output from none.
  const needsJson = cases.some(({ output }) => output?.text === '');
  const cellFor = ({ text, error }: Output): string =>
    needsJson ? JSON.stringify(error === undefined ? { text } : { error }) : text;
  return {
    columns: [...columns, column],
    cases: cases.map((each) =>
      each.output ? { ...each, cells: { ...each.cells, [column.id]: cellFor(each.output) } } : each,
    ),
    source: { kind: 'column', column: column.id, jsonPath: needsJson ? '$.text' : undefined },
  };
}

function isSameOutput(a: Output | undefined, b: Output | undefined): boolean {
  return a?.text === b?.text && a?.error === b?.error;
}
