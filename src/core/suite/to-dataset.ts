import type { ImportedFile, LongFile } from '#core/formats/import';
import { systemRules } from '#core/formats/system-columns';
import type { CriterionConfig } from '#core/grading/criterion';
import {
  answeredColumn,
  sampleSize,
  withInput,
  withInputSettled,
} from '#core/grading/input-column';
import {
  cellOf,
  columnSourceOf,
  holdsOutputs,
  type Case,
  type DatasetContent,
  type Settings,
  type Setup,
  type Variant,
  type VariantId,
  type VariantSettings,
} from '#core/model/dataset';
import { extended } from '#core/model/extended';
import { newId } from '#core/model/ids';
import { variableName, type SystemColumn } from '#core/model/names';
import { ordersBetween } from '#core/model/lists/order';
import { outputFromColumn } from '#core/model/outputs';
import { repeatedTexts } from '#core/model/lists/repeated-texts';
import { mapped } from '#core/model/lists/list';
import { firstOf, type Sequence } from '#core/model/lists/sequence';
import { firstVariant, hasVariants } from '#core/model/variants';
import { listSome } from '#core/model/wording';
import { withStableIds } from './case-identity';
import { SuiteColumns } from './columns';
import { defaultOutputName, outputsOf, type SuiteOutput } from './outputs';
import type { SuiteFile } from './parse';
import { questionsFromSuite } from './questions';
import type { Suite, SuitePath } from './suite';

type LongDataset = Setup & { readonly cases: Sequence<Case> };

/**
 * A suite and its cases as a dataset: ids stable, recorded outputs filled, columns under their own
 * names. Other outputs, and retrieved cells, are left for the run to make.
 */
export function datasetFromSuite(file: SuiteFile, imported: ImportedFile): DatasetContent;
export function datasetFromSuite(file: SuiteFile, imported: LongFile): LongDataset;
export function datasetFromSuite(file: SuiteFile, imported: LongFile): LongDataset {
  const { suite } = file;
  const fault = systemColumnFault(imported);
  if (fault) throw file.problemAt(['cases'], `${suite.cases} ${fault}`);

  const columns = new SuiteColumns(file, imported.columns);
  const outputs = outputsOf(suite).map(([path, output], index) => ({
    id: index === 0 ? firstVariant : newId(),
    source: sourceOf(file, columns, output, path),
  }));
  const recorded = outputs.map(({ source }) => columnSourceOf(source));
  const { cases } = withStableIds({ ...imported, columns: columns.all }, ...recorded);
  const { name = 'Suite', description, guidelines, models, gate, timeoutSeconds, repeat } = suite;
  const orders = ordersBetween(undefined, undefined, suite.criteria.length);
  const graded = {
    name,
    description,
    guidelines,
    gate,
    timeoutSeconds,
    repeat,
    ...(models && { models }),
    ...outputs[0]?.source,
    ...((outputs.length > 1 || suite.outputName) && variantSettingsOf(suite, outputs)),
  };
  const questions = questionsFromSuite(file, columns, graded);
  const settings = { ...graded, ...(questions && { questions }) };
  const data = { settings, columns: columns.all, cases: firstOf(cases, sampleSize) };
  return {
    settings,
    columns: columns.all,
    criteria: suite.criteria.map((config, index) => ({
      id: newId(),
      order: orders[index] as string,
      config: settled(file, data, columns.inCriterion(config, index), index),
    })),
    cases: outputs.reduce<Sequence<Case>>(
      (filled, each) => withRecorded(filled, each, imported),
      cases,
    ),
  };
}

function settled(
  { problemAt }: SuiteFile,
  data: Omit<DatasetContent, 'criteria'>,
  given: CriterionConfig,
  index: number,
): CriterionConfig {
  const { settings, columns } = data;
  const config = withInputSettled(given, data, answeredColumn(data));
  // Only a criterion that cannot do without an input is left to guess among the outputs.
  const guessed = Reflect.get(withInput(config, columns), 'input') as unknown;
  const isOutputs = columns.some(({ id, name }) => name === guessed && holdsOutputs(settings, id));
  if (hasVariants(settings) && isOutputs && !('input' in config))
    throw problemAt(['criteria', index], 'Name the column of the question with “input”.');
  return config;
}

