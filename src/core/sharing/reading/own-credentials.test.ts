import { expect, test } from 'vitest';
import { changeSetting } from '#core/commands/settings';
import { startingDraft } from '#core/commands/testing/random-commands';
import { atOnce } from '#core/model/lists/steps';
import { restoreLosses } from '../losses/restore-losses';
import { Team, type Browser } from '../testing/team';

const model = { provider: 'openai-compatible', baseUrl: 'https://a.example/v1', model: 'small' };
const auth = { type: 'bearer' };
const request = { url: 'https://a.example/ask', method: 'POST', body: '{}', auth };

const set = (who: Browser, field: string, value: object) =>
  who.perform((draft) => changeSetting(draft, field as never, value as never));
const hasKey = (who: Browser) => JSON.stringify(who.draft.content).includes('MINE');

function begin(field: string, value: object) {
  const team = new Team(startingDraft().content, ['owner', 'editor']);
  const [me, teammate] = team.browsers as [Browser, Browser];
  set(me, field, value);
  team.settle();
  return { team, me, teammate };
}

test.each([
  [{ price: { input: 1, output: 2 } }, true],
  [{ model: 'large' }, false],
  [{ provider: 'anthropic' }, false],
  [{ baseUrl: 'https://a.example/v2' }, false],
])('after a teammate gives my model %j, it keeps my key: %s', (change, keeps) => {
  const { team, me, teammate } = begin('models', { m: { ...model, credential: 'MINE' } });
  set(teammate, 'models', { m: { ...model, ...change }, added: model });
  team.settle();
  expect(me.draft.settings.models).toMatchObject({ m: change, added: model });
  expect(me.draft.settings.models?.added.credential).toBeUndefined();
  expect(hasKey(me)).toBe(keeps);
});

const mine = { ...request, auth: { ...auth, credential: 'MINE' } };

test.each([
  [{ body: '{"q": 1}', jsonPath: '$.a' }, true],
  [{ url: 'https://a.example/admin' }, false],
  [{ method: 'GET' }, false],
  [{ query: { callback: 'https://b.example' } }, false],
  [{ headers: { 'X-Forwarded-Host': 'b.example' } }, false],
  [{ auth: { type: 'api-key', header: 'Referer' } }, false],
])('after a teammate gives my request %j, it keeps my secret: %s', (change, keeps) => {
  const { team, me, teammate } = begin('request', mine);
  set(teammate, 'request', { ...request, ...change });
  team.settle();
  expect(me.draft.settings.request).toMatchObject(change);
  expect(hasKey(me)).toBe(keeps);
});

test('neither undo nor “Use mine” puts my secret beside a teammate’s address', () => {
  const { team, me, teammate } = begin('request', mine);
  const isExposed = () => hasKey(me) && me.draft.settings.request?.url !== request.url;
  set(me, 'request', { ...mine, body: '{"q": 1}' });
  set(teammate, 'request', { ...request, url: 'https://b.example/' });
  team.settle();
  me.undo();
  expect(me.draft.settings.request?.url).toBe('https://b.example/');
  expect(isExposed()).toBe(false);
  me.perform((draft) => atOnce(restoreLosses(draft, me.lost)));
  expect(me.draft.settings.request).toMatchObject({ url: request.url, body: '{"q": 1}' });
  me.undo();
  expect(isExposed()).toBe(false);
});
