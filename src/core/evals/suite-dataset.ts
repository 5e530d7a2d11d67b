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
import { systemColumnFault } from './system-column-fault';

/** A suite and its cases as a dataset: ids stable, outputs filled, columns under their own names. */
export function datasetFromSuite(
  { suite, problemAt }: SuiteFile,
  imported: ImportedFile,
): DatasetContent {
  const { columns } = imported;
  const fault = systemColumnFault(imported);
  if (fault) throw problemAt(['cases'], `${suite.cases} ${fault}`);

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
