import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { addOrigin } from './option-values';
import { withRelay } from './relay';
import { serverForTest } from './testing/suites';

async function setUp() {
  const [named, other] = [await serverForTest(), await serverForTest()];
  const relay = createServer(withRelay([named.origin], (_, response) => response.end()));
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void relay.close());
  const { port } = relay.address() as AddressInfo;
  const own = `http://127.0.0.1:${port}`;

  async function send(url, changes = {}, method = 'POST') {
    const usual = { origin: own, 'sec-fetch-site': 'same-origin', 'x-goldsheet-relay': '1' };
    const headers = Object.entries({ ...usual, ...changes }).filter(([, value]) => value);
    const sent = [
      ['cookie', 'typed=1'],
      ['x-api-key', 'k'],
    ];
    const asking = request(`${own}/relay`, {
      method,
      headers: Object.fromEntries(headers),
      agent: false,
    });
    const body = JSON.stringify({ url, method: 'POST', headers: sent, body: '¿ñ?' });
    const [reply] = await once(asking.end(method === 'POST' ? body : ''), 'response');
    const head = JSON.parse(reply.headers['x-goldsheet-relay'] ?? '{}');
    return { status: reply.statusCode, headers: reply.headers, head, text: await text(reply) };
  }
  return { named, other, port, send };
}

test('passes a request on without cookies, and its reply back as no page', async () => {
  const { named, send } = await setUp();
  const headers = { 'content-type': 'text/html', 'set-cookie': 'a=1', 'retry-after': '3' };
  const url = named.route('/app', () => ({ status: 429, headers, body: '<p>Más tarde</p>' }));
  const reply = await send(url, { cookie: 'session=1' });
  expect(named.requests).toMatchObject([{ text: '¿ñ?', headers: { 'x-api-key': 'k' } }]);
  expect(named.requests[0].headers).not.toHaveProperty('cookie');
  expect(reply).toMatchObject({
    text: '<p>Más tarde</p>',
    head: { status: 429, headers: expect.arrayContaining([['retry-after', '3']]) },
    headers: { 'content-type': 'application/octet-stream', 'x-content-type-options': 'nosniff' },
  });
  expect(JSON.stringify(reply)).not.toContain('set-cookie');
});

test('refuses other pages and other origins', async () => {
  const { named, other, port, send } = await setUp();
  const replies = [
    await send(named.origin, { origin: other.origin }),
    await send(named.origin, { origin: undefined }),
    await send(named.origin, { 'sec-fetch-site': 'same-site' }),
    await send(named.origin, { 'x-goldsheet-relay': undefined }),
    await send(named.origin, { host: `site.test:${port}`, origin: `http://site.test:${port}` }),
    await send(named.origin, {}, 'OPTIONS'),
    await send(other.origin),
    await send(other.origin.replace('//', `//${new URL(named.origin).host}@`)),
  ];
  expect(replies.map(({ status }) => status)).toEqual(Array(8).fill(403));
  expect([...named.requests, ...other.requests]).toEqual([]);
});

test('follows a redirect only within the origin', async () => {
  const { named, other, send } = await setUp();
  const redirect = (path, location) =>
    named.route(path, () => ({ status: 307, headers: { location } }));
  named.route('/app/', ({ text }) => text);
  expect((await send(redirect('/app', '/app/'))).text).toBe('¿ñ?');
  expect((await send(redirect('/loop', '/loop'))).head.status).toBe(307);
  expect((await send(redirect('/away', other.origin))).head.status).toBe(307);
  expect(other.requests).toEqual([]);
});

test('--relay takes origins and nothing else', () => {
  expect(addOrigin('HTTPS://App.Example:443/')).toEqual(['https://app.example']);
  for (const bad of [
    '*',
    'localhost:8000',
    'http://*.example',
    'http://a.example/v1',
    'http://u:p@a.example',
  ]) {
    expect(() => addOrigin(bad)).toThrow('Use an origin');
  }
});
