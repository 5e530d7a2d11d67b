import { stringify } from 'yaml';
import { exportFile } from '#core/formats/export';
import { ungraded } from '#core/formats/export-source';
import { readsCalls } from '#core/grading/descriptors';
import {
  columnSourceOf,
  type Case,
  type Column,
  type ColumnSource,
  type DatasetContent,
  type Output,
  type GateRules,
  type CaseTable,
  type Variant,
} from '#core/model/dataset';
import { freeName, variableName } from '#core/model/names';
import { orderBetween } from '#core/model/lists/order';
import { isSameOutput } from '#core/model/conversation/reply';
import { hasCallsBesideText, outputFromColumn } from '#core/model/outputs';
import { Problem } from '#core/model/problem';
import { caseIn, settingsIn } from '#core/model/variants';
import { objectionToCriteria } from '#core/run/readiness';
import {
  generatedOutput,
  generatedVariant,
  otherVariants,
  suiteModels,
  suiteRetrievals,
} from './dataset-calls';
import { columnOutput, suiteFromSetup } from './definition';
import type { SuiteOutput } from './outputs';
import type { Suite } from './suite';
import { modelUses, secretNames } from './keys';
import { objectionToSecrets } from './typed-secrets';

export const suiteFileNames = { suite: 'suite.yaml', cases: 'cases.jsonl' } as const;

interface SuiteTexts {
  readonly suite: string;
  readonly definition: Suite;
  /** In chunks, made as they are asked for. */
  readonly cases: Iterable<string>;
}

const copyName = 'recorded_output';
const recordedNote = `# The outputs are recorded ones: to notice a change in your application, write its new answers
# into the column that "output" names.
`;
const gateExample = `# With no threshold and no baseline, every graded case must pass. To allow some failures:
# gate:
#   minPassRate: 0.9
`;

/**
 * The files on which `goldsheet eval` does what Output and Evaluate do in the sheet. The variant
 * that the dataset is projected on becomes `output`.
 */
export function suiteFromDataset(
  dataset: DatasetContent,
  gate: GateRules = dataset.settings.gate ?? {},
): SuiteTexts {
  const hasRules = Object.values(gate).some((limit) => limit !== undefined);
  const objection = objectionToSuite(dataset);
  if (objection) throw new Problem(objection);
  const { columns, cases, output, variants } = withOutputs(dataset);
  const criteria = dataset.criteria.map(({ config }) => config);
  const modelNames = modelUses({ output, variants, criteria }).map(([, model]) => model);
  const whole = suiteFromSetup(dataset, {
    cases: suiteFileNames.cases,
    models: suiteModels(dataset, modelNames),
    columns: suiteRetrievals(dataset),
    output,
    variants,
    gate: hasRules ? gate : undefined,
  });
  const suite = { ...whole, outputName: variants && whole.outputName };
  // As JSON values, cells would lose their white space, and a verdict can depend on it.
  const stored = columns.flatMap((each) =>
    each.retrieval?.dynamic ? [] : { ...each, json: false },
  );
  const bare = cases.map(({ output, ...rest }) => unlabelled(rest));
  return {
    definition: suite,
    suite:
      prefaceOf(suite) +
      stringify(suite, { lineWidth: 0, aliasDuplicateObjects: false }) +
      (hasRules ? '' : gateExample),
    cases: exportFile('jsonl', ungraded(stored, bare)),
  };
}

/** Without what raters said of it, and without its other variants. */
export function unlabelled(testCase: Case): Case {
  const { ratings, outputAnswers, caseAnswers, labelledOutputs, assignedTo, others, ...rest } =
    testCase;
  return rest;
}

function datasetIn(dataset: DatasetContent, { id }: Variant): DatasetContent {
  const cases = dataset.cases.map((each) => caseIn(each, id));
  return { ...dataset, settings: settingsIn(dataset.settings, id), cases };
}

/** Each variant's source, and the cases with a column for those that have none. */
function withOutputs(dataset: DatasetContent): CaseTable & Pick<Suite, 'output' | 'variants'> {
  let table: CaseTable = dataset;
  function record(own: DatasetContent, copy: string): SuiteOutput {
    const { output, ...grown } = recorded(own, table, copy);
    table = grown;
    return output;
  }
  const output = generatedOutput(dataset) ?? record(dataset, copyName);
  const variants = otherVariants(dataset.settings).map((each): [string, SuiteOutput] => [
    each.name,
    generatedVariant(dataset.settings, each) ??
      record(datasetIn(dataset, each), `${copyName}_${variableName(each.name)}`),
  ]);
  const { columns, cases } = table;
  return { columns, cases, output, variants: variants.length > 0 ? new Map(variants) : undefined };
}

