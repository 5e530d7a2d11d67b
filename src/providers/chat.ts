import type { ChatReply, ChatRequest, JsonSchema } from '#core/prompt/services';
import { throughSdk, type ChatModel, type Server } from './sdk';
import type { Send } from './transport';

type CallOptions = Parameters<ChatModel['doGenerate']>[0];

/** Anthropic requires a limit, and the SDK would ask for the model's maximum. */
const anthropicMaxTokens = 8192;
const strictKeywords = /^(type|description|enum|properties|required|additionalProperties|items)$/;

/** OpenAI enforces a schema only in strict mode, which refuses any but closed, plain ones. */
function suitsStrictMode(schema: unknown): boolean {
  if (typeof schema !== 'object' || schema === null) return false;
  if (!Object.keys(schema).every((keyword) => strictKeywords.test(keyword))) return false;
  const { type, properties, required, additionalProperties, items } = schema as JsonSchema;
  if (type === 'array') return suitsStrictMode(items);
  if (type !== 'object') return typeof type === 'string';
  if (additionalProperties !== false || !Array.isArray(required)) return false;
  return Object.entries(properties ?? {}).every(
    ([name, property]) => required.includes(name) && suitsStrictMode(property),
  );
}

function callOptions({ provider }: Server, request: ChatRequest): CallOptions {
  const { system, messages, parameters = {}, jsonSchema, tools = [] } = request;
  const { temperature, topP, seed, maxTokens, stop = [] } = parameters;
  const strictness = { strictJsonSchema: suitsStrictMode(jsonSchema) };
  return {
    prompt: [
      ...(system ? [{ role: 'system' as const, content: system }] : []),
      ...messages.map(({ role, content }) => ({
        role,
        content: [{ type: 'text' as const, text: content }],
      })),
    ],
    temperature,
    topP,
    seed,
    maxOutputTokens: maxTokens ?? (provider === 'anthropic' ? anthropicMaxTokens : undefined),
    stopSequences: stop.length > 0 ? [...stop] : undefined,
    responseFormat: jsonSchema && { type: 'json', schema: jsonSchema },
    tools: tools.map(({ name, description, parameters: inputSchema }) => ({
      type: 'function',
      name,
      description,
      inputSchema,
    })),
    providerOptions: jsonSchema && { openai: strictness, compatible: strictness },
  };
}

/** What the SDK leaves out of its result. */
interface RawReply {
  readonly choices?: readonly { readonly message?: { readonly refusal?: string | null } }[];
  readonly modelVersion?: string;
  readonly promptFeedback?: { readonly blockReason?: string };
}

export async function chat(
  server: Server,
  model: string,
  request: ChatRequest,
  send: Send,
): Promise<ChatReply> {
  const { result, latencyMs } = await throughSdk(server, send, (sdk) =>
    sdk.chat(model).doGenerate(callOptions(server, request)),
  );
  const { content, usage, finishReason, response } = result;
  const raw = (response?.body ?? {}) as RawReply;
  const refusal = raw.choices?.[0]?.message?.refusal ?? '';
  const isRefused = refusal !== '' || Boolean(raw.promptFeedback?.blockReason);
  const toolCalls = content.flatMap((part) =>
    part.type === 'tool-call' ? [{ name: part.toolName, arguments: part.input }] : [],
  );
  return {
    text: content.map((part) => (part.type === 'text' ? part.text : '')).join('') || refusal,
    ...(toolCalls.length > 0 && { toolCalls }),
    model: response?.modelId ?? raw.modelVersion ?? model,
    latencyMs,
    inputTokens: usage.inputTokens.total,
    outputTokens: usage.outputTokens.total,
    finishReason: isRefused ? 'content-filter' : finishReason.unified,
  };
}
