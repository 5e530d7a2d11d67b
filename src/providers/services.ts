import { baseUrlOf, originOf } from '#core/prompt/addresses';
import { modelNamed, type Models, type ModelSpec } from '#core/prompt/models';
import { defaultTimeoutMs, RunStopped, type ChatReply, type Services } from '#core/prompt/services';
import { cached, keyOf, VectorMemory, type ReplyCache } from './cache';
import { Caller } from './caller';
import { chat } from './chat';
import { Embedder } from './embeddings';
import { endpointRequest } from './endpoint';
import { RequestQueue } from './queue';
import type { Server } from './sdk';
import type { Fetch } from './transport';

export type { ReplyCache };

export interface SecretName {
  readonly credential?: string;
  readonly env?: string;
}

export interface ServiceOptions {
  readonly models: Models | undefined;
  /**
   * Asked once for each model, with its base URL, and before each `http` call that has `auth`.
   * Unset means that no key is sent. Throw `RunStopped` to refuse.
   */
  readonly secretFor: (
    name: SecretName,
    url: string,
  ) => Promise<string | undefined> | string | undefined;
  readonly concurrency?: number;
  /** For each attempt. */
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
  readonly fetch?: Fetch;
  /** For chat replies and embeddings. `http` always asks. */
  readonly cache?: ReplyCache;
  /** To share with other runs. It replaces `concurrency`. */
  readonly queue?: RequestQueue;
  /** To share with other runs. */
  readonly vectors?: VectorMemory;
}

function once<Value>(make: (name: string) => Value): (name: string) => Value {
  const made = new Map<string, Value>();
  return (name) => {
    if (!made.has(name)) made.set(name, make(name));
    return made.get(name) as Value;
  };
}

const identityOf = (spec: ModelSpec): string[] => [spec.provider, baseUrlOf(spec), spec.model];

/** The network for one run. After a server has stopped the run, every later call rejects too. */
export function createServices(options: ServiceOptions): Services {
  const { models, secretFor, concurrency, signal, cache, timeoutMs = defaultTimeoutMs } = options;
  const { queue = new RequestQueue({ concurrency }), vectors = new VectorMemory() } = options;
  const caller = new Caller({ queue, signal, timeoutMs, fetch: options.fetch ?? fetch });
  const { send } = caller;

  function specOf(name: string): ModelSpec {
    caller.throwIfStopped();
    const spec = modelNamed(models, name);
    if (!spec) throw new RunStopped(name ? `No model is named “${name}”.` : 'Choose a model.');
    return spec;
  }
  const serverOf = once(async (name): Promise<Server> => {
    const spec = specOf(name);
    const baseUrl = baseUrlOf(spec);
    if (!originOf(baseUrl)) {
      throw new RunStopped(
        `The model “${name}” needs an http or https address with no password in it.`,
      );
    }
    const secret = await secretFor({ credential: spec.credential, env: spec.apiKeyEnv }, baseUrl);
    return { provider: spec.provider, baseUrl, secret };
  });
  const embedderOf = once((name) => {
    const spec = specOf(name);
    const server = (): Promise<Server> => serverOf(name);
    const identity = identityOf(spec);
    return new Embedder({ server, model: spec.model, identity, send, memory: vectors, cache });
  });

  return {
    concurrency: queue.concurrency,
    async chat(request) {
      const spec = specOf(request.model);
      const { system, messages, parameters, jsonSchema, tools } = request;
      const asked = ['chat', identityOf(spec), system, messages, parameters, jsonSchema, tools];
      const key = cache ? keyOf(asked) : '';
      const stored = (await cached(cache, key)) as Partial<ChatReply> | null | undefined;
      if (typeof stored?.text === 'string') return stored as ChatReply;
      const reply = await chat(await serverOf(request.model), spec.model, request, send);
      if (reply.finishReason !== 'error') await cache?.set(key, JSON.stringify(reply));
      return reply;
    },
    async embed(model, texts) {
      caller.throwIfStopped();
      const embedder = embedderOf(model);
      return Promise.all(texts.map((text) => embedder.embed(text)));
    },
    async http(call) {
      const { auth, url } = call;
      const name = auth && originOf(url) && { credential: auth.credential, env: auth.secretEnv };
      return send(endpointRequest(call, name ? await secretFor(name, url) : undefined));
    },
  };
}
