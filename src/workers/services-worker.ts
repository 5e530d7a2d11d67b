import { expose } from 'comlink';
import type { Models } from '#core/model/models';
import type { Connection } from '#core/services/connections';
import {
  RunStopped,
  type ChatRequest,
  type HttpCall,
  type Services,
} from '#core/services/services';
import { VectorMemory } from '#providers/cache';
import { checkConnection } from '#providers/check-connection';
import { RequestQueue, type Pause } from '#providers/queue';
import { relayFetch } from '#providers/relay-fetch';
import { createServices } from '#providers/services';
import { keptKey, secretFor } from '#storage/credentials';

export type { Pause };

interface RunSettings {
  readonly models: Models | undefined;
  readonly concurrency: number;
  readonly timeoutMs: number;
}

// Built, this script is in the app's `assets` folder.
const app = new URL('..', location.href);

let onPause: ((pause: Pause) => void) | undefined;
const queue = new RequestQueue({ onPause: (pause) => onPause?.(pause) });
const vectors = new VectorMemory();
const runs = new Map<number, { services: Services; controller: AbortController }>();

function servicesOf(run: number): Services {
  const services = runs.get(run)?.services;
  if (!services) throw new RunStopped('The run has ended.');
  return services;
}

const work = {
  watchPauses(listener: (pause: Pause) => void): void {
    onPause = listener;
  },
  start(run: number, { models, concurrency, timeoutMs }: RunSettings): void {
    const controller = new AbortController();
    queue.concurrency = concurrency;
    const services = createServices({
      models,
      timeoutMs,
      queue,
      vectors,
      signal: controller.signal,
      fetch: relayFetch(app),
      secretFor: ({ credential }, url) => secretFor(credential, url),
    });
    runs.set(run, { services, controller });
  },
  end(run: number): void {
    runs.get(run)?.controller.abort();
    runs.delete(run);
  },
  chat: (run: number, request: ChatRequest) => servicesOf(run).chat(request),
  embed: (run: number, model: string, texts: readonly string[]) =>
    servicesOf(run).embed(model, texts),
  http: (run: number, call: HttpCall) => servicesOf(run).http(call),
  /** `key` is one that is typed and not yet saved. */
  async check(connection: Connection, depth: 'list' | 'list-and-key', key?: string) {
    const secret = key ?? (await keptKey(connection));
    return checkConnection({ ...connection, secret }, depth, relayFetch(app));
  },
};

export type ServicesWork = typeof work;

expose(work);
