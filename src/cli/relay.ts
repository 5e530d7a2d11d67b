import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { messageOf } from '#core/model/problem';
import { relayNames, type RelayedHead, type RelayedRequest } from '#core/services/relay';
import { inert, isFromOwnPage, isOwnHost } from './own-pages';

const redirectsFollowed = 5;
const keptBack = /^(cookie2?|host|connection|content-length|transfer-encoding|upgrade|proxy-.*)$/i;
const passedOn = /^(content-type|location|retry-after(-ms)?)$/;

async function fetchWithinOrigin(first: RelayedRequest, signal: AbortSignal): Promise<Response> {
  let { url, method, body } = first;
  const headers = first.headers.filter(([name]) => !keptBack.test(name));
  for (let followed = 0; ; followed++) {
    const reply = await fetch(url, { method, headers, body, signal, redirect: 'manual' });
    const location = reply.status >= 300 && reply.status < 400 && reply.headers.get('location');
    const next = location ? new URL(location, url) : undefined;
    if (next?.origin !== new URL(url).origin || followed === redirectsFollowed) return reply;
    await reply.body?.cancel();
    url = next.href;
    if (reply.status < 307) [method, body] = ['GET', undefined];
  }
}

async function forward(
  request: IncomingMessage,
  response: ServerResponse,
  origins: readonly string[],
): Promise<void> {
  const refuse = (reason: string): void => void response.writeHead(403, inert).end(reason);
  if (!isFromOwnPage(request, relayNames.header))
    return refuse('The relay serves only Goldsheet’s own pages.');
  const relayed = (await json(request)) as RelayedRequest;
  const { origin } = new URL(relayed.url);
  if (!origins.includes(origin)) return refuse(`Goldsheet was not started with --relay ${origin}.`);

  const cancel = new AbortController();
  response.on('close', () => cancel.abort());
  const { status, headers, body } = await fetchWithinOrigin(relayed, cancel.signal);
  const head: RelayedHead = {
    status,
    headers: [...headers].filter(([name]) => passedOn.test(name)),
  };
  response.writeHead(200, { ...inert, [relayNames.header]: JSON.stringify(head) });
  await pipeline(body ?? [], response);
}

/** Passes the app's requests on to servers that a browser may not call, having no CORS. */
export function withRelay(origins: readonly string[], files: RequestListener): RequestListener {
  if (origins.length === 0) return files;
  return (request, response) => {
    if (request.url === `/${relayNames.list}` && isOwnHost(request)) {
      response.writeHead(200, { ...inert, 'content-type': 'application/json' });
      response.end(JSON.stringify({ origins }));
    } else if (request.url === `/${relayNames.endpoint}`) {
      forward(request, response, origins).catch((error: unknown) => {
        if (response.headersSent) response.destroy();
        else response.writeHead(502, inert).end(messageOf((error as Error).cause ?? error));
      });
    } else files(request, response);
  };
}