export function prefaceOf(suite: Suite): string {
  const variables = secretNames(suite);
  return [
    `# Run with: goldsheet eval ${suiteFileNames.suite}\n`,
    variables.length > 0 ? `# It reads keys from the environment: ${variables.join(', ')}\n` : '',
    suite.output.column === undefined ? '' : recordedNote,
  ].join('');
}

/** Why the dataset cannot be written as a suite. */
export function objectionToSuite(dataset: DatasetContent): string | undefined {
  const { criteria, cases } = dataset;
  const isRecorded = !generatedOutput(dataset);
  if (isRecorded && !cases.some(({ output }) => output))
    return 'CI needs outputs to grade. Choose “Use as outputs” in a column’s menu first.';
  if (criteria.length === 0)
    return 'CI needs a criterion to grade with. Add one with the + after “output”.';
  const calls = criteria.find(({ config }) => readsCalls(config));
  const losesCalls = (own: DatasetContent): boolean =>
    own.cases.some(hasCallsBesideText) && !intactSource(own);
  if (calls && isRecorded && losesCalls(dataset))
    return `“${calls.config.name}” checks tool calls that recorded outputs would lose. Let CI run the prompt instead, or use the conversations’ last replies as outputs.`;
  for (const each of calls ? otherVariants(dataset.settings) : []) {
    if (generatedVariant(dataset.settings, each) || !losesCalls(datasetIn(dataset, each))) continue;
    return `“${calls?.config.name}” checks tool calls that the recorded outputs of “${each.name}” would lose. Let CI run its prompt, or leave the other variants out.`;
  }
  return objectionToCriteria(dataset) ?? objectionToSecrets(callsOf(dataset));
}

/** The models and requests that the suite would name. */
function callsOf(
  dataset: DatasetContent,
): Pick<Suite, 'models' | 'columns' | 'output' | 'variants'> {
  const { settings, criteria } = dataset;
  const output = generatedOutput(dataset) ?? {};
  const variants = new Map(
    otherVariants(settings).map((each) => [each.name, generatedVariant(settings, each) ?? {}]),
  );
  const used = modelUses({ output, variants, criteria: criteria.map(({ config }) => config) });
  const models = Object.entries(settings.models ?? {}).filter(([name]) =>
    used.some(([, model]) => model === name),
  );
  return {
    output,
    variants,
    models: Object.fromEntries(models),
    columns: suiteRetrievals(dataset),
  };
}

/** The names of the column that the outputs follow and of the copy that a suite reads instead. */
export function columnLeftBehind(
  dataset: DatasetContent,
): { followed: string; copy: string } | undefined {
  const followed = dataset.columns.find(
    ({ id }) => id === columnSourceOf(dataset.settings)?.column,
  );
  if (!followed || intactSource(dataset)) return undefined;
  return { followed: followed.name, copy: freeAmong(dataset.columns, copyName) };
}

function intactSource({ settings, columns, cases }: DatasetContent): ColumnSource | undefined {
  const source = settings.outputSource;
  const isIntact =
    source?.kind === 'column' &&
    columns.some(({ id, retrieval }) => id === source.column && !retrieval?.dynamic) &&
    cases.every((testCase) => isSameOutput(testCase.output, outputFromColumn(testCase, source)));
  return isIntact ? source : undefined;
}

function freeAmong(columns: readonly Column[], wanted: string): string {
  return freeName(wanted, new Set(columns.map(({ name }) => name)));
}

/** The outputs' own column if it still holds them, else one that is added to the table. */
function recorded(
  dataset: DatasetContent,
  table: CaseTable,
  wanted: string,
): CaseTable & Pick<Suite, 'output'> {
  const { cases } = dataset;
  const { columns } = table;
  const skipsEmpty = cases.some(({ output }) => !output);
  const source = intactSource(dataset);
  const own = columns.find(({ id }) => id === source?.column);
  if (own) return { ...table, output: columnOutput(own.name, source ?? {}, skipsEmpty) };

  const name = freeAmong(columns, wanted);
  const column = { id: `new:${name}`, order: orderBetween(columns.at(-1)), name };
  // Bare text cannot tell an empty or failed output from none.
  const needsJson = cases.some(({ output }) => output?.text === '');
  const cellFor = ({ text, error }: Output): string =>
    needsJson ? JSON.stringify(error === undefined ? { text } : { error }) : text;
  return {
    columns: [...columns, column],
    cases: table.cases.map((each, index) => {
      const output = cases[index]?.output;
      return output ? { ...each, cells: { ...each.cells, [column.id]: cellFor(output) } } : each;
    }),
    output: columnOutput(name, { jsonPath: needsJson ? '$.text' : undefined }, skipsEmpty),
  };
}
