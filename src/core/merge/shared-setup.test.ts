import { expect, test } from 'vitest';
import { sharedSetup } from './shared-setup';

const column = { id: 'q', order: 'a0', name: 'question' };
const model = { provider: 'openai', model: 'small' };
const prompt = { model: 'main', messages: [{ role: 'user', content: 'Hi' }] };
const config = { name: 'Close', type: 'similarity', expected: { column: 'question' } };
const plain = {
  settings: { name: 'A', models: { main: model }, outputSource: { kind: 'prompt' }, prompt },
  columns: [column],
  criteria: [{ id: 'c', order: 'a0', config }],
};

test('spelled defaults, and what only a browser keeps, make no difference', () => {
  const variants = {
    first: { id: 'first', order: 'a0', name: 'output', hidden: true },
    kept: { id: 'kept', order: 'a1', name: 'kept', keptAt: 1 },
  };
  const better = { id: 'b', order: 'a0', name: 'B', about: 'pair', between: ['first', 'kept'] };
  const settings = {
    ...plain.settings,
    description: '',
    gate: { errors: 'block', maxDrop: undefined },
    repeat: 1,
    outputWidth: 300,
    models: { main: { ...model, credential: 'c1', apiKeyEnv: 'OPENAI_API_KEY' }, spare: model },
    prompt: { ...prompt, system: '', parameters: { stop: [] }, tools: [], turnByTurn: false },
    request: { url: 'https://example.com' },
    variants,
    questions: { b: better },
  };
  const criterion = { ...plain.criteria[0], width: 9, versions: [{ number: 1, config }] };
  const shared = sharedSetup({
    settings,
    columns: [{ ...column, width: 9, retrieval: { request: settings.request } }],
    criteria: [{ ...criterion, config: { ...config, threshold: 0.5, negate: false } }],
  });
  expect(shared).toStrictEqual(sharedSetup(plain));
  expect(sharedSetup(shared)).toStrictEqual(shared);
});

test.each([
  ['TEAM_KEY', 'TEAM_KEY'],
  [undefined, 'GOLDSHEET_KEY_EXAMPLE_COM'],
])('the variable %s is %s in a suite', (named, expected) => {
  const url = 'https://example.com/v1';
  const request = { url, auth: { type: 'bearer', credential: 'c1', secretEnv: named } };
  const { settings, columns } = sharedSetup({
    ...plain,
    settings: { ...plain.settings, models: { main: { ...model, baseUrl: url, apiKeyEnv: named } } },
    columns: [{ ...column, retrieval: { request, dynamic: true } }],
  });
  expect(settings.models.main.apiKeyEnv).toBe(expected);
  expect(columns[0].retrieval.request.auth).toEqual({ type: 'bearer', secretEnv: expected });
});
