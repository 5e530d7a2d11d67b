import { expect, test } from 'vitest';
import { newFolderFiles } from '../new-folder';
import { World } from './testing/world';

const call = (host, variable) =>
  `{ url: 'https://${host}/?q={{ q }}', auth: { type: bearer, secretEnv: ${variable} } }`;
const suite = `version: 1
cases: cases.jsonl
models:
  m: { provider: openai-compatible, baseUrl: 'https://a.example/v1', model: s, apiKeyEnv: THEIRS_1 }
columns:
  found: { request: ${call('b.example', 'THEIRS_2')} }
output: { http: ${call('c.example', 'THEIRS_3')} }
variants:
  other: { http: ${call('d.example', 'THEIRS_4')} }
criteria:
  - { name: Polite, type: judge, model: m, rubric: It is polite. }
`;

test('a saved dataset does not choose which variable goes to which host', async () => {
  const source = await World.of({ 'suite.yaml': suite, 'cases.jsonl': '{"q":"¿Perú?"}\n' });
  const { content } = source.sheet;
  const made = newFolderFiles(content).map(({ path, change }) => [path, change['text']]);
  const world = await World.of(Object.fromEntries(made), content);
  const variables = ['A', 'B', 'C', 'D'].map((host) => `GOLDSHEET_KEY_${host}_EXAMPLE`);
  for (const text of [world.folder.files['suite.yaml'], JSON.stringify(world.sheet.content)])
    expect([...new Set(text.match(/GOLDSHEET_KEY_\w+|THEIRS_\d/g))].sort()).toEqual(variables);
  expect(world.status).toMatchObject({ phase: 'idle', conflictCount: 0, held: undefined });
});
