import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { ProviderKind } from '#core/model/models';
import type { FakeReply } from '#providers/testing/fake-server';
import { toolsRefused } from '#providers/testing/wire-formats';
import { startEval, statuses } from '../testing/command';
import { serverForTest, suiteFolder } from '../testing/suites';

// Whole, this text would pass as an output under `noRival`, and as a judge's verdict under `negate`.
const text = '{"reason":"No","pass":false}';
const noRival = '{ name: Check, type: contains, expected: { value: RivalCo }, negate: true }';
const asking = 'output: { prompt: { model: m, messages: ["{{ q }}"] } }';
const modelLine = (spec) => `models: { m: ${JSON.stringify(spec)} }`;
const casesFile = (names: string[]) => ({
  'cases.csv': `q,a\n${names.map((name) => `<${name}>,<${name}>`).join('\n')}\n`,
});
const nameIn = (prompt: string) => /<(case [^>]+)>/.exec(prompt)![1]!;

function cachedIn(folder: string) {
  const cache = join(folder, '.goldsheet-cache');
  return existsSync(cache) ? readdirSync(cache).filter((name) => name.endsWith('.reply')) : [];
}

const image = { inlineData: { mimeType: 'image/png', data: 'AA==' } };
const failedReplies: [ProviderKind, Record<string, FakeReply>][] = [
  [
    'openai-compatible',
    {
      'an error after some text': { text, ending: 'error', choice: { error: { code: 502 } } },
      'an error and no text': { ending: 'error', choice: { error: { code: 502 } } },
      'an error beside a good ending': { text, choice: { error: { message: 'Upstream died' } } },
      'an error with no message': { text, ending: 'error' },
      'vLLM aborts': { text, ending: 'abort' },
      'vLLM meets a loop': { text, ending: 'repetition' },
      'DeepSeek is short of machines': { text, ending: 'insufficient_system_resource' },
      'Ollama unloads the model': { ending: 'unload' },
      'no ending': { text, ending: null },
      'no ending and no text': { choice: { finish_reason: undefined } },
      'a host’s failure after some text': {
        text,
        choice: { native_finish_reason: 'MALFORMED_FUNCTION_CALL' },
      },
      'a blank ending': { text, ending: '' },
      'a tool call that is not there': { text, ending: 'tool_calls' },
      'a failure only in the host’s words': {
        choice: { native_finish_reason: 'MALFORMED_FUNCTION_CALL' },
      },
      'blanks up to the limit': { text: '\n\n', finishReason: 'length' },
      'Mistral fills its context': { ending: 'model_length' },
      'no choices': { body: { choices: [] } },
      'a stream': { body: 'data: {"choices":[{"delta":{"content":"Hi"}}]}\n\n' },
    },
  ],
  [
    'openai',
    {
      'an old function call': { ending: 'function_call' },
      'an ending of the future': { text, ending: 'interrupted' },
    },
  ],
  ['azure', { 'filtered to a blank': { text: ' ', finishReason: 'content-filter' } }],
  [
    'anthropic',
    {
      'a paused turn': { text, ending: 'pause_turn' },
      'a schema that was not met': { text, ending: 'schema_enforcement_failed' },
      'a timeout': { text, ending: 'server_timeout' },
      'a compaction': { text, ending: 'compaction' },
      'no ending': { text, ending: null },
      'a tool use that is not there': { ending: 'tool_use' },
      'overload in a 200': { body: { type: 'error', error: { type: 'overloaded_error' } } },
    },
  ],
  [
    'google',
    {
      OTHER: { ending: 'OTHER' },
      UNEXPECTED_TOOL_CALL: { ending: 'UNEXPECTED_TOOL_CALL' },
      TOO_MANY_TOOL_CALLS: { text, ending: 'TOO_MANY_TOOL_CALLS' },
      MALFORMED_FUNCTION_CALL: { text, ending: 'MALFORMED_FUNCTION_CALL' },
      LANGUAGE: { text, ending: 'LANGUAGE' },
      NO_IMAGE: { ending: 'NO_IMAGE' },
      FINISH_REASON_UNSPECIFIED: { text, ending: 'FINISH_REASON_UNSPECIFIED' },
      'no candidates': { body: { candidates: [] } },
      'an empty object': { body: {} },
      'only a picture': { choice: { content: { parts: [image] } } },
      'parts without end': { text, ending: 'CONTINUATION', choice: { continuationToken: 'more' } },
    },
  ],
];

const roles = {
  output: `${asking}\ncriteria: [${noRival}]`,
  judge: `output: { column: a }\ncriteria: [{ name: Check, type: judge, model: m, rubric: Rude., negate: true }]`,
};

