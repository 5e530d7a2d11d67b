import { newId } from '#core/dataset/ids';
import type { Case, Column, ColumnSource, DatasetContent } from '#core/dataset/model';
import { isReservedName, variableName } from '#core/dataset/names';
import { ordersBetween } from '#core/dataset/order';
import { outputFromColumn } from '#core/dataset/outputs';
import type { ImportedFile } from '#core/formats/import';
import { expectedColumnOf, renameColumn } from '#core/grading/columns';
import type { CriterionConfig } from '#core/grading/criterion';
import { withStableIds } from './case-identity';
import { listSome } from './figures';
import type { Suite } from './suite';
import type { SuiteFile, SuitePath } from './suite-file';

/** A suite and its cases as a dataset: ids stable, outputs filled, columns under their own names. */
export function datasetFromSuite(
  { suite, problemAt }: SuiteFile,
  imported: ImportedFile,
): DatasetContent {
  const { columns } = imported;
  const repeated = repeatedIds(imported);
  if (repeated.length > 0) {
    const message = `${suite.cases} has duplicate case_id values: ${listSome(repeated)}. Give each case its own, or rename the column.`;
    throw problemAt(['cases'], message);
  }

  function columnAt(path: SuitePath, given: string): Column {
    const column = findColumn(columns, given);
    if (column) return column;
    const names = listSome(
      columns.map(({ name }) => name),
      50,
    );
    throw problemAt(path, `${suite.cases} has no column “${given}”. Its columns are: ${names}.`);
  }

  function withColumnFound(config: CriterionConfig, index: number): CriterionConfig {
    const given = expectedColumnOf(config);
    if (given === undefined) return config;
    return renameColumn(
      config,
      given,
      columnAt(['criteria', index, 'expected', 'column'], given).name,
    );
  }

  const outputSource: ColumnSource = {
    kind: 'column',
    column: columnAt(['output', 'column'], suite.output.column).id,
    jsonPath: suite.output.extract?.jsonPath,
  };
  const { name = 'Suite', description, guidelines } = suite;
  const orders = ordersBetween(undefined, undefined, suite.criteria.length);
  return {
    settings: { name, description, guidelines, outputSource },
    columns,
    criteria: suite.criteria.map((config, index) => ({
      id: newId(),
      order: orders[index] as string,
      config: withColumnFound(config, index),
    })),
    cases: withStableIds(imported, outputSource.column).cases.map((testCase) =>
      withOutput(testCase, outputSource, suite.output.empty),
    ),
  };
}

/** Import turns a foreign `case_id` that repeats into data. A gate must not change ids unnoticed. */
function repeatedIds({ hasCaseIds, duplicateIds, columns, cases }: ImportedFile): string[] {
  const column = columns.find(({ header = '' }) => variableName(header) === 'case_id');
  if (hasCaseIds || !column) return duplicateIds;
  const seen = new Set<string>();
  const repeated = new Set<string>();
  for (const { cells } of cases) {
    const id = cells[column.id];
    if (id) (seen.has(id) ? repeated : seen).add(id);
  }
  return [...repeated];
}

/** By its name, else by its header in the file: `Best Answer`, or `output` for `output_2`. */
function findColumn(columns: readonly Column[], given: string): Column | undefined {
  const asName = variableName(given);
  return (
    columns.find(({ name }) => name === given) ??
    columns.find(({ header }) => header === given) ??
    columns.find(({ name }) => name === (isReservedName(asName) ? `${asName}_2` : asName))
  );
}

function withOutput(testCase: Case, source: ColumnSource, empty: Suite['output']['empty']): Case {
  const output = outputFromColumn(testCase, source);
  // An application that answers nothing must not slip through the gate ungraded.
  return !output && empty === 'skip' ? testCase : { ...testCase, output: output ?? { text: '' } };
}
