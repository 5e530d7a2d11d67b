import { z } from 'zod';
import { refusing } from '#core/grading/fields';
import { compileJsonPath } from '#core/model/json-path';
import { isObject } from '#core/model/json-text';
import { providerKinds } from '#core/model/models';
import { isReservedName, variableName } from '#core/model/names';
import { reasoningEfforts, type PromptMessage } from '#core/model/prompt';
import { objectionToUrl } from '#core/prompt/request';
import { defaultBaseUrls, originOf } from '#core/services/addresses';

// The parts of a suite that say where outputs and retrieved cells come from.

export const environmentName = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, 'Give the name of an environment variable, such as MY_KEY');
const jsonSchema = z.record(z.string(), z.unknown());
const texts = z.record(z.string(), z.string());

export const modelSchema = z
  .strictObject({
    provider: z.enum(providerKinds),
    baseUrl: z
      .string()
      .refine(originOf, 'Give an http or https address with no password in it')
      .optional(),
    model: z.string().min(1),
    apiKeyEnv: environmentName.optional(),
    price: z.strictObject({ input: z.number().min(0), output: z.number().min(0) }).optional(),
  })
  .refine(({ provider, baseUrl }) => (baseUrl ?? defaultBaseUrls[provider]) !== undefined, {
    error: 'Give the server’s baseUrl, such as http://127.0.0.1:8080/v1',
  });

const writtenSchema = z.strictObject({
  role: z.enum(['user', 'assistant'], 'Use user or assistant. A system prompt goes in “system”'),
  content: z.string(),
});
const replaySchema = z.strictObject({ from: z.string('Give the name of a column').min(1) });

/** A union would only say that the message is neither kind. */
const messageSchema = z.unknown().transform((given, context): PromptMessage => {
  if (typeof given === 'string') return { role: 'user', content: given };
  const schema = isObject(given) && 'from' in given ? replaySchema : writtenSchema;
  const { data, error } = schema.safeParse(given, { reportInput: true });
  context.issues.push(...((error?.issues ?? []) as z.core.$ZodRawIssue[]));
  return data ?? z.NEVER;
});

const promptSchema = z.strictObject({
  model: z.string().min(1),
  system: z.string().optional(),
  messages: z.array(messageSchema).min(1, 'Add at least one message'),
  parameters: z
    .strictObject({
      temperature: z.number().min(0).optional(),
      topP: z.number().min(0).max(1).optional(),
      maxTokens: z.int().min(1).optional(),
      seed: z.int().optional(),
      stop: z.array(z.string()).optional(),
      reasoningEffort: z.enum(reasoningEfforts).optional(),
    })
    .optional(),
  jsonSchema: jsonSchema.optional(),
  tools: z
    .array(
      z.strictObject({
        name: z.string().min(1),
        description: z.string().optional(),
        parameters: jsonSchema.default({ type: 'object', properties: {} }),
      }),
    )
    .optional(),
  turnByTurn: z.boolean().optional(),
});

const requestFields = {
  url: z.string().superRefine((url, context) => {
    const message = objectionToUrl(url)?.replace(/\.$/, '');
    if (message) context.addIssue({ code: 'custom', message });
  }),
  method: z.enum(['GET', 'POST']).optional(),
  query: texts.optional(),
  headers: texts.optional(),
  body: z
    .preprocess((body) => (typeof body === 'object' ? JSON.stringify(body) : body), z.string())
    .optional(),
  auth: z
    .strictObject({
      type: z.enum(['bearer', 'api-key', 'basic']),
      header: z.string().min(1).optional(),
      username: z.string().optional(),
      secretEnv: environmentName,
    })
    .optional(),
};

/** A body that is never sent would go unnoticed. */
function checkBodyIsSent(
  { method, body }: { method?: string; body?: string },
  context: z.RefinementCtx,
): void {
  if (body === undefined || method !== 'GET') return;
  context.addIssue({ code: 'custom', path: ['body'], message: 'A body needs method: POST' });
}

const sources = ['column', 'prompt', 'command', 'http'] as const;

const outputExtract = z
  .strictObject({
    jsonPath: z.string().min(1, 'Enter a JSON path, such as $.answer').optional(),
    reply: z.literal('last', 'Write reply: last').optional(),
    regex: z.string().optional(),
  })
  .refine(({ regex }) => regex === undefined, {
    error: 'Only jsonPath or reply works here. Give the regex to each criterion’s own extract',
    abort: true,
  })
  .refine(({ jsonPath, reply }) => (jsonPath === undefined) !== (reply === undefined), {
    error: 'Give either jsonPath or reply',
  })
  .superRefine(refusing(({ jsonPath }) => jsonPath && compileJsonPath(jsonPath)));

export const outputSchema = z
  .strictObject({
    column: z.string().min(1).optional(),
    prompt: promptSchema.optional(),
    command: z
      .array(z.string(), 'No shell reads it, so give a list, such as [python, app.py]')
      .refine(([program]) => program, 'Begin with the program to run')
      .optional(),
    http: z
      .strictObject({ ...requestFields, jsonPath: z.string().min(1).optional() })
      .superRefine(checkBodyIsSent)
      .optional(),
    extract: outputExtract.optional(),
    /** What an empty cell means: an empty answer, or a case that has no output yet. */
    empty: z.enum(['grade', 'skip']).optional(),
  })
  .superRefine((output, context) => {
    if (sources.filter((source) => output[source] !== undefined).length !== 1) {
      context.addIssue({ code: 'custom', message: `Give exactly one of ${sources.join(', ')}` });
    }
    for (const key of output.column === undefined ? (['extract', 'empty'] as const) : []) {
      if (output[key] === undefined) continue;
      context.addIssue({ code: 'custom', path: [key], message: 'This goes only with “column”' });
    }
  });

export const retrievedColumnsSchema = z
  .record(
    z.string(),
    z.strictObject({
      request: z.strictObject(requestFields).superRefine(checkBodyIsSent),
      items: z.string().optional(),
      text: z.string().optional(),
      score: z.string().optional(),
      source: z.string().optional(),
    }),
  )
  .superRefine((columns, context) => {
    for (const name of Object.keys(columns)) {
      if (variableName(name) === name && !isReservedName(name)) continue;
      const message = 'Use lower-case letters, digits and _, and no name that Goldsheet reserves';
      context.addIssue({ code: 'custom', path: [name], message });
    }
  });
