import { AssertionError } from 'node:assert';
import { z } from 'zod';
import type { ConfigOf, CriterionType } from '#core/grading/criterion';
import type { Case, CaseId } from '#core/model/dataset';
import { limits } from '#core/model/limits';
import { Problem } from '#core/model/problem';
import { findingsOf } from '#core/report/findings';
import { readReport } from '#core/report/read-report';
import { reportValue } from '#core/report/report-json';
import { summaryOf } from '#core/report/summary';
import { splits } from '#core/run/results';
import { checked, suiteFromValue } from '#core/suite/parse';
import { outputSchema } from '#core/suite/sources';
import { importSchema, runSettingsShape, suiteSchema, suiteVersion } from '#core/suite/suite';
import { systemColumnFault, datasetFromSuite } from '#core/suite/to-dataset';
import { CaseReader } from '#node/case-reader';
import { readText } from '#node/files';
import { loadSuite, readCases as readFile, type LoadedSuite } from '#node/load-suite';
import { loadBaseline } from '#node/reports';
import { runSuite, type RunOptions } from '#node/run-suite';
import type * as Api from './api';
import { checkOf, taskOf } from './functions';
import { casesFromRows, rowsOf, textRowOf, asSuiteData, copyOf } from './rows';
import { sourcesAmong, tasksAmong, variantsGiven, withVariantsFor } from './variants';

/** Fails to compile while a type of criterion has a field that the public types lack. */
export type Described<
  Fields extends {
    [Type in CriterionType]: Record<
      Exclude<keyof ConfigOf<Type>, 'type' | keyof Api.CommonFields>,
      unknown
    >;
  } = { [Type in keyof Api.CriterionFields]: Required<Api.CriterionFields[Type]> },
> = Fields;

const aFunction = z.custom((given) => typeof given === 'function', 'Give a function').optional();
const names = z.array(z.string()).min(1, 'Name at least one').optional();

const runSchema = z.strictObject({
  task: aFunction,
  // `variantsGiven` checks it.
  variants: z.unknown().optional(),
  baseline: z.union([z.string(), z.looseObject({})], 'Give a report, or its path').optional(),
  repeat: runSettingsShape.repeat,
  concurrency: z.int().min(1).max(limits.concurrency).optional(),
  split: z.enum(splits).optional(),
  only: z.strictObject({ cases: names, criteria: names }).optional(),
  cache: z.boolean().optional(),
  signal: z.looseObject({ aborted: z.boolean() }).optional(),
  onProgress: aFunction,
  onNotice: aFunction,
} satisfies Record<keyof Api.SuiteOptions, z.ZodType>);

/** A report holds neither its cases' inputs nor which of them broke, and a failure shows both. */
const summaries = new WeakMap<Api.Report, () => string>();

async function reportOn(
  file: LoadedSuite,
  options: Api.RunOptions,
  own: Pick<RunOptions, 'task' | 'variantTasks' | 'skipVariants' | 'checks' | 'cache'>,
): Promise<Api.Report> {
  const { baseline: given, only, onNotice: tell = () => undefined } = options;
  const { dataset } = file;
  const baseline = given === undefined ? undefined : loadBaseline(given, dataset);
  const chosen = (only?.cases ?? only?.criteria) && only;
  const reader = new CaseReader(dataset, true);
  const run = await runSuite(file, { ...options, ...own, only: chosen, baseline, reader, tell });
  for (const notice of run.gate.notices) tell(notice);
  const report = reportValue(run, reader.snapshot) as Api.Report;
  if (!report.gate.passed) {
    // Now, while the cases can still be read.
    const findings = findingsOf(run, dataset);
    summaries.set(report, () => summaryOf(run, findings));
  }
  return report;
}

/** A check stands in the suite as a script, which gives it a fingerprint and the common fields. */
function asScript(criterion: unknown, index: number): unknown {
  if (typeof criterion !== 'object' || criterion === null || !('check' in criterion))
    return criterion;
  const { check, version, ...common } = criterion as Api.CheckCriterion<unknown>;
  if (typeof check !== 'function' || 'type' in common || 'code' in common)
    throw new Problem(`criteria[${index}]: Give either a type, or a function as check.`);
  const identity = version === undefined ? String(check).replace(/\s+/g, ' ') : { version };
  return { ...common, type: 'javascript', code: JSON.stringify(identity) };
}