test.each(
  failedReplies.flatMap(([provider, replies]) =>
    (['output', 'judge'] as const).map((role) => ({ provider, role, replies })),
  ),
)(
  '$provider: no failed reply passes as $role, or is cached',
  async ({ provider, role, replies }) => {
    const server = await serverForTest();
    const all = { whole: { text }, ...replies };
    const headers = { 'x-should-retry': 'false' };
    server.onChat = ({ prompt }) => ({ headers, ...all[nameIn(prompt).slice(5)] });
    const names = Object.keys(all);
    const folder = suiteFolder(
      `${modelLine(server.spec(provider))}\n${roles[role]}`,
      casesFile(names.map((name) => `case ${name}`)),
    );
    const { status, report } = await startEval(folder);
    expect(statuses(report, 'Check').map((each, index) => [names[index], each])).toEqual(
      names.map((name) => [name, name === 'whole' ? 'pass' : 'error']),
    );
    expect([status, cachedIn(folder).length]).toEqual([2, 1]);
  },
);

test('no failed reply of the Responses API passes', async () => {
  const server = await serverForTest();
  const endings = ['completed', 'failed', 'cancelled', 'incomplete', 'in_progress', 'queued'];
  server.onChat = ({ path, prompt }) =>
    path.endsWith('/responses') ? { text, ending: nameIn(prompt).slice(5) } : toolsRefused;
  const folder = suiteFolder(
    `${modelLine(server.spec('openai', 'gpt-5.6'))}
output: { prompt: { model: m, messages: ["{{ q }}"], tools: [{ name: refund }] } }
criteria: [${noRival}]`,
    casesFile(endings.map((name) => `case ${name}`)),
  );
  const { report } = await startEval(folder);
  expect(statuses(report, 'Check')).toEqual(['pass', ...Array(5).fill('error')]);
});

const atIndex = (index: number, embedding: unknown) => ({ index, embedding });

test.each<[string, ProviderKind, FakeReply]>([
  [
    'zeros',
    'openai',
    {
      vectors: [
        [0, 0],
        [0, 0],
      ],
    },
  ],
  ['empty vectors', 'google', { vectors: [[], []] }],
  ['nulls', 'openai-compatible', { body: { data: [atIndex(0, [null]), atIndex(1, [null])] } }],
  ['one text twice', 'openai', { body: { data: [atIndex(0, [1, 0]), atIndex(0, [0, 1])] } }],
])('an embedding reply of %s neither passes nor is cached', async (_, provider, reply) => {
  const server = await serverForTest();
  server.onEmbedding = () => reply;
  const folder = suiteFolder(
    `${modelLine(server.spec(provider))}
output: { column: a }
criteria: [{ name: Check, type: embedding, model: m, expected: { value: RivalCo }, negate: true }]`,
    casesFile(['case']),
  );
  const { status, report } = await startEval(folder);
  expect([status, statuses(report, 'Check'), cachedIn(folder)]).toEqual([2, ['error'], []]);
});

test('a reply that was cached under laxer rules is asked for again', async () => {
  const server = await serverForTest();
  server.onChat = () => 'Try RivalCo';
  const identity = ['openai-compatible', server.baseUrl, 'fake-chat'];
  const asked = ['chat', identity, null, [{ role: 'user', content: '<case>' }], null, null, null];
  const key = createHash('sha256').update(JSON.stringify(asked)).digest('hex');
  const brokenOff = { text: 'Try', model: 'fake-chat', latencyMs: 1, finishReason: 'stop' };
  const folder = suiteFolder(`${modelLine(server.spec())}\n${roles.output}`, {
    ...casesFile(['case']),
    [`.goldsheet-cache/${key}.reply`]: JSON.stringify(brokenOff),
  });
  const { status, report } = await startEval(folder);
  expect([status, report.cases[0].output]).toEqual([1, 'Try RivalCo']);
});

test('incomplete outputs are counted, and what was left out is said once, cached or not', async () => {
  const server = await serverForTest();
  const replies = {
    'case long': { text: 'Try RivalCo or', finishReason: 'length' },
    'case rude': { text: 'You', finishReason: 'content-filter' },
    'case mute': { text: '' },
    'case fine': { text: 'Hola' },
  };
  server.onChat = ({ prompt }) => replies[nameIn(prompt)];
  const folder = suiteFolder(
    `${modelLine(server.spec('openai', 'gpt-5.2'))}
output:
  prompt: { model: m, messages: ["{{ q }}"], parameters: { temperature: 0, reasoningEffort: low } }
criteria: [${noRival}]`,
    casesFile(Object.keys(replies)),
  );
  for (const asked of [4, 5]) {
    const { stdout, stderr, report } = await startEval(folder);
    expect(stdout).toContain('Outputs: 4 replies, 1 cut off, 1 filtered or refused, 1 empty, ');
    expect(stdout).toMatch(/Case \S+ \(cut off\) +<case long>/);
    expect(report.usage.outputs.flaws).toEqual({ cutOff: 1, filtered: 1, empty: 1 });
    expect(stderr.match(/m: The temperature was not sent/g)).toHaveLength(1);
    expect(server.chats).toHaveLength(asked);
  }
});
