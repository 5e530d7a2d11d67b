import { expect } from '@playwright/test';
import { rmSync } from 'node:fs';
import { folderWith, startEval } from '../../src/cli/testing/command';
import { answerTo, judgementOf, questions, questionsCsv, rubric, similarityOf } from './questions';
import { liveKey, test, type LiveModel } from './servers';

const spec = ({ baseUrl, model }: LiveModel) =>
  JSON.stringify({ provider: 'openai-compatible', baseUrl, model, apiKeyEnv: 'LIVE_KEY' });

test('eval reports what real models answered', async ({ chat, embedder }) => {
  const folder = folderWith({
    'cases.csv': questionsCsv,
    'suite.yaml': `version: 1
cases: cases.csv
timeoutSeconds: 300
models: { chat: ${spec(chat)}, embedder: ${spec(embedder)} }
output:
  prompt: { model: chat, messages: ['{{ question }}'], parameters: { temperature: 0, maxTokens: 24 } }
criteria:
  - { name: Answers, type: judge, model: chat, rubric: ${rubric} }
  - { name: Cut short, type: judge, model: chat, rubric: It is polite., maxTokens: 4, negate: true }
  - { name: Near, type: embedding, model: embedder, expected: { column: reference } }
`,
  });
  const refused = await startEval(folder, [], { LIVE_KEY: 'not-the-right-key' });
  expect(refused).toMatchObject({ status: 2, report: undefined });
  expect(refused.stderr).toContain('key');

  const { status, stdout, stderr, report } = await startEval(folder, [], { LIVE_KEY: liveKey });
  console.log(stderr, stdout);
  for (const [index, [question, reference]] of questions.entries()) {
    const { verdicts, ...made } = report.cases[index];
    const judged = judgementOf(chat, question);
    console.log(JSON.stringify({ question, output: made.output, judge: judged.raw }));
    expect(made).toMatchObject({ ...answerTo(chat, question), model: chat.model });
    expect(verdicts.Answers).toMatchObject(
      judged.status === 'error' ? judged : { status: judged.status },
    );
    expect(verdicts['Cut short']).toMatchObject({
      status: 'error',
      raw: expect.stringMatching(/^{/),
    });
    expect(verdicts.Near.score).toBeCloseTo(similarityOf(embedder, made.output, reference), 4);
  }
  // These show that the models are real and were converted soundly.
  expect(report.cases[0].output).toContain('Paris');
  expect(report.cases[2].finishReason).toBe('length');
  expect([0, 3].map((index) => report.cases[index].verdicts.Near.status)).toEqual(['pass', 'fail']);

  const errors = report.criteria[0].error + questions.length;
  expect([status, report.gate.outcome]).toEqual([2, 'blocked']);
  const asked = chat.exchanges.length;
  await startEval(folder, [], { LIVE_KEY: liveKey });
  expect(chat.exchanges.length - asked, 'only unreadable replies are asked for again').toBe(errors);
  rmSync(folder, { recursive: true });
});
