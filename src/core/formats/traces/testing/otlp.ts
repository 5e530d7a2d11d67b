import { problemOf, read } from '../../testing/files';

function anyValue(value) {
  if (typeof value === 'string') return { stringValue: value };
  if (typeof value === 'number' || typeof value === 'bigint') return { intValue: `${value}` };
  if (Array.isArray(value)) return { arrayValue: { values: value.map(anyValue) } };
  return { kvlistValue: { values: pairs(value) } };
}

export const pairs = (object) =>
  Object.entries(object).map(([key, value]) => ({ key, value: anyValue(value) }));

export const traceId = (number) => `${number}`.padStart(32, 'a');
const spanId = (number) => `${number}`.padStart(16, 'b');
/** Milliseconds after 2024-05-01T00:00:00Z. */
export const nanos = (millis) => `${1714521600000000000n + BigInt(millis) * 1000000n}`;

/** Span `id` starts at ten times its id, and lasts 5 ms. */
export function span(id, attributes = {}, more = {}) {
  const { trace = 1, parent, start = id * 10, end = start + 5, error, ...rest } = more;
  return {
    traceId: traceId(trace),
    spanId: spanId(id),
    ...(parent !== undefined && { parentSpanId: spanId(parent) }),
    name: 'step',
    startTimeUnixNano: nanos(start),
    endTimeUnixNano: nanos(end),
    attributes: pairs(attributes),
    ...(error && { status: { code: 2, message: error } }),
    ...rest,
  };
}

export const log = (id, time, eventName, body, trace = 1) => ({
  traceId: traceId(trace),
  spanId: spanId(id),
  timeUnixNano: nanos(time),
  eventName,
  body: anyValue(body),
});

export const ofSpans = (...spans) =>
  JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
export const ofLogs = (...logRecords) =>
  JSON.stringify({ resourceLogs: [{ scopeLogs: [{ logRecords }] }] });

export const system = (content) => ({ role: 'system', content });
export const user = (content) => ({ role: 'user', content });
export const assistant = (content) => ({ role: 'assistant', content });
export const calling = (id, content = null) => ({
  ...assistant(content),
  tool_calls: [{ id, type: 'function', function: { name: 'busca', arguments: '{"n":1}' } }],
});
export const result = (id) => ({ role: 'tool', tool_call_id: id, content: 'sol' });

/** The attributes of a call that took 10 tokens and gave 1. */
export const chat = (input, reply?, model = 'm') => ({
  'gen_ai.operation.name': 'chat',
  'gen_ai.request.model': model,
  'gen_ai.input.messages': JSON.stringify(input),
  ...(reply && {
    'gen_ai.output.messages': JSON.stringify([reply]),
    'gen_ai.usage.input_tokens': 10,
    'gen_ai.usage.output_tokens': 1,
  }),
});

/** The cases as rows of named cells, with `messages` parsed, and the notices as one text. */
export async function readRows(text, fileName = 'traces.jsonl', options = {}) {
  const file = await read(text, fileName, options);
  const rows = file.cases.map(({ cells }) =>
    Object.fromEntries(
      file.columns
        .filter(({ id }) => id in cells)
        .map(({ id, name }) => [name, name === 'messages' ? JSON.parse(cells[id]) : cells[id]]),
    ),
  );
  return { file, rows, row: rows[0], said: file.notices.join('\n') };
}

export const [ask, reply] = [user('¿Qué tal? 🐧'), assistant('Bien')];
export const hello = (id, more = {}) => span(id, chat([ask], reply), more);
export const bare = { 'gen_ai.operation.name': 'chat', 'gen_ai.request.model': 'm' };
export const helloLogs = [
  log(1, 10, 'gen_ai.user.message', { content: ask.content }),
  log(1, 14, 'gen_ai.choice', { index: 0, message: { content: 'Bien' } }),
];
export const refusal = async (text) => (await problemOf(read(text, 'traces.jsonl'))).message;
