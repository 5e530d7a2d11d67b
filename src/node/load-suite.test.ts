import { expect, test } from 'vitest';
import { served } from './folder/testing/served';
import { loadSuite } from './load-suite';

test('a prompt that shows a git conflict is read as it is, with a notice', async () => {
  const prompt = 'Resolve this:\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other';
  const { key } = served({
    'suite.yaml': `version: 1
cases: cases.jsonl
models: { m: { provider: openai, model: m } }
output: { prompt: { model: m, messages: [{ file: p.md }] } }
criteria: [{ name: Valid, type: json }]`,
    'cases.jsonl': '{"q":"a"}\n',
    'p.md': prompt,
  });
  const notices: string[] = [];
  const { suite } = await loadSuite(key, (notice) => notices.push(notice));
  expect(suite.output.prompt?.messages).toMatchObject([{ content: prompt }]);
  expect(notices).toEqual([expect.stringContaining('p.md, line 2: A git conflict')]);
});
