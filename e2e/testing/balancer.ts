import { once } from 'node:events';
import { createServer, request, type IncomingMessage, type ServerResponse } from 'node:http';
import { connect, type AddressInfo, type Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';

/** A load balancer on loopback that deals to its ports in turn. It can also cut its clients off. */
export async function startBalancer(ports: readonly number[]) {
  const clients = new Set<Socket>();
  let isCut = false;
  let turn = 0;

  function inTurn() {
    turn++;
    return ports.map((_, at) => ports[(turn + at) % ports.length]);
  }

  /** Holds both bodies whole, so that the next instance can answer for one that was killed. */
  async function pass(asked: IncomingMessage, response: ServerResponse) {
    const { method, url: path, headers } = asked;
    const body = await buffer(asked);
    for (const port of inTurn()) {
      try {
        const sent = request({ host: '127.0.0.1', port, method, path, headers, agent: false });
        const [answer] = await once(sent.on('error', () => {}).end(body), 'response');
        const content = await buffer(answer);
        delete answer.headers.connection;
        return response.writeHead(answer.statusCode, answer.headers).end(content);
      } catch {
        // On to the next.
      }
    }
    response.writeHead(502).end();
  }

  const server = createServer((asked, response) => {
    pass(asked, response).catch(() => response.destroy());
  });
  server.on('connection', (client) => {
    if (isCut) return client.destroy();
    clients.add(client.on('close', () => clients.delete(client)));
  });
  // A socket that is dealt to a dead instance closes, and the app must try again.
  server.on('upgrade', ({ url, headers }, client) => {
    const instance = connect(inTurn()[0], '127.0.0.1');
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    instance.write(`GET ${url} HTTP/1.1\r\n${lines.join('')}\r\n`);
    for (const [from, to] of [
      [client, instance],
      [instance, client],
    ]) {
      from.pipe(to);
      from.on('error', () => {}).on('close', () => to.destroy());
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  function cut() {
    isCut = true;
    for (const client of clients) client.destroy();
  }
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    cut,
    mend: () => void (isCut = false),
    async close() {
      cut();
      await once(server.close(), 'close');
    },
  };
}
