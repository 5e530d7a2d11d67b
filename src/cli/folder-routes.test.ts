import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { FolderChanged, FolderOffline } from '#core/folder/protocol';
import { served, whole } from '#node/folder/testing/served';
import { folderServer, isFolderServed } from '#storage/folder/folder-client';
import { withFolder } from './folder-routes';

async function listening(folder) {
  const asked = [];
  function files({ url }, response) {
    asked.push(url);
    response.end(readFileSync('public/folder.json'));
  }
  const server = createServer(folder ? withFolder(folder, files) : files);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => server.close().closeAllConnections();
  const { port } = server.address() as AddressInfo;
  const origin = `http://127.0.0.1:${port}`;
  // What a browser gives a worker of the app.
  const { fetch } = globalThis;
  vi.stubGlobal('location', { href: `${origin}/assets/worker.js` });
  vi.stubGlobal('fetch', (url, init) =>
    fetch(url, { ...init, headers: { ...init.headers, origin } }),
  );
  onTestFinished(() => {
    stop();
    vi.unstubAllGlobals();
  });
  return { port, origin, stop, asked };
}

test('bytes, refusals and an absent server reach the client as what they are', async () => {
  const { server, key, at } = served();
  const { stop } = await listening(server);
  expect((await folderServer.list()).suites).toMatchObject([{ key }]);
  const first = await folderServer.state(key);
  const { versions } = await folderServer.write(key, first, whole({ 'cases.jsonl': '\uFEFFé' }));
  const bytes = await folderServer.read(key, 'cases.jsonl', versions['cases.jsonl']);
  expect([...bytes]).toEqual([0xef, 0xbb, 0xbf, 0xc3, 0xa9]);
  await expect(folderServer.write(key, first, [])).rejects.toThrow(FolderChanged);
  await expect(folderServer.state(at('../suite.yaml'))).rejects.toThrow(FolderOffline);
  await expect(folderServer.create('a', [])).rejects.toThrow('no suite among');
  await expect(folderServer.state(7)).rejects.toThrow('cannot read this call');
  await expect(folderServer.state('a'.repeat(2 ** 20))).rejects.toThrow('the limit is 1 MB');
  stop();
  await expect(folderServer.state(key)).rejects.toThrow(FolderOffline);
});

test('with no folder, the client asks for nothing but the marker', async () => {
  const { asked } = await listening(undefined);
  expect(await isFolderServed()).toBe(false);
  await expect(folderServer.list()).rejects.toThrow(FolderOffline);
  expect(asked).toEqual(['/folder.json', '/folder.json']);
});

test('answers only its own pages', async () => {
  const { port, origin } = await listening(served().server);
  async function send(changes, method = 'POST') {
    const usual = { origin, 'sec-fetch-site': 'same-origin', 'x-goldsheet-folder': '1' };
    const headers = Object.entries({ ...usual, ...changes }).filter(([, value]) => value);
    const options = { method, headers: Object.fromEntries(headers), agent: false };
    const asking = request(`${origin}/folder/list`, options);
    const [reply] = await once(asking.end(method === 'POST' ? '[]' : ''), 'response');
    return [reply.statusCode, (await text(reply)).includes('suite.yaml')];
  }
  expect(await send({})).toEqual([200, true]);
  const replies = [
    await send({ origin: `http://localhost:${port}` }),
    await send({ origin: undefined }),
    await send({ 'sec-fetch-site': 'same-site' }),
    await send({ 'x-goldsheet-folder': undefined }),
    await send({ host: `site.test:${port}`, origin: `http://site.test:${port}` }),
    await send({}, 'OPTIONS'),
    await send({}, 'GET'),
  ];
  expect(replies).toEqual(Array(7).fill([403, false]));
});
