import type { OpenAIProvider } from '@ai-sdk/openai';
import { messageOf, Problem } from '#core/problem';
import type { ProviderKind } from '#core/prompt/models';
import { RunStopped } from '#core/prompt/services';
import { headerSafe } from './endpoint';
import { explanationIn, providerFailure } from './failures';
import type { Outgoing, Received, Send } from './transport';

export type ChatModel = ReturnType<OpenAIProvider['chat']>;
type EmbeddingModel = ReturnType<OpenAIProvider['embedding']>;

export interface Server {
  readonly provider: ProviderKind;
  readonly baseUrl: string;
  readonly secret?: string;
}

interface Sdk {
  chat(model: string): ChatModel;
  embeddingModel(model: string): EmbeddingModel;
}

interface SdkSettings {
  readonly baseURL: string;
  readonly apiKey: string;
  readonly fetch: typeof fetch;
}

const loaders: Record<ProviderKind, () => Promise<(settings: SdkSettings) => Sdk>> = {
  openai: async () => (await import('@ai-sdk/openai')).createOpenAI,
  anthropic: async () => (await import('@ai-sdk/anthropic')).createAnthropic,
  google: async () => (await import('@ai-sdk/google')).createGoogleGenerativeAI,
  'openai-compatible': async () => {
    const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
    return (settings) => {
      // Without this the schema is dropped for `json_object`, which LM Studio refuses.
      const options = { ...settings, name: 'compatible', supportsStructuredOutputs: true };
      const sdk = createOpenAICompatible(options);
      return { chat: (id) => sdk.chatModel(id), embeddingModel: (id) => sdk.embeddingModel(id) };
    };
  },
};

/** A GET with only the headers that the provider needs: any other can fail a CORS preflight. */
export function providerRequest({ provider, secret }: Server, url: string): Outgoing {
  const key = headerSafe(secret ?? '');
  const headers = new Headers();
  if (provider === 'anthropic') {
    headers.set('anthropic-version', '2023-06-01');
    headers.set('anthropic-dangerous-direct-browser-access', 'true');
    if (key) headers.set('x-api-key', key);
  } else if (key && provider === 'google') headers.set('x-goog-api-key', key);
  else if (key) headers.set('authorization', `Bearer ${key}`);
  return { url, method: 'GET', headers, secrets: key ? [key] : [], failureIn: providerFailure };
}

/**
 * The SDK writes the request and reads the reply, and `send` does all that lies between. Its models
 * are called directly, below `generateText`, so nothing retries, runs a tool or parses the text.
 */
export async function throughSdk<Result>(
  server: Server,
  send: Send,
  use: (sdk: Sdk) => PromiseLike<Result>,
): Promise<Received & { readonly result: Result }> {
  const create = await loaders[server.provider]().catch((error: unknown) => {
    throw new RunStopped(`The client for ${server.provider} did not load: ${messageOf(error)}`);
  });
  let received: Received | undefined;
  const fetch: SdkSettings['fetch'] = async (url, init) => {
    const request = providerRequest(server, url as string);
    const beta = new Headers(init?.headers).get('anthropic-beta');
    if (beta) request.headers.set('anthropic-beta', beta);
    request.headers.set('content-type', 'application/json');
    received = await send({ ...request, method: 'POST', body: init?.body as string });
    return new Response(received.text);
  };
  try {
    // The SDK never sees the key. Given none at all, it would look in the environment.
    const result = await use(create({ baseURL: server.baseUrl, apiKey: 'unused', fetch }));
    return { ...(received as Received), result };
  } catch (error) {
    if (error instanceof Problem) throw error;
    if (!received) throw new Problem(`The request cannot be made: ${messageOf(error)}`);
    const excerpt = explanationIn(received.text, (text) => text) || '(empty)';
    throw new Problem(
      `The reply from ${server.baseUrl} is not in the provider’s format: ${excerpt}`,
    );
  }
}
