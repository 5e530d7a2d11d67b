// Adding and removing a conversation's turns. Each function takes a cell's text and gives the new
// text, in which all that it did not touch is as it was written.
import { insertAt, jsonAt, removeAt, setAt } from '#core/formats/json/json-splice';
import { elementsOf } from '#core/formats/json/json-text';
import {
  partsOf,
  resultsByCall,
  type CallPart,
  type Conversation,
  type Part,
  type Path,
  type Role,
  type Turn,
} from '#core/model/conversation/conversation';
import { conversationIn, readConversation } from '#core/model/conversation/read';
import { Problem } from '#core/model/problem';
import { spellingOf } from './turn-spelling';

export function conversationOf(text: string): Conversation {
  const read = readConversation(text);
  if ('fault' in read) throw new Problem(`The cell is not a conversation: ${read.fault}.`);
  return read;
}

const isListed = ({ path }: Turn): boolean => typeof path.at(-1) === 'number';
const isSamePath = (a: Path | undefined, b: Path): boolean => a?.join() === b.join();

function itemsOf(part: Part): Path[] {
  if (part.kind !== 'call' && part.kind !== 'result') return [];
  const copy = part.kind === 'call' ? part.copy?.item : undefined;
  return [part.item, copy].filter((path) => path !== undefined);
}

/** The paths of the other items in the list that holds these. */
function siblingsOf(text: string, items: readonly Path[]): Path[] {
  const list = items[0]?.slice(0, -1) ?? [];
  return elementsOf(jsonAt(text, list) ?? '[]')
    .map((_, index) => [...list, index])
    .filter((path) => !items.some((item) => isSamePath(item, path)));
}

/** What to remove from the JSON so that the turn loses these of its parts. */
function removalsIn(text: string, turn: Turn, isGone: (part: Part) => boolean): Path[] {
  const gone = turn.parts.filter(isGone);
  const kept = turn.parts.filter((part) => !isGone(part));
  const items = gone.flatMap(itemsOf);
  if (gone.length === 0) return [];
  if (kept.every((part) => part.kind === 'text' && part.text === '')) return [turn.path];
  if (gone.some(({ kind }) => kind === 'text')) {
    // Anthropic's user can speak in the very message that brings results.
    const results = kept.flatMap(itemsOf);
    return results.length > 0 ? siblingsOf(text, results) : [turn.path];
  }
  // OpenAI refuses an empty list of calls.
  return items.map((item) => {
    const list = item.slice(0, -1);
    const inList = items.filter((other) => isSamePath(other.slice(0, -1), list));
    const isInTurn = item.length > turn.path.length && typeof item.at(-1) === 'number';
    if (!isInTurn || siblingsOf(text, inList).length > 0) return item;
    if (list.at(-1) !== 'content' && list.at(-1) !== 'parts') return list;
    // All that is left of the message may be the images that came in a result.
    return kept.every(({ kind }) => kind === 'other') ? turn.path : item;
  });
}

/** Responses can hold its one question as a string. As a list it has room for more turns. */
function withListedQuestion(text: string): string {
  const question = conversationOf(text).turns.find(
    (turn) => turn.role === 'user' && !isListed(turn),
  );
  return question
    ? setAt(text, question.path, `[{"role":"user","content":${jsonAt(text, question.path)}}]`)
    : text;
}

function without(text: string, paths: readonly Path[]): string {
  const left = removeAt(text, paths);
  if (conversationIn(left)) return left;
  if (/^\s*\[\s*\]\s*$/.test(left)) return '';
  const isAsked = jsonAt(left, ['input'])?.startsWith('"');
  if (isAsked) return removeAt(withListedQuestion(text), paths);
  throw new Problem('A conversation needs a message. To have none, clear the cell in the sheet.');
}

