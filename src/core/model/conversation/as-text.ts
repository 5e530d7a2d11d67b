// A conversation as a model is given it to read.
import type { Output } from '../dataset';
import { resultsByCall, textOf, type Part, type Role, type Turn } from './conversation';
import { inOneLine } from './one-line';
import { conversationIn } from './read';
import { settingOf, stepsOf } from './reply';

const speakers: Record<Role, string> = {
  system: 'System',
  user: 'User',
  assistant: 'Assistant',
  tool: 'Tool',
};

/** Only a speaker starts a line, so that no message can pass for another turn. */
const indented = (text: string): string => text.replace(/\r\n|[\n\r\u2028\u2029]/g, '\n  ');

/** Reasoning is left out, as it is from the output that a judge sees. `spell` is for tools' JSON. */
function transcriptOf(turns: readonly Turn[], spell = (json: string) => json): string {
  const callOf = new Map([...resultsByCall(turns)].map(([call, result]) => [result, call]));
  function lineOf(part: Part, speaker: string): string | [] {
    switch (part.kind) {
      case 'text':
        return part.text === '' ? [] : `${speaker}: ${part.text}`;
      case 'reasoning':
        return [];
      case 'call':
        return `${speaker} calls ${part.name}(${spell(part.arguments)})`;
      case 'result':
        return `${part.isError ? 'Error from' : 'Result of'} ${callOf.get(part)?.name ?? part.name ?? 'a tool'}: ${spell(part.text)}`;
      case 'other':
        return `${speaker}: [${part.label}, not shown]`;
    }
  }
  return turns
    .flatMap(({ role, parts }) => parts.flatMap((part) => lineOf(part, speakers[role])))
    .map(indented)
    .join('\n');
}

/** A cell that is a conversation as its transcript, and any other as it is. */
export function asReadable(cell: string): string {
  const conversation = conversationIn(cell);
  return conversation ? transcriptOf(conversation.turns) : cell;
}

/**
 * The same, up to the output: with the tools' results that it rests on, and without its own words or
 * another answer to the same message, either of which would vouch for it.
 */
export function leadingUpTo(cell: string, output: Output | undefined): string {
  const conversation = conversationIn(cell);
  if (!conversation) return cell;
  const { before, reply } = settingOf(conversation, output);
  return transcriptOf([...before, ...stepsOf(reply)]);
}

/** What the user said in a conversation; any other cell as it is. Chats differ by that, and little else. */
export function userWordsIn(cell: string): string {
  const turns = conversationIn(cell)?.turns.filter(({ role }) => role === 'user');
  return turns ? turns.map(textOf).join('\n') : cell;
}

/**
 * Two versions of a cell, for a person to compare. Conversations become transcripts that begin where
 * they part. They stay JSON if they differ only in what a transcript leaves out.
 */
export function comparable(a: string, b: string): [string, string] {
  const [first = [], second = []] = [a, b].map((cell) => {
    const turns = conversationIn(cell)?.turns;
    return turns && transcriptOf(turns, inOneLine).split(/\n(?! )/);
  });
  const parting = (first.length > second.length ? first : second).findIndex(
    (_, index) => first[index] !== second[index],
  );
  const from = (lines: string[], cell: string): string =>
    lines.length === 0 || parting === -1
      ? cell
      : [...(parting > 0 ? ['…'] : []), ...lines.slice(parting)].join('\n');
  return [from(first, a), from(second, b)];
}
