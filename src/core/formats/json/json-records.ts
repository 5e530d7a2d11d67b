import {
  conversationIn,
  resemblesConversation,
  wasMeantAsConversation,
} from '#core/model/conversation/read';
import { parsed } from '#core/model/json-text';
import { limits } from '#core/model/limits';
import { messageOf } from '#core/model/problem';
import { ImportProblem } from '../import-options';
import { measureValue, skipSpace } from './json-text';
import { withoutNonNumbers } from './non-numbers';
import { lineCounter, type BadRows } from '../table';

/** Receives one valid JSON object as text, with its place. */
type Visit = (object: string, line: number, start: number, end: number) => void;

/** The list's first item, if it looks like a message. */
function firstMessage(text: string, start: number): string | undefined {
  const first = skipSpace(text, start + 1);
  if (text[start] !== '[' || text[first] !== '{') return undefined;
  const item = text.slice(first, measureValue(text, first).end);
  return resemblesConversation(item) ? item : undefined;
}

/** Whether a list begins with a message, and so is a conversation. */
function isListOfMessages(text: string, start: number): boolean {
  return conversationIn(`[${firstMessage(text, start) ?? ''}]`) !== undefined;
}

/** Whether the value at `start` is a list that was meant as a conversation, even with a bad message. */
export function isChatAt(text: string, start: number): boolean {
  if (text[start] !== '[') return false;
  const list = text.slice(start, measureValue(text, start).end);
  return wasMeantAsConversation(list) || isListOfMessages(list, 0);
}

/** Whether a list is a dialogue. Messages of one role alone are rather a list of questions. */
export function isOneChat(list: string): boolean {
  if (list.length > limits.cellLength || !isListOfMessages(list, 0)) return false;
  return new Set(conversationIn(list)?.turns.map(({ role }) => role)).size > 1;
}

/**
 * Visits the objects of a JSON array, of JSON Lines, or of indented objects in a row. A bare list
 * of messages in an object's place is visited as `{"messages": …}`.
 */
export function eachObject(text: string, fileName: string, badRows: BadRows, visit: Visit): void {
  const take = taker(text, 1, badRows, visit);
  const first = skipSpace(text, 0);
  if (text[first] === '[' && !startsWithChat(text, first, fileName)) eachElement(text, first, take);
  else if (isIndented(text, first)) eachValue(text, first, take);
  else eachLine(text, first, take);
}

/** Whether a file that begins so is sure to have a record on each line, whatever follows. */
export function beginsJsonLines(start: string): boolean {
  const first = skipSpace(start, 0);
  const end = start.indexOf('\n', first);
  if (end === -1) return false;
  const isWholeLine =
    /[[{]/.test(start.charAt(skipSpace(start, end))) && measureValue(start, first).end <= end;
  if (start[first] === '[') return isWholeLine && startsWithChat(start, first, '');
  if (start[first] === '{' && isWholeLine) return true;
  // The first lines may be bad ones. No JSON value holds two objects with no comma between them.
  if (!/\}\s*\n\{/.test(start)) return false;
  return !isIndented(withoutNonNumbers(start).text, first);
}

/** `eachObject`, for some lines of such a file. */
export function eachObjectOnLines(
  text: string,
  firstLine: number,
  badRows: BadRows,
  visit: Visit,
): void {
  eachLine(text, skipSpace(text, 0), taker(text, firstLine, badRows, visit));
}

type Take = (start: number, end: number) => void;

function taker(text: string, firstLine: number, badRows: BadRows, visit: Visit): Take {
  const lineAt = lineCounter(text);
  return (start, end) => {
    const json = text.slice(start, end).trim();
    const line = firstLine + lineAt(start) - 1;
    const fault = faultOf(json);
    if (fault) badRows.add(line + fault.linesDown, fault.cause);
    else
      visit(json.startsWith('[') ? `{"messages":${json}}` : json, line, start, start + json.length);
  };
}

/** A file that is one list of messages has a case for each, unless it is a line of JSON Lines. */
function startsWithChat(text: string, first: number, fileName: string): boolean {
  if (!firstMessage(text, first)) return false;
  const whole = text.trim();
  if (!whole.includes('\n')) return /\.(?:jsonl|ndjson)$/i.test(fileName) && isOneChat(whole);
  return /[[{]/.test(text[skipSpace(text, measureValue(text, first).end)] ?? '');
}

function isIndented(text: string, start: number): boolean {
  if (/^\{[ \t\r]*\n/.test(text.slice(start, start + 80))) return true;
  const { end, depth } = measureValue(text, start);
  const value = text.slice(start, end);
  return value.includes('\n') && depth <= limits.jsonDepth && parsed(value) !== undefined;
}

function eachLine(text: string, first: number, take: Take): void {
  for (let start = first; start < text.length;) {
    const found = text.indexOf('\n', start);
    const end = found === -1 ? text.length : found;
    // Lines cut from an array keep their comma.
    const last = text[end - 1] === '\r' ? end - 2 : end - 1;
    take(start, text.startsWith('},', last - 1) ? last : end);
    start = skipSpace(text, end);
  }
}

function eachValue(text: string, first: number, take: Take): void {
  for (let start = first; start < text.length;) {
    const end = Math.max(start + 1, measureValue(text, start).end);
    take(start, end);
    start = skipSpace(text, text[end] === ',' ? end + 1 : end);
  }
}

function eachElement(text: string, opening: number, take: Take): void {
  const fail = (at: number, cause: string): ImportProblem =>
    new ImportProblem(`Line ${lineCounter(text)(Math.min(at, text.trimEnd().length))} ${cause}`);
  let at = skipSpace(text, opening + 1);
  while (text[at] !== ']') {
    if (at >= text.length) throw fail(at, 'ends the file before the closing ] of its list.');
    const end = Math.max(at + 1, measureValue(text, at).end);
    take(at, end);
    at = skipSpace(text, end);
    if (text[at] === ',') at = skipSpace(text, at + 1);
    else if (at < text.length && text[at] !== ']') {
      throw fail(at, 'is not valid JSON: a comma is missing between two cases.');
    }
  }
  const after = skipSpace(text, at + 1);
  if (after < text.length) throw fail(after, 'has more text after the closing ] of the list.');
}

export function faultOf(json: string): { cause: string; linesDown: number } | undefined {
  if (json.length > 2 * limits.jsonDepth && measureValue(json, 0).depth > limits.jsonDepth) {
    return { cause: `is nested more than ${limits.jsonDepth} levels deep.`, linesDown: 0 };
  }
  try {
    JSON.parse(json);
  } catch (error) {
    const message = messageOf(error);
    const position = Number(/at position (\d+)/.exec(message)?.[1] ?? 0);
    const reason = message.replace(/(?: in JSON)? at position.*| is not valid JSON$/s, '');
    return {
      cause: `is not valid JSON: ${reason.replace(/[\s\p{Cc}]+/gu, ' ')}.`,
      linesDown: lineCounter(json)(position) - 1,
    };
  }
  if (json.startsWith('{') || isChatAt(json, 0)) return undefined;
  return { cause: 'is not a JSON object. A case looks like {"question": "…"}.', linesDown: 0 };
}
