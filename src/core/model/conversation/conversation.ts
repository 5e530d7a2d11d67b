// A conversation is a cell whose text is JSON. Every provider's shape is read into these types.
import type { Json } from '../json-text';
import type { ToolCall } from '../prompt';

/**
 * Where a value is in the cell's JSON, so that an edit can leave the rest as it was written. It may
 * lead on into a string that holds JSON.
 */
export type Path = readonly (string | number)[];

export type Role = 'system' | 'user' | 'assistant' | 'tool';

export interface TextPart {
  readonly kind: 'text' | 'reasoning';
  readonly text: string;
  /** Of the JSON string that holds the text. */
  readonly path: Path;
}

/** Where a call or a result is written. Unset in one that was not read from a cell. */
interface Placed {
  /** Of the list item or the key that is the whole of it. A call may share it with its result. */
  readonly item?: Path;
  readonly namePath?: Path;
}

export interface CallPart extends ToolCall, Placed {
  readonly kind: 'call';
  readonly id?: string;
  /** Of the arguments, which are a JSON string or an object there. It may be absent as yet. */
  readonly path?: Path;
  /** LangChain lists Anthropic's calls a second time, beside the content. */
  readonly copy?: CallPart;
}

export interface ResultPart extends Placed {
  readonly kind: 'result';
  /** Those of its call, as far as the shape gives them. */
  readonly id?: string;
  readonly name?: string;
  readonly text: string;
  readonly isError?: boolean;
  /** Of the string or other value that `text` spells. Unset if it is joined from `pieces`. */
  readonly path?: Path;
  readonly pieces?: readonly TextPart[];
}

/** An image, a file, or anything else that is kept without being understood. */
export interface OtherPart {
  readonly kind: 'other';
  /** Such as “image”, or the part's own `type`. */
  readonly label: string;
  readonly value: Json;
}

export type Part = TextPart | CallPart | ResultPart | OtherPart;

/** One message. Tool results alone have the role `tool`, even where a shape gives them to the user. */
export interface Turn {
  readonly role: Role;
  readonly parts: readonly Part[];
  /** Of the message: an item of a list, or a key such as `system` beside the list. */
  readonly path: Path;
}

export interface Conversation {
  /** Never empty. */
  readonly turns: readonly Turn[];
}

export function partsOf<Kind extends Part['kind']>(
  turns: readonly Turn[],
  kind: Kind,
): (Part & { kind: Kind })[] {
  return turns.flatMap(({ parts }) =>
    parts.filter((part): part is Part & { kind: Kind } => part.kind === kind),
  );
}

/** Where reasoning is encrypted, it is read as an unknown part. */
export function isReasoning(part: Part): boolean {
  return part.kind === 'other'
    ? /thinking|reasoning|^thought/i.test(part.label)
    : part.kind === 'reasoning';
}

/** What was said, without reasoning, tools or images. */
export function textOf(turn: Turn): string {
  return partsOf([turn], 'text')
    .map(({ text }) => text)
    .join('\n\n');
}

export function lastUserTurn({ turns }: Conversation): Turn | undefined {
  return turns.findLast(({ role }) => role === 'user');
}

/** What a replay sends: everything up to and including the last user message. */
export function historyOf({ turns }: Conversation): readonly Turn[] {
  return turns.slice(0, turns.findLastIndex(({ role }) => role === 'user') + 1);
}

/** All that the assistant and its tools did between two user messages, as indexes of turns. */
interface Reply {
  readonly start: number;
  /** Exclusive. */
  readonly end: number;
}

export function repliesOf({ turns }: Conversation): Reply[] {
  const replies: Reply[] = [];
  let start: number | undefined;
  let end = 0;
  for (const [index, { role }] of turns.entries()) {
    if (role === 'assistant') start ??= index;
    if (role === 'assistant' || role === 'tool') end = index + 1;
    if (start === undefined || (role !== 'user' && index < turns.length - 1)) continue;
    replies.push({ start, end });
    start = undefined;
  }
  return replies;
}

/**
 * Each call's result. Ids decide where both have one. Some logs use an id twice and some shapes have
 * none, so a result answers the earliest call that is still open in the latest message with one.
 * Calls with nothing between them count as one message, since some shapes give each its own.
 */
export function resultsByCall(turns: readonly Turn[]): Map<CallPart, ResultPart> {
  const results = new Map<CallPart, ResultPart>();
  const open: CallPart[][] = [];
  let previous: Part | undefined;
  for (const { parts } of turns) {
    const continues = previous?.kind === 'call' && parts[0]?.kind === 'call';
    const calls = (continues && open.pop()) || [];
    previous = parts.at(-1);
    open.push(calls);
    for (const part of parts) {
      if (part.kind === 'call') calls.push(part);
      if (part.kind !== 'result') continue;
      const own = calls.find(({ item }) => item && item === part.item);
      const answers = (call: CallPart): boolean => {
        if (own) return call === own;
        return call.id && part.id ? call.id === part.id : !part.name || call.name === part.name;
      };
      const waiting = open.findLast((each) => each.some(answers));
      const [call] = waiting?.splice(waiting.findIndex(answers), 1) ?? [];
      if (call) results.set(call, part);
    }
    if (calls.length === 0) open.pop();
  }
  return results;
}
