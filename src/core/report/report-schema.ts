import { z } from 'zod';
import { winners } from '#core/model/verdict';
import { splits } from '#core/run/results';
import { reportVersion, sourceKinds } from './report';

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

export const verdictSchema = z.object({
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

export const outputDetails = z.object({
  error: z.string().optional(),
  model: z.string().optional(),
  ...measures,
  finishReason: z.string().optional(),
  toolCalls: z.array(z.object({ name: z.string() })).optional(),
  earlierTurns: z.array(z.string()).optional(),
});

export const attemptSchema = outputDetails.extend({
  output: z.string().nullish(),
  // Checked name by name, since a record's check would pass over `__proto__`.
  verdicts: z.object({}),
});

export const caseSchema = attemptSchema.extend({
  id: z.string().min(1),
  split,
  mustPass: z.boolean().optional(),
  repeats: z.array(attemptSchema).optional(),
});

export const replySchema = z.object({ modelName: z.string().optional(), ...measures });

/** Its items are checked one by one, as they are read. */
const longList = z.array(z.unknown());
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
  cases: longList,
});

export const reportSchema = z.object({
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
      judgeReplies: longList.optional(),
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
  cases: longList,
  variants: z.array(variantSchema).optional(),
});
