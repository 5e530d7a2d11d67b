import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';
import { text as readText } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as delay } from 'node:timers/promises';
import type { ModelSpec, ProviderKind } from '#core/model/models';
import { historyFault } from './history-faults';
import * as wire from './wire-formats';

interface FakeRequest {
  kind: 'chat' | 'embedding' | 'models' | 'route';
  dialect: wire.Dialect;
  method: string;
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  text: string;
  /** `text`, parsed if it is JSON. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  body: any;
  model: string;
  system: string;
  messages: { role: string; content: string }[];
  /** The last message. */
  prompt: string;
  /** The texts to embed. */
  inputs: string[];
}

export interface FakeReply extends wire.Said {
  vectors?: number[][];
  delayMs?: number;
  /** Answers only after `release()`. */
  hold?: boolean;
  /** Closes the connection without an answer. */
  drop?: boolean;
  /** Sends text until the client hangs up. */
  endless?: boolean;
  status?: number;
  headers?: Record<string, string>;
  /** Sent in place of the provider's format: a string as it is, anything else as JSON. */
  body?: unknown;
}

/** A string is the model's text, or a route's body. */
export type Script = (request: FakeRequest) => FakeReply | string | Promise<FakeReply | string>;

async function read(incoming: IncomingMessage): Promise<FakeRequest> {
  const { pathname: path, searchParams: query } = new URL(incoming.url!, 'http://fake');
  const { headers, method = 'GET' } = incoming;
  const text = await readText(incoming);
  let body;
  try {
    body = JSON.parse(text);
  } catch {
    // A route may take any text.
  }
  const dialect = path.startsWith('/v1beta/')
    ? 'google'
    : headers['anthropic-version']
      ? 'anthropic'
      : 'openai';
  const kinds = {
    chat: /^\/v1\/(chat\/completions|responses|messages)$|:generateContent$/,
    embedding: /^\/v1\/embeddings$|:(embedContent|batchEmbedContents)$/,
    models: /^\/v1(beta)?\/models$/,
  };
  const usualPath = path.replace(/^\/openai(\/v1|\/deployments\/[^/]+)?/, '/v1');
  const kind =
    (['chat', 'embedding', 'models'] as const).find((name) => kinds[name].test(usualPath)) ??
    'route';
  const model = /models\/(.+):/.exec(path)?.[1] ?? body?.model ?? '';
  const inputs = kind === 'embedding' ? wire.readEmbedding(body) : [];
  const chat = wire.readChat(kind === 'chat' ? { messages: body.input, ...body } : {});
  return { kind, dialect, method, path, query, headers, text, body, model, inputs, ...chat };
}

function* endlessText() {
  for (;;) yield 'and so on '.repeat(10_000);
}

/** Speaks each provider's wire format on a free loopback port. Assign to its fields to script it. */
export class FakeServer {
  /** Every request but preflights and probes, in order of arrival. */
  readonly requests: FakeRequest[] = [];
  onChat: Script = ({ prompt }) => `Echo: ${prompt}`;
  onEmbedding: Script = () => ({});
  models = ['fake-chat', 'fake-embedding'];
  /** If set, a provider's paths refuse any other key. */
  key: string | undefined;
  cors = true;
  origin = '';
  mostAtOnce = 0;
  private atOnce = 0;
  private readonly waiting: (() => void)[] = [];
  private readonly routes = new Map<string, Script>();

  private readonly server = createServer(async (incoming, response) => {
    if (this.cors) {
      for (const name of ['allow-origin', 'allow-methods', 'expose-headers']) {
        response.setHeader(`access-control-${name}`, '*');
      }
      response.setHeader(
        'access-control-allow-headers',
        incoming.headers['access-control-request-headers'] ?? '*',
      );
    }
    if (['OPTIONS', 'HEAD'].includes(incoming.method!)) return void response.writeHead(204).end();
    const request = await read(incoming).catch(() => undefined);
    if (!request) return void response.writeHead(400).end();
    this.requests.push(request);
    this.mostAtOnce = Math.max(this.mostAtOnce, ++this.atOnce);
    const reply = await this.replyTo(request);
    if (reply.hold) await new Promise<void>((resolve) => this.waiting.push(resolve));
    if (reply.delayMs) await delay(reply.delayMs);
    this.atOnce--;
    if (reply.drop) return void response.destroy();
    if (reply.endless) return void pipeline(Readable.from(endlessText()), response).catch(() => {});
    const isText = typeof reply.body === 'string';
    response.writeHead(reply.status ?? 200, {
      'content-type': isText ? 'text/plain; charset=utf-8' : 'application/json',
      ...reply.headers,
    });
    response.end(isText ? reply.body : JSON.stringify(reply.body));
  });

  /** For OpenAI, Anthropic and compatible clients. */
  get baseUrl() {
    return `${this.origin}/v1`;
  }

  get chats() {
    return this.requests.filter(({ kind }) => kind === 'chat');
  }

  /** How many replies wait for `release()`. */
  get held() {
    return this.waiting.length;
  }

  spec(
    provider: ProviderKind = 'openai-compatible',
    model = 'fake-chat',
  ): ModelSpec & { baseUrl: string } {
    const paths: Partial<Record<ProviderKind, string>> = { google: '/v1beta', azure: '/openai/v1' };
    return { provider, model, baseUrl: this.origin + (paths[provider] ?? '/v1') };
  }

  /** Adds a path, or takes over one of the providers'. Returns its address. */
  route(path: string, script: Script) {
    this.routes.set(path, script);
    return this.origin + path;
  }

  release(count = Infinity) {
    for (const resume of this.waiting.splice(0, count)) resume();
  }

  async listen() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.origin = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  async close() {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
  }

  private async replyTo(request: FakeRequest): Promise<FakeReply> {
    const { kind, dialect, path, headers, model, inputs } = request;
    const route = this.routes.get(path);
    if (route) {
      const reply = await route(request);
      return typeof reply === 'string' ? { body: reply } : { body: reply.text, ...reply };
    }
    if (kind === 'route') return { status: 404, body: 'Not found' };
    const bearer = headers.authorization?.replace('Bearer ', '');
    const keys = {
      openai: path.startsWith('/openai/') ? headers['api-key'] : bearer,
      // Anthropic's Python SDK sends its key as a bearer token.
      anthropic: headers['x-api-key'] ?? bearer,
      google: headers['x-goog-api-key'],
    };
    if (this.key !== undefined && keys[dialect] !== this.key)
      return wire.badKeyReply(dialect, String(keys[dialect] ?? ''));
    if (kind === 'models') return { body: wire.modelsBody(dialect, this.models) };
    const fault = kind === 'chat' && historyFault(dialect, path, model, request.body);
    if (fault) return { status: 400, body: { error: { message: `Invalid history: ${fault}.` } } };
    const scripted = await (kind === 'chat' ? this.onChat : this.onEmbedding)(request);
    const reply = typeof scripted === 'string' ? { text: scripted } : scripted;
    if ((reply.status ?? 200) >= 300)
      return { body: { error: { message: reply.text ?? 'Scripted fault' } }, ...reply };
    if (path.endsWith('/responses')) return { body: wire.responsesBody(model, reply), ...reply };
    const body =
      kind === 'chat'
        ? wire.chatBody(dialect, model, reply)
        : wire.embeddingBody(dialect, path, reply.vectors ?? inputs.map(wire.letterVector));
    return { body, ...reply };
  }
}

export const startFakeServer = () => new FakeServer().listen();