/** Leaves out every turn after this one, except for the results of the calls that are kept. */
export function cutAfter(text: string, turnIndex: number): string {
  const { turns } = conversationOf(text);
  const results = resultsByCall(turns);
  const owed = new Set<Part | undefined>(
    partsOf(turns.slice(0, turnIndex + 1), 'call').map((call) => results.get(call)),
  );
  const removals = turns.slice(turnIndex + 1).flatMap((turn) => {
    const items = turn.parts.filter((part) => owed.has(part)).flatMap(itemsOf);
    if (items.length === 0) return [turn.path];
    return items.some((item) => isSamePath(item, turn.path)) ? [] : siblingsOf(text, items);
  });
  return without(text, removals);
}

function withoutParts(text: string, turns: readonly Turn[], parts: readonly Part[]): string {
  const gone = new Set(parts);
  for (const [call, result] of resultsByCall(turns))
    if (gone.has(call) || gone.has(result)) gone.add(call).add(result);
  return without(
    text,
    turns.flatMap((turn) => removalsIn(text, turn, (part) => gone.has(part))),
  );
}

/** A call and its result go together, so that a provider still takes the history. */
export function removeTurn(text: string, turnIndex: number): string {
  const { turns } = conversationOf(text);
  const turn = turns[turnIndex] as Turn;
  if (turn.parts.length === 0) return without(text, [turn.path]);
  const answers = new Set<Part>(turn.role === 'user' ? resultsByCall(turns).values() : []);
  return withoutParts(
    text,
    turns,
    turn.parts.filter((part) => !answers.has(part)),
  );
}

/** Removes one call, by its place among all of the conversation's, with its result. */
export function removeCall(text: string, callIndex: number): string {
  const { turns } = conversationOf(text);
  return withoutParts(text, turns, [partsOf(turns, 'call')[callIndex] as CallPart]);
}

/** The first place from `index` on that is in a list and parts no call from its result. */
function placeFor(turns: readonly Turn[], index: number): number {
  const results = resultsByCall(turns);
  const awaited = new Set<Part | undefined>();
  for (const [at, turn] of turns.entries()) {
    if (at >= index && isListed(turn) && awaited.size === 0) return at;
    for (const part of turn.parts) {
      if (part.kind === 'call' && results.has(part)) awaited.add(results.get(part));
      awaited.delete(part);
    }
  }
  return turns.length;
}

interface Added {
  readonly text: string;
  /** Of the new turn. */
  readonly index: number;
}

/**
 * Adds a turn before the one at `index`, in the cell's own shape. The role `tool` adds a call and
 * its result, and `said` is then the tool's name.
 */
export function addTurn(given: string, index: number, role: Role, said: string): Added {
  const text = withListedQuestion(given);
  const conversation = conversationOf(text);
  const { turns } = conversation;
  const spelling = spellingOf(text, conversation);
  const hasRoomBeside = turns.every((turn) => isListed(turn) && turn.path.length > 1);
  if (role === 'system' && spelling.system && hasRoomBeside) {
    const [key, value] = spelling.system(said);
    return { text: setAt(text, [key], JSON.stringify(value)), index: 0 };
  }
  const ids = new Set(partsOf(turns, 'call').map(({ id }) => id));
  let number = ids.size + 1;
  while (ids.has(`call_${number}`)) number++;
  const items =
    role === 'tool' ? spelling.toolUse(`call_${number}`, said) : [spelling.message(role, said)];
  const place = placeFor(turns, index);
  const before = turns[place - 1];
  const follows = before !== undefined && isListed(before);
  const { path } = follows ? before : (turns[place] as Turn);
  const at = (path.at(-1) as number) + (follows ? 1 : 0);
  return {
    text: items.reduceRight(
      (json, item) => insertAt(json, path.slice(0, -1), at, JSON.stringify(item)),
      text,
    ),
    index: place,
  };
}

/** A conversation of one message from the user, in the shape of the cell `like`. */
export function startConversation(like: string, said: string): string {
  const conversation = conversationOf(like);
  const list = JSON.stringify([spellingOf(like, conversation).message('user', said)]);
  const [key] = conversation.turns.find(isListed)?.path.slice(0, -1) ?? [];
  return key === undefined ? list : `{${JSON.stringify(key === 'output' ? 'input' : key)}:${list}}`;
}
