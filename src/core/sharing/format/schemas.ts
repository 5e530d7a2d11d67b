// A backup's checks, and those that it leaves out because its reader is also its author.
import { z } from 'zod';
import { recordSchemas } from '#core/backup/schemas';
import {
  ordered,
  orderKey,
  questionSchema,
  variantId,
  variantShape,
} from '#core/formats/setup-schemas';
import { isObject } from '#core/model/json-text';
import { limits } from '#core/model/limits';
import { providerKinds } from '#core/model/models';
import type { Fields, Kind } from './fields';

const text = z.string().optional();
const number = z.number().optional();
const mark = z.boolean().optional();
const texts = z.array(z.string());
const names = z.record(z.string(), z.string()).optional();
const jsonSchema = z.record(z.string(), z.unknown());

const request = z.object({
  url: z.string(),
  method: z.enum(['GET', 'POST']).optional(),
  query: names,
  headers: names,
  body: text,
  jsonPath: text,
  auth: z
    .object({
      type: z.enum(['bearer', 'api-key', 'basic']),
      header: text,
      username: text,
      secretEnv: text,
    })
    .optional(),
});

const prompt = z.object({
  model: z.string(),
  system: text,
  messages: z.array(
    z
      .object({ role: z.enum(['user', 'assistant']), content: z.string() })
      .or(z.object({ from: z.string() })),
  ),
  parameters: z
    .object({
      temperature: number,
      topP: number,
      maxTokens: number,
      seed: number,
      stop: texts.optional(),
      reasoningEffort: text,
    })
    .optional(),
  jsonSchema: jsonSchema.optional(),
  tools: z
    .array(z.object({ name: z.string(), description: text, parameters: jsonSchema }))
    .optional(),
  turnByTurn: mark,
});

const source = {
  outputSource: z
    .discriminatedUnion('kind', [
      z.object({ kind: z.literal('column'), column: z.string(), jsonPath: text }),
      z.object({ kind: z.enum(['prompt', 'request']) }),
      z.object({ kind: z.literal('command'), command: texts }),
    ])
    .optional(),
  prompt: prompt.optional(),
  request: request.optional(),
};

const model = z.object({
  provider: z.enum(providerKinds),
  baseUrl: text,
  model: z.string(),
  apiKeyEnv: text,
  price: z.object({ input: z.number(), output: z.number() }).optional(),
});

export { source as sourceShape, model as modelSchema, output as outputSchema };

const failureMode = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  criterion: z.string(),
  watchedBy: text,
});

const { output: plainOutput, others } = recordSchemas.cases.shape;
const output = plainOutput
  .unwrap()
  .extend({
    toolCalls: z.array(z.object({ name: z.string(), arguments: z.string() })).optional(),
    earlierTurns: texts.optional(),
    model: text,
    modelName: text,
    latencyMs: number,
    inputTokens: number,
    outputTokens: number,
    finishReason: text,
    checkout: text,
  })
  .optional();

const wholeCase = recordSchemas.cases.extend({
  cells: z.record(z.string(), z.string().max(limits.cellLength)),
  output,
  others: z.record(variantId, others.unwrap().valueType.extend({ output })).optional(),
});

/** Of each kind's stored form. */
export const itemSchemas: Record<Kind, z.ZodType> = {
  settings: recordSchemas.dataset.shape.settings.extend({
    ...source,
    others: z.record(variantId, z.object(source)).optional(),
    reportedSource: text,
    assistantModel: text,
    models: z.record(z.string(), model).optional(),
    failureModes: z
      .object({ order: texts.optional(), byId: z.record(z.string(), failureMode).optional() })
      .optional(),
  }),
  variant: z.object({
    ...ordered,
    ...variantShape,
    keptFrom: z.record(z.string(), texts).optional(),
  }),
  question: questionSchema.and(z.object(ordered)),
  column: recordSchemas.columns.extend({
    json: mark,
    retrieval: z
      .object({ request, items: text, text, score: text, source: text, dynamic: mark })
      .optional(),
  }),
  criterion: recordSchemas.criteria,
  case: wholeCase,
};

const isCell = (cell: unknown): boolean =>
  typeof cell === 'string' && cell.length <= limits.cellLength;

const plainFields = new Set(['id', 'order', 'cells', 'provenance', 'output']);

/** Joining checks every case, and without `eval` zod is slow. What passes here passes `wholeCase`. */
export function isPlainCase(item: Fields): boolean {
  for (const field in item) if (!plainFields.has(field)) return false;
  const { id, order, cells, provenance } = item;
  return (
    typeof id === 'string' &&
    id !== '' &&
    typeof order === 'string' &&
    orderKey.test(order) &&
    isObject(cells) &&
    Object.values(cells).every(isCell) &&
    (provenance === undefined || (isObject(provenance) && typeof provenance.source === 'string')) &&
    (item.output === undefined || output.safeParse(item.output).success)
  );
}
