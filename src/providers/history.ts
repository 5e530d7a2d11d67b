import { newId } from '#core/model/ids';
import type { JsonObject } from '#core/model/json-text';
import type { ChatRequest } from '#core/services/services';
import type { Api } from './history-rules';
import type { SdkPrompt } from './sdk';
import { Translation } from './translation';

/** A request's messages in one API's terms. */
interface History {
  readonly prompt: SdkPrompt;
  /** Puts into the SDK's JSON what the SDK would have rewritten. */
  readonly amend: (body: string) => string;
  readonly notices: readonly string[];
}

/** Chat Completions gets its own shape back untouched, which the SDK cannot be made to write. */
function asRecorded(opening: SdkPrompt, messages: readonly JsonObject[]): History {
  return {
    prompt: opening,
    amend(text) {
      const body = JSON.parse(text) as { messages: JsonObject[] };
      return JSON.stringify({ ...body, messages: [...body.messages, ...messages] });
    },
    notices: [],
  };
}

/**
 * The SDK would round long numbers in a call's arguments, and empty those that are not JSON. So it
 * is given a placeholder for each, which it writes as an object or as a string, as the API wants.
 */
function translated(api: Api, opening: SdkPrompt, request: ChatRequest): History {
  const key = `arguments${newId()}`;
  const texts: string[] = [];
  const translation = new Translation(api, request, (text) => ({ [key]: texts.push(text) - 1 }));
  const placeholder = new RegExp(String.raw`\{"${key}":(\d+)\}|"\{\\"${key}\\":(\d+)\}"`, 'g');
  return {
    prompt: [...opening, ...translation.prompt],
    amend: (body) =>
      body.replace(placeholder, (_, asObject?: string, asString?: string) =>
        asObject ? (texts[Number(asObject)] as string) : JSON.stringify(texts[Number(asString)]),
      ),
    notices: [...translation.notices],
  };
}

export function historyFor(api: Api, request: ChatRequest): History {
  const { system, messages } = request;
  const opening: SdkPrompt = system ? [{ role: 'system', content: system }] : [];
  if (messages.every((message) => 'content' in message)) {
    const written = messages.map(({ role, content: text }) => ({
      role,
      content: [{ type: 'text' as const, text }],
    }));
    return { prompt: [...opening, ...written], amend: (body) => body, notices: [] };
  }
  const own = messages.map((message) => ('parts' in message ? message.asRecorded : { ...message }));
  return api === 'chat' && own.every((message) => message !== undefined)
    ? asRecorded(opening, own)
    : translated(api, opening, request);
}
