// How each provider writes a message, so that a new turn looks like the cell's others.
import { jsonAt } from '#core/formats/json/json-splice';
import type { Conversation, Role } from '#core/model/conversation/conversation';
import { isObject, parsed, type Json, type JsonObject } from '#core/model/json-text';

interface Spelling {
  readonly message: (role: Exclude<Role, 'tool'>, text: string) => JsonObject;
  /** A call with no arguments, and its empty result. */
  readonly toolUse: (id: string, name: string) => object[];
  /** For a provider that keeps the system prompt beside the list: its key and value. */
  readonly system?: (text: string) => readonly [key: string, value: Json];
}

const message: Spelling['message'] = (role, content) => ({ role, content });

const openAiChat: Spelling = {
  message,
  toolUse: (id, name) => [
    {
      role: 'assistant',
      content: null,
      tool_calls: [{ id, type: 'function', function: { name, arguments: '{}' } }],
    },
    { role: 'tool', tool_call_id: id, content: '' },
  ],
};

const responses: Spelling = {
  message,
  toolUse: (id, name) => [
    { type: 'function_call', call_id: id, name, arguments: '{}' },
    { type: 'function_call_output', call_id: id, output: '' },
  ],
};

const anthropic: Spelling = {
  message,
  toolUse: (id, name) => [
    { role: 'assistant', content: [{ type: 'tool_use', id, name, input: {} }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content: '' }] },
  ],
  system: (text) => ['system', text],
};

function gemini(isSnakeCase: boolean): Spelling {
  const [call, response, system] = isSnakeCase
    ? (['function_call', 'function_response', 'system_instruction'] as const)
    : (['functionCall', 'functionResponse', 'systemInstruction'] as const);
  return {
    message: (role, text) => ({ role: role === 'assistant' ? 'model' : role, parts: [{ text }] }),
    toolUse: (_, name) => [
      { role: 'model', parts: [{ [call]: { name, args: {} } }] },
      { role: 'user', parts: [{ [response]: { name, response: { output: '' } } }] },
    ],
    system: (text) => [system, { parts: [{ text }] }],
  };
}

const openTelemetry: Spelling = {
  message: (role, content) => ({ role, parts: [{ type: 'text', content }] }),
  toolUse: (id, name) => [
    { role: 'assistant', parts: [{ type: 'tool_call', id, name, arguments: {} }] },
    { role: 'tool', parts: [{ type: 'tool_call_response', id, response: '' }] },
  ],
};

const shareGpt: Spelling = {
  message: (role, value) => ({
    from: { system: 'system', user: 'human', assistant: 'gpt' }[role],
    value,
  }),
  toolUse: (_, name) => [
    { from: 'function_call', value: JSON.stringify({ name, arguments: {} }) },
    { from: 'observation', value: '' },
  ],
};

const langChain: Spelling = {
  message: (role, content) => ({
    type: { system: 'system', user: 'human', assistant: 'ai' }[role],
    content,
  }),
  toolUse: (id, name) => [
    { type: 'ai', content: '', tool_calls: [{ name, args: {}, id, type: 'tool_call' }] },
    { type: 'tool', content: '', tool_call_id: id },
  ],
};

function deepEval(isCamelCase: boolean): Spelling {
  const [calls, input] = isCamelCase
    ? (['toolsCalled', 'inputParameters'] as const)
    : (['tools_called', 'input_parameters'] as const);
  return {
    message,
    toolUse: (_, name) => [
      { role: 'assistant', content: '', [calls]: [{ name, [input]: {}, output: '' }] },
    ],
  };
}

/** Plain messages are the same for several providers, and are taken for OpenAI's. */
export function spellingOf(text: string, { turns }: Conversation): Spelling {
  const lists = new Set(turns.map(({ path }) => path[0]));
  const listed = turns.filter(({ path }) => typeof path.at(-1) === 'number');
  const list = listed[0]?.path.slice(0, -1) ?? [];
  const items = (parsed(jsonAt(text, list) ?? '[]') as Json[]).filter((each) => isObject(each));
  const blocks = items
    .flatMap(({ content, parts }) => parts ?? content ?? [])
    .filter((each) => isObject(each));
  const has = (...keys: string[]): boolean => items.some((item) => keys.some((key) => key in item));
  const isTyped = (objects: JsonObject[], pattern: RegExp): boolean =>
    objects.some(({ type }) => typeof type === 'string' && pattern.test(type));

  if (has('from')) return shareGpt;
  if (has('parts') && isTyped(blocks, /./)) return openTelemetry;
  if (has('parts')) {
    const keys = [...lists, ...blocks.flatMap((block) => Object.keys(block))];
    return gemini(keys.some((key) => String(key).includes('_')));
  }
  if (isTyped(items, /^(?:human|ai)$/)) return langChain;
  if (has('toolsCalled', 'retrievalContext')) return deepEval(true);
  if (lists.has('turns') || has('tools_called', 'retrieval_context')) return deepEval(false);
  if (has('tool_calls')) return openAiChat;
  if (lists.has('system') || isTyped(blocks, /^(?:tool_use|tool_result|thinking|image|document)$/))
    return anthropic;
  const isResponses =
    isTyped(items, /_call|^reasoning$/) || isTyped(blocks, /^(?:in|out)put_text$/);
  return isResponses || lists.has('input') || lists.has('output') ? responses : openAiChat;
}
