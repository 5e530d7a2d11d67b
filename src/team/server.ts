import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import { isIPv6, type AddressInfo, type Socket } from 'node:net';
import { messageOf, Problem } from '#core/model/problem';
import { TeamRefusal, versionHeader } from '#core/sharing/protocol/team-api';
import { surviving } from '#node/app-files';
import { callerWith, refusalFor, type Team } from './access';
import { allowPreflight, refuse, reply } from './http';
import { allowancesFor } from './limits';
import { joinPeers, type PeerOptions } from './peers';
import { answer } from './routes';
import { Sockets } from './sockets';

export interface TeamServerOptions extends Omit<Team, 'allowances'> {
  /** Answers every path but /health and those under /api/. */
  readonly app: http.RequestListener;
  readonly port: number;
  readonly host: string;
  readonly certificate?: { readonly cert: Buffer; readonly key: Buffer };
  /** The origin in links. Without a certificate it is a proxy's, whose X-Forwarded-For is trusted. */
  readonly publicUrl?: string;
  /** If other instances may use the same store. */
  readonly peers?: PeerOptions;
}

interface TeamServer {
  /** The origin in links. */
  readonly address: string;
  readonly port: number;
  /** Resolves when nothing uses the store any more. */
  stop(): Promise<void>;
}

const heartbeatMs = 15_000;
const lastRequestsMs = 3000;

export async function startTeamServer(options: TeamServerOptions): Promise<TeamServer> {
  const { store, limits, log, app, port, host, certificate, publicUrl } = options;
  const team = { store, limits, log, allowances: allowancesFor(limits) };
  const sockets = new Sockets(team);
  const peers = options.peers && (await joinPeers(sockets, options.peers, log));

  function changed(dataset: string): Promise<void> {
    peers?.relay?.announce(dataset);
    return sockets.refresh(dataset);
  }

  async function health(): Promise<object> {
    if (!(await store.isReachable())) {
      throw new TeamRefusal('unavailable', 'The team server cannot reach its database.');
    }
    if (peers?.relay?.isUp !== false) return { status: 'ok' };
    // Not a failure, or a load balancer would drop every instance while they all still work.
    return { status: 'degraded', message: 'The team server cannot reach Redis.' };
  }

  function senderOf({ headersDistinct, socket }: http.IncomingMessage): string {
    // Only the last entry is the proxy's own.
    const forwarded = headersDistinct['x-forwarded-for']?.join().split(',').at(-1)?.trim();
    return (publicUrl && !certificate ? forwarded : undefined) ?? socket.remoteAddress ?? '';
  }

  async function resultOf(request: http.IncomingMessage): Promise<unknown> {
    const { url, headers } = request;
    const from = senderOf(request);
    team.allowances.requests.spend(from);
    if (url === '/health') return health();
    const token = /^Bearer (.*)$/i.exec(headers.authorization ?? '')?.[1];
    const caller = callerWith(token, headers[versionHeader]);
    return answer({ ...team, ...caller, request, from, address, changed });
  }

  const listener = surviving((request, response) => {
    if (request.url !== '/health' && !request.url?.startsWith('/api/')) app(request, response);
    else if (request.method === 'OPTIONS') allowPreflight(response);
    else {
      resultOf(request).then(
        (result) => reply(response, result),
        (error: unknown) => refuse(response, refusalFor(error, log)),
      );
    }
  });
  const server = certificate
    ? https.createServer(certificate, listener)
    : http.createServer(listener);
  server.maxConnections = 4 * limits.sockets;
  // `closeAllConnections` leaves out one that has yet to finish its TLS handshake.
  const connections = new Set<Socket>();
  server.on('connection', (connection: Socket) => {
    connections.add(connection.once('close', () => connections.delete(connection)));
  });
  server.on('upgrade', (request, raw, head) => {
    void sockets.upgrade(request, raw, head, senderOf(request));
  });
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    await Promise.all([peers?.stop(), sockets.close()]);
    throw new Problem(`Cannot listen on ${host}, port ${port}: ${messageOf(error)}`);
  }
  // Running out of file handles must not end the process.
  server.on('error', (error) => log(`Cannot accept a connection: ${error.message}`));
  const bound = (server.address() as AddressInfo).port;
  const authority = `${isIPv6(host) ? `[${host}]` : host}:${bound}`;
  const address = publicUrl ?? `${certificate ? 'https' : 'http'}://${authority}`;

  const heartbeat = setInterval(() => {
    sockets.beat();
    for (const allowance of Object.values(team.allowances)) allowance.forgetIdle();
  }, heartbeatMs);

  async function stop(): Promise<void> {
    clearInterval(heartbeat);
    const closed = new Promise((resolve) => server.close(resolve));
    const deadline = setTimeout(
      () => connections.forEach((each) => each.destroy()),
      lastRequestsMs,
    );
    // A connection that answers its last request would otherwise be kept alive.
    const sweep = setInterval(() => server.closeIdleConnections(), 20);
    await Promise.all([peers?.stop(), sockets.close(), closed]);
    clearInterval(sweep);
    clearTimeout(deadline);
  }
  return { address, port: bound, stop };
}
