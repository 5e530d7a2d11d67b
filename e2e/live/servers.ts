import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { test as base } from '@playwright/test';

export const liveKey = process.env.GOLDSHEET_LIVE_KEY!;

/* eslint-disable @typescript-eslint/no-explicit-any -- JSON off the wire. */
export interface Exchange {
  sent: any;
  received: any;
}

export interface LiveModel {
  baseUrl: string;
  model: string;
  /** What the real server was asked and what it answered, to hold the product's account against. */
  exchanges: Exchange[];
}

/** Passes everything through unchanged, CORS headers included, and keeps a copy. */
async function recorded(target: string, model: string, use: (live: LiveModel) => Promise<void>) {
  const exchanges: Exchange[] = [];
  const proxy = createServer(async (incoming, outgoing) => {
    const body = await text(incoming);
    const { method, headers } = incoming;
    request(new URL(incoming.url!, target), { method, headers, agent: false }, async (reply) => {
      const received = await text(reply);
      if (body && reply.statusCode === 200) {
        exchanges.push({ sent: JSON.parse(body), received: JSON.parse(received) });
      }
      outgoing.writeHead(reply.statusCode!, reply.headers).end(received);
    })
      .on('error', () => outgoing.destroy())
      .end(body);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const { port } = proxy.address() as AddressInfo;
  await use({ baseUrl: `http://127.0.0.1:${port}/v1`, model, exchanges });
  proxy.close().closeAllConnections();
}

/** The servers that `npm run live` started. Both want `liveKey`. */
export const test = base.extend<{ chat: LiveModel; embedder: LiveModel }>({
  /* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from here. */
  chat: ({}, use) => recorded(process.env.GOLDSHEET_LIVE_CHAT!, 'SmolLM2-135M-Instruct', use),
  embedder: ({}, use) => recorded(process.env.GOLDSHEET_LIVE_EMBEDDING!, 'all-MiniLM-L6-v2', use),
});
