import { z } from 'zod';
import type { Output, Attempt } from '#core/model/dataset';
import { messageOf, Problem } from '#core/model/problem';
import { winners, type Verdict } from '#core/model/verdict';
import { listSome } from '#core/model/wording';
import { splits, type CaseResult } from '#core/run/results';
import { repeatsIn } from '#core/suite/case-identity';
import {
  reportVersion,
  summarizeCriteria,
  sourceKinds,
  factsOf,
  whyPartial,
  type Report,
} from './report';
import { summarizeVariant } from './variants';

/** A report file's content. Its figures are counted afresh from its verdicts. */
export interface SavedReport extends Report {
  readonly snapshot: string;
}

const split = z.enum(splits).optional();
const measures = {
  latencyMs: z.number().optional(),
  inputTokens: z.number().optional(),
  outputTokens: z.number().optional(),
};
const usage = z
  .object({
    measured: z.number(),
    inputTokens: z.number(),
    outputTokens: z.number(),
    medianLatencyMs: z.number().optional(),
    cost: z.number().optional(),
    flaws: z.record(z.string(), z.number()).optional(),
  })
  .optional();

const choice = z.object({ winner: z.enum(winners), reason: z.string() });

const verdictSchema = z.object({
  status: z.enum(['pass', 'fail', 'error', 'skip']),
  score: z.number().min(0).max(1).nullish(),
  reason: z.string().nullish(),
  label: z.string().optional(),
  claims: z
    .array(z.object({ text: z.string(), holds: z.boolean(), reason: z.string() }))
    .optional(),
  orders: z.tuple([choice, choice]).optional(),
  raw: z.string().optional(),
});

const outputDetails = z.object({
  error: z.string().optional(),
  model: z.string().optional(),
  ...measures,
  finishReason: z.string().optional(),
  toolCalls: z.array(z.object({ name: z.string() })).optional(),
  earlierTurns: z.array(z.string()).optional(),
});

const attemptSchema = outputDetails.extend({
  output: z.string().nullish(),
  // Checked name by name, since a record's check would pass over `__proto__`.
  verdicts: z.object({}),
});

const caseSchema = attemptSchema.extend({
  id: z.string().min(1),
  split,
  mustPass: z.boolean().optional(),
  repeats: z.array(attemptSchema).optional(),
});

const chosen = z.array(z.string()).optional();
const reply = z.literal('last').optional();

const criterionSchema = z.object({
  name: z.string(),
  fingerprint: z.string().optional(),
  pairwise: z.object({ against: z.string() }).optional(),
});

const variantSchema = z.object({
  name: z.string(),
  source: z.enum(sourceKinds).optional(),
  usage: z.object({ outputs: usage }).optional(),
  cases: z.array(caseSchema),
});

const reportSchema = z.object({
  version: z.literal(reportVersion),
  name: z.string().optional(),
  snapshot: z.string(),
  split,
  outputName: z.string().optional(),
  outputColumn: z.string().optional(),
  outputReply: reply,
  variantColumns: z.array(z.object({ column: z.string(), reply })).optional(),
  source: z.enum(sourceKinds).optional(),
  repeat: z.int().min(1).optional(),
  only: z.object({ cases: chosen, criteria: chosen }).optional(),
  shard: z
    .object({
      index: z.int().min(1),
      count: z.int().min(1),
      source: z.string(),
      judgeReplies: z.array(z.object({ modelName: z.string().optional(), ...measures })).optional(),
    })
    .refine(({ index, count }) => index <= count, 'The index is past the count')
    .optional(),
  stopped: z.string().optional(),
  gate: z.object({
    passed: z.boolean(),
    outcome: z.enum(['passed', 'failed', 'blocked']).optional(),
    reasons: z.array(z.string()),
  }),
  criteria: z.array(criterionSchema).min(1),
  usage: z.object({ outputs: usage, judges: usage }).optional(),
  cases: z.array(caseSchema),
  variants: z.array(variantSchema).optional(),
});

