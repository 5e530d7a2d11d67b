import { expect, test } from 'vitest';
import type { Assignment } from '#core/model/change';
import { termChangedBy, type PaidWork } from './paid-terms';

const setting = (field: string, before: unknown, after: unknown, variant?: string) =>
  ({ to: 'setting', field, before, after, variant }) as Assignment;
const m = { provider: 'openai', model: 'small' };
const prompt = { model: 'm', messages: [] };
const judge = { type: 'judge', name: 'Kind', model: 'm', rubric: 'Is it kind?' };
const works: PaidWork[] = ['outputs', 'grading', 'assistant'];

test.each<[string, PaidWork[], Assignment]>([
  ['a prompt’s text', ['outputs'], setting('prompt', prompt, { ...prompt, system: 'Be brief.' })],
  ['a prompt’s model', ['outputs', 'assistant'], setting('prompt', prompt, { model: 'n' })],
  ['another variant’s prompt', [], setting('prompt', prompt, { model: 'n' }, 'second')],
  ['a request', ['outputs'], setting('request', undefined, { url: 'https://a.example' })],
  ['the assistant’s model', ['assistant'], setting('assistantModel', 'm', 'n')],
  ['a model', works, setting('models', { m }, { m: { ...m, model: 'large' } })],
  ['the list of models', [], setting('models', { m }, { m, n: m })],
  [
    'a judge',
    ['outputs', 'grading'],
    { to: 'criterionField', id: 'k', field: 'config', after: judge } as Assignment,
  ],
])('a change to %s is asked about before %j', (_, asked, each) => {
  expect(works.filter((work) => termChangedBy(each, work, 'first'))).toEqual(asked);
});

test('a run of all variants is asked about any of their prompts', () => {
  expect(termChangedBy(setting('prompt', prompt, {}, 'second'), 'outputs')).toBe('a prompt');
});
