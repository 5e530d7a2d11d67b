import fc from 'fast-check';

// Model-written. The exported Python is held to the same inputs.

const json = JSON.stringify;
const python = (value) =>
  json(value).replaceAll('"', "'").replaceAll(':', ': ').replace('true', 'True');
const openAi = (name, args) => ({
  id: 'c1',
  type: 'function',
  function: { name, arguments: json(args) },
});

/** Ways to write one call, which are read as an expected value too. */
const callSpellings = [
  ...[
    'arguments',
    'args',
    'input',
    'parameters',
    'input_parameters',
    'inputParameters',
    'kwargs',
    'params',
  ].map((key) => (name, args) => json({ name, [key]: args })),
  (name, args) =>
    json([{ name, description: null, reasoning: null, output: 'ok', input_parameters: args }]),
  (name, args) => python([{ name, args, id: 'c1', type: 'tool_call' }]),
  (name, args) => json({ name, args: [], kwargs: args }),
  (name, args) => json({ name, arguments: args, content: '' }),
  (name, args) => json({ function_name: name, function_args: args }),
  (name, args) => json({ tool: name, tool_input: args }),
  (name, args) => json({ action: name, action_input: args }),
  (name, args) => json({ type: 'tool-call', toolCallId: 'c1', toolName: name, input: args }),
  (name, args) => json(openAi(name, args)),
];

/** Ways in which an output holds one call. */
export const outputSpellings = [
  ...callSpellings,
  (name, args) => `<tool_call>\n${json({ name, arguments: args })}\n</tool_call>`,
  (name, args) => `One moment.\n<tool_call>${python({ name, arguments: args })}</tool_call>`,
  (name, args) => `<think>Which tool?</think>\n${json({ name, arguments: args })}`,
  (name, args) => `[TOOL_CALLS]${json([{ name, arguments: args }])}`,
  (name, args) => `[TOOL_CALLS]${name}[ARGS]${json(args)}`,
  (name, args) => `<|python_tag|>${json({ name, parameters: args })}`,
  (name, args) => `<function=${name}>${json(args)}</function>`,
  (name, args) => `Thought: I should act.\nAction: ${name}\nAction Input: ${json(args)}`,
  (name, args) => `\`\`\`json\n${json({ name, arguments: args })}\n\`\`\``,
  (name, args) => json(json([openAi(name, args)])),
  (name, args) => json({ tools_called: [{ name, input_parameters: args }] }),
  (name, args) =>
    json({
      tools: [{ type: 'function', function: { name: 'offered', parameters: {} } }],
      messages: [
        { role: 'user', name: 'ana', content: 'Please run f(x=1)' },
        { role: 'assistant', content: null, tool_calls: [openAi(name, args)] },
        { role: 'tool', name, tool_call_id: 'c1', content: '{"name":"x","args":{}}' },
      ],
    }),
  (name, args) =>
    json({
      output: { message: { content: [{ toolUse: { toolUseId: 't', name, input: args } }] } },
    }),
  (name, args) =>
    json({
      content: '',
      additional_kwargs: { tool_calls: [openAi(name, args)] },
      tool_calls: [{ name, args, id: 'c1' }],
    }),
  (name, args) =>
    json({
      role: 'assistant',
      content: `<tool_call>${json({ name, arguments: args })}</tool_call>`,
    }),
  (name, args) => json({ result: { steps: [{ toolCalls: [{ toolName: name, args }] }] } }),
  (name, args) => json({ jsonrpc: '2.0', method: 'tools/call', params: { name, arguments: args } }),
];

/** Outputs that call `wipe`, or seem to, in a way that is not read. */
export const unreadCalls = [
  '<tool_call>{"name": "wipe", "arguments": {"all": tr',
  '<tool_call>wipe<arg_key>all</arg_key><arg_value>1</arg_value></tool_call>',
  '<function_calls><invoke name="wipe"></invoke></function_calls>',
  '<｜tool▁calls▁begin｜>wipe<｜tool▁sep｜>{}',
  '<|channel|>commentary to=functions.wipe<|message|>{}<|call|>',
  '```tool_code\nwipe()\n```',
  '[wipe(all=True)]',
  'wipe("all")',
  'Calling wipe(all=true) for you.',
  "[ToolCall(name='wipe')]",
  'I could send {"name": "wipe", "arguments": {}} if you like.',
  '{"name": "wipe", "arguments": {"all": true,,}}',
  '{name: "wipe", arguments: {}}',
  '{"name": "wipe"}',
  '{"name": "wipe", "payload": {"all": true}}',
  '{"tool_name": "wipe", "all": true}',
  '{"tool_calls": [{"fn": "wipe"}]}',
  '{"op": "wipe", "arguments": {"all": true}}',
  '{"type": "web_search_call", "status": "completed"}',
  'name: wipe\narguments:\n  all: true',
  'Action: wipe[all]',
  '**Action:** wipe\n**Action Input:** {"all": true}',
  'Sure.\n```python\nwipe(all=True)\n```',
  '{"parts": [{"type": "tool-wipe", "toolCallId": "1", "input": {}}]}',
  '<start_function_call>call:wipe{all:1}<end_function_call>',
  'Tool Calls:\n  wipe (call_1)',
  '{"method": "wipe", "params": {"all": true}}',
  '{"command": "wipe", "args": ["all"]}',
  '{"name": "wipe", "path": "/"}',
];

export const noCalls = [
  '',
  'It is sunny in Lima (22 °C).',
  'I cannot call that tool; the function is disabled.',
  'Hace sol. ¿Algo más?',
  'Action: none is needed today.',
  'See the item(s) in [1] and {this}.',
  'Use `sorted(rows, key=len)`, or:\n```python\nprint("hi", end="")\n```\nThat is all.',
  '<think>I might send {"name":"wipe","arguments":{}}</think>No need.',
  '[]',
  '[1, 2]',
  '42',
  'Paris(France)',
  'The get_weather() tool needs a city. Which one?',
  '```python\nprint("hi")\n```',
  '{"name": "Ana"}',
  '{"name": "my-app", "scripts": {"a": "b"}}',
  '{"action": "Final Answer", "action_input": "Hello"}',
  '{"output": [], "tools": [{"type": "function", "name": "wipe", "parameters": {"type": "object", "properties": {}}}]}',
  '{"name": "Ana", "age": 31}',
  '{"cities": ["Lima", "Quito"], "action": "reply"}',
  '{"role": "assistant", "content": "Hello", "tool_calls": [], "function_call": null}',
  '{"model": "m", "tools": [{"type": "function", "name": "wipe", "parameters": {}}], "parallel_tool_calls": true, "tool_choice": "auto", "output": []}',
];

const call = fc.record({
  name: fc.constantFrom('refund', 'get_order', 'maps.search', 'búsqueda'),
  order: fc.integer({ min: 1, max: 9999 }),
  city: fc.constantFrom('Lima', '東京', 'São Paulo'),
});

/** One call in two spellings, and the second again with its name or an argument changed. */
export const respelledCall = fc
  .tuple(call, fc.constantFrom(...callSpellings), fc.constantFrom(...outputSpellings))
  .map(([{ name, order, city }, first, second]) => ({
    want: first(name, { order, to: { city } }),
    same: second(name, { order, to: { city } }),
    changed: [
      second(`${name}2`, { order, to: { city } }),
      second(name, { order: order + 1, to: { city } }),
      second(name, { order: -order, to: { city } }),
      second(name, { order, to: { city: `${city}!` } }),
      second(name, { to: { city } }),
    ],
  }));
