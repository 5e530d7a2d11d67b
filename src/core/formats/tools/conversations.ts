import type { Prompt, Message } from '#core/model/prompt';
import type { Variables } from '#core/prompt/template';
import { inferTemplate } from './infer-template';
import { asList, asObject } from './records';

export interface Turn {
  readonly role: 'system' | Message['role'];
  readonly content: string;
}

interface Conversation {
  readonly turns: readonly Turn[];
  readonly variables: Variables;
}

/** A message's content, where it is text alone. */
export function contentText(content: unknown): string | undefined {
  const parts = [content]
    .flat()
    .map((part) => (typeof part === 'string' ? part : asObject(part).text));
  return parts.every((part) => typeof part === 'string') ? parts.join('') : undefined;
}

/** OpenAI's messages, or nothing if one of them is more than a role and a text. */
export function turnsOf(messages: unknown): Turn[] | undefined {
  const turns: Turn[] = [];
  for (const message of asList(messages)) {
    const { role: given, content: parts } = asObject(message);
    const role = given === 'developer' ? 'system' : given;
    const content = contentText(parts);
    if (content === undefined || (role !== 'system' && role !== 'user' && role !== 'assistant')) {
      return undefined;
    }
    turns.push({ role, content });
  }
  return turns;
}

export function haveSameRoles(all: readonly (readonly Turn[])[]): boolean {
  return new Set(all.map((turns) => turns.map(({ role }) => role).join())).size === 1;
}

/** The templates that render to every one of the conversations. */
export function inferTurns(conversations: readonly Conversation[]): Turn[] | undefined {
  if (!haveSameRoles(conversations.map(({ turns }) => turns))) return undefined;
  const templates: Turn[] = [];
  for (const [place, { role }] of (conversations[0]?.turns ?? []).entries()) {
    const content = inferTemplate(
      conversations.map(({ turns, variables }) => ({
        text: turns[place]?.content ?? '',
        variables,
      })),
    );
    if (content === undefined) return undefined;
    templates.push({ role, content });
  }
  return templates;
}

/** A prompt has one system message at most, before all others. */
export function promptOf(turns: readonly Turn[], model: string): Prompt | undefined {
  const system = turns[0]?.role === 'system' ? turns[0].content : undefined;
  const messages = turns.slice(system === undefined ? 0 : 1);
  if (turns.length === 0 || !messages.every((turn): turn is Message => turn.role !== 'system'))
    return undefined;
  return {
    model,
    ...(system !== undefined && { system }),
    messages: messages.length > 0 ? messages : [{ role: 'user', content: '' }],
  };
}
