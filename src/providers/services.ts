import { modelNamed, type Models, type ModelSpec } from '#core/model/models';
import { baseUrlOf, originOf, providerOf } from '#core/services/addresses';
import {
  defaultTimeoutMs,
  RunStopped,
  type ChatReply,
  type ChatRequest,
  type Services,
} from '#core/services/services';
import { cached, keyOf, VectorMemory, type ReplyCache } from './cache';
import { Caller } from './caller';
import { Chat } from './chat';
import { Embedder } from './embeddings';
import { endpointRequest } from './endpoint';
import { RequestQueue } from './queue';
import { RefusalWatch } from './refusals';
import type { Server } from './sdk';
import type { Fetch } from './transport';

interface SecretName {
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
  /** A suite may test what its endpoint refuses, and has no outputs for the errors to replace. */
  readonly expectsRefusals?: boolean;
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

/** Google's list of models puts this before each name, and the SDK adds it again. */
const modelIdOf = ({ provider, model }: ModelSpec): string =>
  provider === 'google' ? model.replace(/^models\//, '') : model;

/** An empty reply may be a passing fault, so it is asked for again. */
function isWorthKeeping(reply: unknown): reply is ChatReply {
  const { text, toolCalls } = (reply ?? {}) as Partial<ChatReply>;
  return typeof text === 'string' && (/\S/.test(text) || Boolean(toolCalls?.length));
}

/** The network for one run. After a server has stopped the run, every later call rejects too. */
export function createServices(options: ServiceOptions): Services {
  const { models, secretFor, concurrency, signal, cache, timeoutMs = defaultTimeoutMs } = options;
  const { queue = new RequestQueue({ concurrency }), vectors = new VectorMemory() } = options;
  const caller = new Caller({ queue, signal, timeoutMs, fetch: options.fetch ?? fetch });
  const { send } = caller;
  const refusals = new RefusalWatch((reason) => caller.stop(reason, 'waiting'));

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
    return { provider: providerOf(spec), baseUrl, secret };
  });
  const embedderOf = once((name) => {
    const spec = specOf(name);
    const server = (): Promise<Server> => serverOf(name);
    const identity = identityOf(spec);
    return new Embedder({ server, model: modelIdOf(spec), identity, send, memory: vectors, cache });
  });
  const chatOf = once(
    async (name) => new Chat(await serverOf(name), modelIdOf(specOf(name)), send),
  );

  async function replyTo(request: ChatRequest): Promise<ChatReply> {
    const spec = specOf(request.model);
    const { system, messages, parameters, jsonSchema, tools } = request;
    const asked = ['chat', identityOf(spec), system, messages, parameters, jsonSchema, tools];
    const key = cache ? keyOf(asked) : '';
    const stored = await cached(cache, key);
    if (isWorthKeeping(stored)) return stored;
    const reply = await (await chatOf(request.model)).ask(request);
    if (isWorthKeeping(reply)) await cache?.set(key, JSON.stringify(reply));
    return reply;
  }

  return {
    concurrency: queue.concurrency,
    chat(request) {
      const { model, parameters, jsonSchema, tools } = request;
      const kind = JSON.stringify([model, parameters, jsonSchema, tools]);
      return refusals.over(kind, replyTo(request));
    },
    async embed(model, texts) {
      caller.throwIfStopped();
      const embedder = embedderOf(model);
      const embedded = Promise.all(texts.map((text) => embedder.embed(text)));
      return refusals.over(`embed ${model}`, embedded);
    },
    async http(call) {
      const { auth, url, method } = call;
      const name = auth && originOf(url) && { credential: auth.credential, env: auth.secretEnv };
      const request = endpointRequest(call, name ? await secretFor(name, url) : undefined);
      if (options.expectsRefusals) return send(request);
      return refusals.over(`${method} ${originOf(url)}`, send(request));
    },
  };
}