interface VariantSource {
  readonly id: VariantId;
  readonly source: VariantSettings;
}

function variantSettingsOf(
  { outputName = defaultOutputName, variants }: Suite,
  outputs: readonly VariantSource[],
): Pick<Settings, 'variants' | 'others'> {
  const names = [outputName, ...(variants?.keys() ?? [])];
  const orders = ordersBetween(undefined, undefined, names.length);
  const listed = outputs.map(({ id }, index) => {
    return [id, { id, order: orders[index], name: names[index] } as Variant] as const;
  });
  return {
    variants: Object.fromEntries(listed),
    ...(outputs.length > 1 && {
      others: Object.fromEntries(outputs.slice(1).map(({ id, source }) => [id, source])),
    }),
  };
}

function sourceOf(
  { problemAt }: SuiteFile,
  columns: SuiteColumns,
  output: SuiteOutput,
  within: SuitePath,
): VariantSettings {
  const { prompt, command, http, column, extract } = output;
  if (command) return { outputSource: { kind: 'command', command } };
  if (prompt) {
    const { system, messages } = prompt;
    columns.checkTemplates({ system, messages }, [...within, 'prompt']);
    const named = messages.map((message, index) =>
      'from' in message
        ? { from: columns.at([...within, 'prompt', 'messages', index, 'from'], message.from).name }
        : message,
    );
    return { outputSource: { kind: 'prompt' }, prompt: { ...prompt, messages: named } };
  }
  if (http) {
    columns.checkRequest(http, [...within, 'http']);
    return { outputSource: { kind: 'request' }, request: http };
  }
  // A program's task makes the outputs, or a linked suite has none yet.
  if (column === undefined) return {};
  const path = [...within, 'column'];
  const { id, retrieval } = columns.at(path, column);
  if (retrieval)
    throw problemAt(path, `To fetch the outputs themselves, use ${within.join('.')}.http.`);
  // An application that answers nothing must not slip through the gate ungraded.
  const empty = output.empty === 'skip' ? undefined : 'grade';
  const part = extract?.reply ? { reply: extract.reply } : { jsonPath: extract?.jsonPath };
  return { outputSource: { kind: 'column', column: id, ...part, empty } };
}

function withRecorded(
  cases: Sequence<Case>,
  { id, source }: VariantSource,
  { callErrors }: LongFile,
): Sequence<Case> {
  const recorded = columnSourceOf(source);
  if (!recorded) return cases;
  const errors = callErrors?.get(recorded.column);
  return mapped(cases, (each, place) => {
    const error = errors?.get(place);
    const output = error ? { text: '', error } : outputFromColumn(each, recorded);
    if (!output) return each;
    if (id === firstVariant) return extended(each, { output });
    return extended(each, { others: { ...each.others, [id]: { output } } });
  });
}

/**
 * Import keeps a system column with a bad value as plain data. A gate would then change its ids or
 * forget its must-pass cases unnoticed, so this finds the value. It completes "The file …".
 */
export function systemColumnFault(imported: LongFile): string | undefined {
  const repeated = imported.hasCaseIds ? imported.duplicateIds : repeatedIdsIn(imported);
  if (repeated.length > 0) {
    return `has duplicate case_id values: ${listSome(repeated)}. Give each case its own, or rename the column.`;
  }
  for (const name of ['case_split', 'case_must_pass'] as const) {
    const rule = systemRules[name];
    const textOf = keptAsData(imported, name);
    if (!rule || !textOf) continue;
    for (const each of imported.cases) {
      const text = textOf(each);
      if (text && !rule.accepts(text))
        return `has “${text}” in ${name}, which takes ${rule.expected}.`;
    }
  }
  return undefined;
}

function repeatedIdsIn(imported: LongFile): string[] {
  const idOf = keptAsData(imported, 'case_id');
  return idOf ? [...repeatedTexts(imported.cases, idOf).keys()] : [];
}

/** Reads the filled cells of the data column that had this header, if there is one. */
function keptAsData(
  { columns }: LongFile,
  name: SystemColumn,
): ((testCase: Case) => string | undefined) | undefined {
  const column = columns.find(({ header = '' }) => variableName(header) === name);
  return (
    column && ((each) => (cellOf(each, column.id).trim() ? cellOf(each, column.id) : undefined))
  );
}
