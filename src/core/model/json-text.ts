import { messageOf } from './problem';

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export type JsonObject = Record<string, Json>;

export function isObject(value: Json): value is JsonObject;
export function isObject(value: unknown): value is Record<string, unknown>;
export function isObject(value: unknown): boolean {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value of JSON text, or undefined if it is not JSON. */
export function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whether the text is a JSON object or list. */
export function isJsonDocument(text: string): boolean {
  return /^\s*[[{]/.test(text) && parsed(text) !== undefined;
}

type ReadJson =
  | { readonly value: Json; readonly source: string; readonly fenced: boolean }
  | { readonly fault: string };

const fence = /^(`{3,}|~{3,})(?:[\w-]*[ \t]*\r?\n|json\b)?(.*)\1$/is;
const jsonStart = /^(?:[[{"\d-]|true|false|null)/;

/** Reads JSON that stands alone or fills one Markdown code fence, as models often send it. */
export function readJson(text: string): ReadJson {
  const trimmed = text.trim();
  const fenced = fence.exec(trimmed)?.[2]?.trim();
  const source = fenced ?? trimmed;
  // Throwing is slow, and most text that is not JSON shows it at once.
  if (!jsonStart.test(source)) {
    return { fault: source ? 'it does not start with a JSON value' : 'it is empty' };
  }
  try {
    return { value: JSON.parse(source) as Json, source, fenced: fenced !== undefined };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}

// A number that JavaScript would round or respell is carried as its digits behind this mark,
// which is made of Unicode noncharacters.
const mark = '\uFDD0\uFDD1';
const mayLoseDigits = /\d[.eE]|\d{16}|-0/;
const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const markedNumber = new RegExp(`"${mark}([^"]*)"`, 'g');

/** The value again, with every number's digits kept. Read it with `digitsOf` and `exactText`. */
export function exactValue({ value, source }: { value: Json; source: string }): Json {
  if (!mayLoseDigits.test(source)) return value;
  const marked = source.replace(stringOrNumber, (token) =>
    token.startsWith('"') ? token : `"${mark}${token}"`,
  );
  return JSON.parse(marked) as Json;
}

/** The digits of a number in an exact value; nothing for any other value. */
export function digitsOf(value: Json | undefined): string | undefined {
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' && value.startsWith(mark) ? value.slice(mark.length) : undefined;
}

export function exactJson(value: Json): string {
  return JSON.stringify(value).replace(markedNumber, '$1');
}

/** A string comes out bare, and any other value as JSON. */
export function exactText(value: Json): string {
  return typeof value === 'string' ? (digitsOf(value) ?? value) : exactJson(value);
}

const containerStart = /^\s*(?:```(?:json)?\s*)?[[{]/i;
const token = /"[^"\\]*(?:\\.[^"\\]*)*"|\[\s*\]|\{\s*\}|[[\]{},:]|[^\s[\]{},:"]+/g;
const deepestIndent = 20;

/**
 * A JSON object or list, indented; nothing for other text. It works on the tokens, so digits, key
 * order and repeated keys stay as written. It stops soon after `maxLength` characters.
 */
export function formatJson(text: string, maxLength = Infinity): string | undefined {
  if (!containerStart.test(text)) return undefined;
  const json = readJson(text);
  if ('fault' in json) return undefined;
  let formatted = '';
  let depth = 0;
  const newLine = (): string => `\n${'  '.repeat(Math.min(depth, deepestIndent))}`;
  for (const [piece] of json.source.matchAll(token)) {
    if (piece === '{' || piece === '[') depth++;
    if (piece === '}' || piece === ']') depth--;
    if (piece === '{' || piece === '[' || piece === ',') formatted += piece + newLine();
    else if (piece === '}' || piece === ']') formatted += newLine() + piece;
    else if (piece === ':') formatted += ': ';
    // Python escapes all but ASCII by default, which nobody can read.
    else formatted += piece.includes('\\u') ? JSON.stringify(JSON.parse(piece)) : piece;
    if (formatted.length > maxLength) break;
  }
  return formatted;
}