/** Throws a `Problem` that begins with `fileName`. Fields that it does not know are left out. */
export function readReport(text: string, fileName = 'The file'): SavedReport {
  const refusal = (why: string): Problem =>
    new Problem(`${fileName} is not a report of goldsheet eval: ${why}.`);

  /** Hands back the value itself, so that its keys keep their order. */
  function checked<Value>(schema: z.ZodType<Value>, value: unknown, ...at: PropertyKey[]): Value {
    const issue = schema.safeParse(value).error?.issues[0];
    if (!issue) return value as Value;
    throw refusal(`${z.core.toDotPath([...at, ...issue.path]) || 'the top'}: ${issue.message}`);
  }
  function checkDistinct(what: string, texts: readonly string[]): void {
    const repeated = repeatsIn(texts);
    if (repeated.length > 0) throw refusal(`it has duplicate ${what}: ${listSome(repeated)}`);
  }

  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw refusal(messageOf(error));
  }
  const version = (json as { version?: unknown } | null)?.version;
  if (typeof version === 'number' && version > reportVersion) {
    throw new Problem(
      `${fileName} is a report of version ${version}. Update Goldsheet to read it.`,
    );
  }
  const file = checked(reportSchema, json);
  const names = file.criteria.map(({ name }) => name);
  checkDistinct('criteria', names);
  checkDistinct('variants', file.variants?.map(({ name }) => name) ?? []);

  function attemptAt(given: z.infer<typeof attemptSchema>, ...at: PropertyKey[]): Attempt {
    const byName = new Map(Object.entries(given.verdicts));
    const verdicts = names.map((name) =>
      completed(checked(verdictSchema, byName.get(name), ...at, 'verdicts', name)),
    );
    return { output: outputOf(given), verdicts };
  }
  const { name, snapshot, repeat, gate } = file;
  function casesAt(given: typeof file.cases, ...within: PropertyKey[]): CaseResult[] {
    checkDistinct(
      'case ids',
      given.map(({ id }) => id),
    );
    return given.map((each, index) => {
      const at = [...within, 'cases', index];
      const { output: made, verdicts } = attemptAt(each, ...at);
      const repeats = each.repeats?.map((it, number) => attemptAt(it, ...at, 'repeats', number));
      if ((repeats?.length ?? 1) !== (repeat ?? 1))
        throw refusal(`${z.core.toDotPath(at)}.repeats: It should list ${repeat ?? 1}`);
      const { id, mustPass, split = file.split } = each;
      return { id, output: each.output ?? '', made, split, mustPass, verdicts, repeats };
    });
  }
  const cases = casesAt(file.cases);
  const criteria = file.criteria.map(({ name, fingerprint, pairwise }) => {
    return { name, fingerprint, against: pairwise?.against };
  });
  const variants = file.variants?.map(({ name, source, usage, cases: given }, index) => {
    const own = casesAt(given, 'variants', index);
    return {
      name,
      source,
      ...summarizeVariant({ criteria, cases }, own, repeat),
      usage,
      cases: own,
    };
  });
  const outcome = gate.outcome ?? (gate.passed ? 'passed' : 'failed');
  return {
    ...{ name, snapshot, ...factsOf(file) },
    gate: { outcome, reasons: gate.reasons, notices: [] },
    criteria: summarizeCriteria(criteria, cases, repeat),
    usage: file.usage,
    cases,
    ...(variants && { variants }),
  };
}

/** Also refuses the report of a part of a run. */
export function readBaseline(text: string, fileName: string): SavedReport {
  const baseline = readReport(text, fileName);
  const why = whyPartial(baseline);
  if (why) throw new Problem(`${fileName} ${why}`);
  return baseline;
}

function outputOf(testCase: z.infer<typeof attemptSchema>): Output {
  const details = Object.entries(testCase).filter(([key]) =>
    Object.hasOwn(outputDetails.shape, key),
  );
  return { text: testCase.output ?? '', ...Object.fromEntries(details) };
}

function completed(verdict: z.infer<typeof verdictSchema>): Verdict {
  const { status, score, reason } = verdict;
  const isGraded = status === 'pass' || status === 'fail';
  if (typeof reason === 'string' && (isGraded ? typeof score === 'number' : score === undefined)) {
    return verdict as Verdict;
  }
  const filled = isGraded ? (score ?? Number(status === 'pass')) : undefined;
  return { ...verdict, score: filled, reason: reason ?? '' };
}
