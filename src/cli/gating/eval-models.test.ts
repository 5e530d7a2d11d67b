import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { startEval, statuses } from '../testing/command';
import { equalsBest, serverForTest, suiteFolder } from '../testing/suites';

const key = 'sk-test-0123456789abcdef';
const models = (server, rest = '', provider = 'openai-compatible') =>
  `models: { local: { provider: ${provider}, baseUrl: "${server.baseUrl}", model: small, ${rest} } }`;
const asking = 'output: { prompt: { model: local, messages: ["{{ country }}"] } }';

test('prompts, judges and embeds, then answers from a cache that holds no key', async () => {
  const server = await serverForTest();
  server.key = key;
  server.onChat = ({ prompt }) => ({
    text: prompt.includes('Rubric') ? '{"reason":"Sí","pass":true}' : 'Lima',
    inputTokens: 1000,
    outputTokens: 10,
  });
  const folder = suiteFolder(
    `${models(server, 'apiKeyEnv: LOCAL_KEY, price: { input: 2, output: 100 }')}
output:
  prompt:
    model: local
    system: { file: prompts/system.txt }
    messages: [Spain?, { role: assistant, content: Madrid }, { file: prompts/ask.txt }]
    parameters: { temperature: 0 }
criteria:
  - ${equalsBest}
  - { name: Short, type: judge, model: local, rubric: { file: prompts/rubric.txt } }
  - { name: Near, type: embedding, model: local, expected: { column: Best Answer }, threshold: 0.99 }`,
    {
      'prompts/system.txt': '\uFEFFName the capital.\r\nBe brief.\r\n',
      'prompts/ask.txt': '{{ country }}?\n',
      'prompts/rubric.txt': '{{ output }} is a city in {{ country }}.',
    },
  );
  const env = { LOCAL_KEY: `${key}\n` };
  const first = await startEval(folder, ['--concurrency', '1'], env);
  expect([first.status, server.mostAtOnce]).toEqual([1, 1]);
  expect(server.chats[0]).toMatchObject({
    system: 'Name the capital.\nBe brief.',
    messages: [{ content: 'Spain?' }, { role: 'assistant' }, { content: 'Perú?' }],
    body: { temperature: 0 },
  });
  expect(server.chats[2].prompt).toMatch(/is a city in[^]*Perú/);
  expect(statuses(first.report, 'Short')).toEqual(['pass', 'pass']);
  expect(statuses(first.report, 'Near')).toEqual(['pass', 'fail']);
  expect(first.report.cases[0]).toMatchObject({
    output: 'Lima',
    model: 'small',
    latencyMs: expect.any(Number),
    inputTokens: 1000,
    finishReason: 'stop',
  });
  expect(first.stdout).toMatch(
    /Outputs: 2 replies, .* 2,000 tokens in, 20 out, cost 0.006\nJudges: 2/,
  );

  const asked = server.requests.length;
  const second = await startEval(folder, ['--markdown', join(folder, 'summary.md')], env);
  expect([second.report, server.requests.length]).toEqual([first.report, asked]);
  expect(second.stderr).toContain('4 replies came from the cache');
  expect(readFileSync(join(folder, 'summary.md'), 'utf8')).toContain('came from the cache');
  const cache = join(folder, '.goldsheet-cache');
  const kept = readdirSync(cache).map((name) => name + readFileSync(join(cache, name), 'utf8'));
  expect(JSON.stringify([kept, first])).not.toContain(key);

  await startEval(folder, ['--no-cache'], env);
  expect(server.chats).toHaveLength(8);
});

test('a refused call and an unreadable judge are errors, and are asked again', async () => {
  const server = await serverForTest();
  server.onChat = ({ prompt }) => (prompt === 'Chile' ? { status: 400 } : 'Lima');
  const judge = '{ name: Short, type: judge, model: local, rubric: Short., negate: true }';
  const folder = suiteFolder(`${models(server)}\n${asking}\ncriteria: [${judge}]`);
  const broken = await startEval(folder);
  expect([broken.status, statuses(broken.report, 'Short')]).toEqual([2, ['error', 'error']]);
  expect(broken.report.cases[0].verdicts.Short.raw).toBe('Lima');
  expect(broken.report.cases[1].error).toContain('400');

  server.onChat = ({ prompt }) => (prompt === 'Chile' ? 'Santiago' : '{"pass":false}');
  const mended = await startEval(folder);
  expect(mended.status).toBe(0);
  expect(mended.report.cases.map(({ output }) => output)).toEqual(['Lima', 'Santiago']);
});

test('replies that arrived before Ctrl+C are not paid for twice', async () => {
  const server = await serverForTest();
  server.onChat = ({ prompt }) => ({ text: 'Lima', hold: prompt === 'Chile' });
  const folder = suiteFolder(`${models(server)}\n${asking}\ncriteria: [${equalsBest}]`);
  const running = startEval(folder, ['--concurrency', '1']);
  const hasReply = () =>
    readdirSync(folder, { recursive: true }).some((name) => name.endsWith('.reply'));
  await vi.waitUntil(() => server.held === 1 && hasReply(), { timeout: 30_000 });
  running.child.kill('SIGINT');
  await running;
  server.onChat = () => 'Santiago';
  expect((await startEval(folder)).status).toBe(0);
  expect(server.chats.map(({ prompt }) => prompt)).toEqual(['Perú', 'Chile', 'Chile']);
});

test('a provider’s usual key goes to no other address, and a bad key stops the run', async () => {
  const server = await serverForTest();
  server.key = key;
  const folder = suiteFolder(
    `${models(server, '', 'openai')}\n${asking}\ncriteria: [${equalsBest}]`,
  );
  const { status, stderr } = await startEval(folder, ['--concurrency', '1'], {
    OPENAI_API_KEY: key,
  });
  expect([status, server.requests.length]).toEqual([2, 1]);
  expect(stderr).toMatch(/error: .*key/);
  expect(JSON.stringify(server.requests)).not.toContain(key);
});

test.each([
  ['apiKeyEnv: NO_KEY', '"{{ country }}"', 'local, rubric: Ok', /line 3: Set the .* NO_KEY/],
  ['', '"{{ country }}"', 'other, rubric: Ok', /line 8: There is no model named “other”/],
  ['', '"{{ contry }}"', 'local, rubric: Ok', /line 7: .* no column “contry”/],
  ['', '"{{ Best Answer }}"', 'local, rubric: Ok', /line 7: Write {{ best_answer }}/],
  ['', '{{ country }}', 'local, rubric: Ok', /line 7: Put a text .* in quotes/],
  ['', '{ file: lost.txt }', 'local, rubric: Ok', /line 7: Cannot read .*lost.txt/],
  ['', 'Hello', 'local, rubric: "{{ city }}"', /line 8: .* no column “city”/],
])('a fault is found before any call: %s %s %s', async (model, message, judge, expected) => {
  const server = await serverForTest();
  const folder = suiteFolder(`${models(server, model)}
output:
  prompt:
    model: local
    messages: [${message}]
criteria: [{ name: Short, type: judge, model: ${judge} }]`);
  const { status, stderr } = await startEval(folder);
  expect(stderr).toMatch(expected);
  expect([status, server.requests.length]).toEqual([2, 0]);
});
