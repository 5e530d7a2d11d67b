import type { CriterionType, ConfigOf, CriterionConfig } from '#core/grading/criterion';
import { costsTokens, readsCalls } from '#core/grading/descriptors';
import type { Expected, Extract } from '#core/grading/fields';
import { inputColumns, withInput } from '#core/grading/input-column';
import { namesReasoning, reasoningTag } from '#core/grading/output-part';
import { spellings } from '#core/grading/reading/number-spellings';
import { reasoningBlocks } from '#core/grading/reading/reasoning';
import { callSpellings } from '#core/grading/reading/tool-call-spellings';
import { plainForms } from '#core/grading/text';
import { refuseOtherDialects } from '#core/grading/types/regex';
import { holdsConversations } from '#core/model/conversation/columns';
import type { DatasetContent, CaseTable, GateRules } from '#core/model/dataset';
import { simpleStepsOf } from '#core/model/json-path';
import type { Models, ModelSpec } from '#core/model/models';
import { hasCallsBesideText } from '#core/model/outputs';
import { Problem } from '#core/model/problem';
import { namesIn, render } from '#core/prompt/template';
import { providerOf } from '#core/services/addresses';
import { pythonRegex } from './python-regex';

/** An entry of criteria.json, which the Python tests read. */
interface PythonCriterion {
  readonly name: string;
  /** Why the tests skip it. */
  readonly leftOut?: string;
  /** How the tests differ from Goldsheet, as the rest of a sentence about it. */
  readonly caveat?: string;
}

/** spellings.json: the patterns with which both graders read an output. */
export const pythonSpellings = {
  number: spellings,
  call: callSpellings,
  reasoningBlocks,
  reasoningTag,
  typography: plainForms.map(([{ source }, plain]) => [source, plain]),
};

function pythonExtract(extract?: Extract): object | undefined {
  if (extract?.regex !== undefined) return { ...extract, python: pythonRegex(extract.regex) };
  if (extract?.jsonPath === undefined) return undefined;
  const steps = simpleStepsOf(extract.jsonPath);
  if (!steps) throw new Problem('Its JSON path has a wildcard, a slice or a filter');
  return { ...extract, steps };
}

function pythonExpected({ column, value, anyOf, extract }: Expected): object {
  return {
    column,
    value: typeof value === 'string' ? value : JSON.stringify(value),
    isText: typeof value === 'string' || undefined,
    isNumber: [value].flat().every((it) => typeof it === 'number') || undefined,
    anyOf,
    extract: pythonExtract(extract),
  };
}

function pythonModel(spec: ModelSpec | undefined): ModelSpec | undefined {
  return spec && { ...spec, provider: providerOf(spec) };
}

/** Cells and examples reach GEval as its context, so that they never become part of its instructions. */
function judgeSteps({ rubric, labels, passLabels, examples }: ConfigOf<'judge'>): object {
  const columns = namesIn(rubric).filter((name) => name !== 'output');
  const places = new Map(columns.map((name) => [name, `the "${name}" entry of the Context`]));
  const steps = [render(rubric, places.set('output', 'the Actual Output'))];
  if (labels) {
    const passing = JSON.stringify(passLabels ?? labels.slice(0, 1));
    steps.push(`Choose one of ${JSON.stringify(labels)}. Only ${passing} meets the criteria.`);
  }
  if (!examples) return { steps, columns };
  steps.push(
    'Each "Example" entry of the Context is another output, with its right verdict. Follow their standard, and grade only the Actual Output.',
  );
  const entries = examples.map(({ input, output, pass, reason }, index) => {
    const verdict = pass ? 'meets' : 'does not meet';
    return `Example ${index + 1}, which ${verdict} the criteria: ${JSON.stringify({ input, output, reason })}`;
  });
  return { steps, columns, examples: entries };
}

/** What the Python tests need besides the configuration, or why they lack the type. */
type Twin<Config> = ((config: Config) => object) | string;

const asItIs = (): object => ({});

/** A twin throws a Problem for a configuration that it cannot carry. */
export const pythonTwins: { [Type in CriterionType]: Twin<ConfigOf<Type>> } = {
  equals: asItIs,
  contains: asItIs,
  regex(config) {
    refuseOtherDialects(config);
    return { python: pythonRegex(config.pattern, config.flags) };
  },
  number: asItIs,
  json({ schema }) {
    if (schema === undefined) return {};
    throw new Problem('The tests have no JSON Schema validator');
  },
  'json-match': asItIs,
  similarity: asItIs,
  length: ({ unit }) =>
    unit === 'words'
      ? { caveat: 'skips outputs in scripts without spaces, such as Chinese or Thai' }
      : {},
  javascript: 'Python cannot run its JavaScript',
  'tool-call': asItIs,
  latency: 'The tests see only the text of an output',
  judge: judgeSteps,
  pairwise: 'The tests see one output of a case, and a pairwise judge needs two',
  embedding: 'DeepEval has no metric for embedding similarity',
  faithfulness: asItIs,
  relevancy: asItIs,
};

function particulars(config: CriterionConfig, { columns, cases }: CaseTable): object {
  if (costsTokens(config) && config.negate) {
    throw new Problem('DeepEval cannot negate a model’s verdict');
  }
  if (
    costsTokens(config) &&
    inputColumns(config, columns).some((it) => holdsConversations(it, cases))
  ) {
    throw new Problem(
      'The tests would show its model a conversation’s JSON, with the answer inside',
    );
  }
  if (readsCalls(config) && cases.some(hasCallsBesideText)) {
    throw new Problem('The tests see only the text of an output, and not the calls beside it');
  }
  const twin = pythonTwins[config.type] as Twin<CriterionConfig>;
  if (typeof twin === 'string') throw new Problem(twin);
  return twin(config);
}

export function pythonCriterion(
  given: CriterionConfig,
  { columns, cases }: CaseTable,
  models?: Models,
): PythonCriterion {
  const config = withInput(given, columns);
  try {
    return {
      ...config,
      ...particulars(config, { columns, cases }),
      ...(namesReasoning(config) && { seesReasoning: true }),
      ...(config.extract && { extract: pythonExtract(config.extract) }),
      ...('expected' in config && { expected: pythonExpected(config.expected) }),
      ...('model' in config && {
        model: pythonModel(models?.[config.model]),
        caveat: 'uses DeepEval’s prompts and model settings, so its verdicts may differ',
      }),
    };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { name: config.name, leftOut: error.message };
  }
}

/** Where the DeepEval tests do less than the command, or do it differently. */
export function notCarriedOver(
  { criteria, columns, cases }: DatasetContent,
  gate: GateRules,
): string[] {
  const configs = criteria.map(({ config }) => config);
  const notes = configs.flatMap((config) => {
    const { name, leftOut, caveat } = pythonCriterion(config, { columns, cases });
    if (leftOut) return `“${name}” is skipped. ${leftOut}.`;
    return caveat ? `“${name}” ${caveat}.` : [];
  });
  const hasLimits =
    Object.values(gate).some(Boolean) || configs.some((it) => it.minPassRate ?? it.minMeanScore);
  if (hasLimits) notes.push('Thresholds do not apply: any failure that the baseline lacks fails.');
  for (const { name, retrieval } of columns) {
    if (retrieval?.dynamic) notes.push(`The column ${name} is not fetched again.`);
  }
  return notes;
}