export const evaluate: typeof Api.evaluate = async <Row extends object>(
  options: Api.EvaluateOptions<Row>,
) => {
  const { cases, criteria, task, output, name, models, columns, gate, timeoutSeconds, ...rest } =
    options;
  checked(runSchema, { ...rest, task });
  if ((task === undefined) === (output === undefined))
    throw new Problem('Give either task, a function that answers a case, or output.');
  const variants = variantsGiven(rest.variants);
  const imported = casesFromRows(cases);
  const given = {
    ...{ version: suiteVersion, cases: 'The list of cases', name, models, columns, gate },
    criteria: Array.isArray(criteria) ? criteria.map(asScript) : criteria,
    output: output ?? {},
    timeoutSeconds,
  };
  const schema = suiteSchema.extend({
    output: task ? z.object({}) : outputSchema,
    variants: z.map(z.string(), outputSchema.default({})),
  });
  // A copy, since `{ file }` is replaced in place.
  const copy = { ...(copyOf(given, asSuiteData) as object), variants: sourcesAmong(variants) };
  const file = suiteFromValue(copy, schema, readText);
  const dataset = datasetFromSuite(file, imported);
  const rows = new Map<CaseId, Row>(dataset.cases.map(({ id }, at) => [id, cases[at] as Row]));
  const fetched = dataset.columns.filter(({ retrieval }) => retrieval);
  const rowOf = (each: Case): Row => {
    // A copy, so that what one call does to its row reaches no check and no repeat.
    const row = copyOf(rows.get(each.id)) as Row;
    return fetched.length > 0 ? { ...row, ...textRowOf(each, fetched) } : row;
  };
  const checks = new Map(
    criteria.flatMap((each) =>
      'check' in each ? [[each.name.trim(), checkOf(each, rowOf)] as const] : [],
    ),
  );
  for (const notice of imported.notices) rest.onNotice?.(notice);
  const tasks = { task: task && taskOf(task, rowOf), variantTasks: tasksAmong(variants, rowOf) };
  const own = { ...tasks, checks, cache: rest.cache ?? false };
  return reportOn({ ...file, dataset, folder: '.', paths: [] }, rest, own);
};

export const evaluateSuite: typeof Api.evaluateSuite = async <Row>(
  path: string,
  options: Api.SuiteOptions<Row> = {},
) => {
  checked(runSchema, options);
  const { task, cache = true, onNotice = () => undefined } = options;
  const skipVariants = options.variants === false;
  const variants = variantsGiven(skipVariants ? undefined : options.variants);
  const ended = new AbortController();
  try {
    const file = await loadSuite(
      path,
      onNotice,
      (parsed) => withVariantsFor(variants, parsed),
      ended.signal,
    );
    const rowOf = (each: Case): Row => textRowOf(each, file.dataset.columns) as Row;
    const tasks = { task: task && taskOf(task, rowOf), variantTasks: tasksAmong(variants, rowOf) };
    return await reportOn(file, options, { ...tasks, skipVariants, cache });
  } finally {
    ended.abort();
  }
};

export const readCases: typeof Api.readCases = async <Row>(
  path: string,
  { onNotice, ...options }: Api.ReadOptions = {},
) => {
  const hint = (remedy: string): string => `Try: readCases(path, ${remedy})`;
  const imported = await readFile(path, checked(importSchema, options), hint);
  const fault = systemColumnFault(imported);
  if (fault) throw new Problem(`${path} ${fault}`);
  for (const notice of imported.notices) onNotice?.(notice);
  return rowsOf(imported) as Row[];
};

function summaryOfCopy(report: Api.Report): string {
  const read = readReport(JSON.stringify(report), 'This');
  return summaryOf(read, findingsOf(read));
}

export const assertPassed: typeof Api.assertPassed = (report) => {
  const { gate } = Object(report) as Partial<Api.Report>;
  if (!gate) throw new Problem('assertPassed takes a report. Is an await missing?');
  if (gate.passed) return;
  const summary = summaries.get(report)?.() ?? summaryOfCopy(report);
  throw new AssertionError({ message: summary, operator: 'fail', stackStartFn: assertPassed });
};
