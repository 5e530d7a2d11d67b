// Writes JSON values as the file's own writer would have.
import { jsonAt, setAt } from '#core/formats/json/json-splice';
import {
  compact,
  elementsOf,
  measureValue,
  membersOf,
  readsAsJson,
  stringOf,
} from '#core/formats/json/json-text';
import type { Path } from '#core/model/conversation/conversation';
import { limits } from '#core/model/limits';

export interface JsonStyle {
  readonly colon: string;
  readonly comma: string;
  readonly lineEnd: string;
  readonly indent: string;
  /** The case of the digits, if all beyond ASCII is written as `\u` escapes. */
  readonly escapes?: 'lower' | 'upper';
  /** As pandas and PHP do. */
  readonly escapesSlashes: boolean;
}

const beyondAscii = /[^\0-\x7f]/;
const escape = /(?<!\\)\\u(?!00[0-7]|202[89])[\da-fA-F]{4}/;

/** What the text does not show is as in `others`. */
export function styleOf(text: string, others?: JsonStyle): JsonStyle {
  const colon = /^[^"]*"(?:[^"\\]|\\.)*"( *: *)/.exec(text)?.[1] ?? others?.colon ?? ':';
  const spaced = /[^\\]",( ?)"(?:[^"\\]|\\.)*" *:/.exec(text)?.[1];
  const [, outer = '', inner = ''] = /\n([ \t]*)".*[[{]\r?\n([ \t]*)\S/.exec(text) ?? [];
  const escapes = /\\u[\da-f]{0,3}[A-F]/.test(escape.exec(text)?.[0] ?? '') ? 'upper' : 'lower';
  const slash = /\\*\//.exec(text)?.[0];
  return {
    colon,
    comma: `,${spaced ?? (colon.endsWith(' ') ? ' ' : '')}`,
    lineEnd: /\r?\n/.exec(text)?.[0] ?? others?.lineEnd ?? '\n',
    indent: inner.slice(outer.length) || (others?.indent ?? /\n([ \t]+)/.exec(text)?.[1] ?? '  '),
    escapes: beyondAscii.test(text)
      ? undefined
      : (others?.escapes ?? (escape.test(text) ? escapes : undefined)),
    escapesSlashes: slash ? slash.length % 2 === 0 : (others?.escapesSlashes ?? false),
  };
}

export function withEscapes(json: string, { escapes }: JsonStyle): string {
  if (!escapes) return json;
  return json.replace(/[^\0-\x7f]/g, (unit) => {
    const digits = unit.charCodeAt(0).toString(16).padStart(4, '0');
    return `\\u${escapes === 'upper' ? digits.toUpperCase() : digits}`;
  });
}

/** Whether a cell can be written as a JSON value other than a string. */
export function fitsAsJson(text: string): boolean {
  return measureValue(text, 0).depth < limits.jsonDepth && readsAsJson(text);
}

function childrenOf(json: string): (readonly [string | number, string])[] {
  if (json.startsWith('{')) return membersOf(json);
  return json.startsWith('[') ? [...elementsOf(json).entries()] : [];
}

/** The white space before each child of a container that gives them a line each. */
const marginIn = (container: string): string | undefined =>
  /^[[{][ \t]*\r?\n([ \t]*)/.exec(container)?.[1];

/** With a margin, the value's children go on lines of their own. */
function laidOut(json: string, style: JsonStyle, margin?: string): string {
  if (json.startsWith('"')) {
    const string = JSON.stringify(stringOf(json));
    return style.escapesSlashes ? string.replaceAll('/', '\\/') : string;
  }
  const inner = margin === undefined ? undefined : margin + style.indent;
  const children = childrenOf(json).map(([key, value]) => {
    const lead = typeof key === 'string' ? JSON.stringify(key) + style.colon : '';
    return lead + laidOut(value, style, inner);
  });
  if (children.length === 0) return compact(json);
  const { lineEnd, comma } = style;
  const body =
    inner === undefined
      ? children.join(comma)
      : lineEnd + inner + children.join(`,${lineEnd}${inner}`) + lineEnd + (margin ?? '');
  return json.charAt(0) + body + json.slice(-1);
}

/** The new value, with the old one's text wherever they agree. */
function over(old: string, json: string, style: JsonStyle, margin?: string): string {
  if (compact(old) === compact(json)) return old;
  const [before, after] = [childrenOf(old), childrenOf(json)];
  const keys = after.map(([key]) => key);
  const isAlike =
    before.length > 0 &&
    before.length === new Set(keys).size &&
    before.length === after.length &&
    before.every(([key], place) => key === keys[place]);
  // Each `setAt` copies the container, which a long list cannot afford.
  const changed = after.flatMap(([, value], place) =>
    isAlike && compact(value) !== compact(before[place]?.[1] ?? '') ? place : [],
  );
  if (!isAlike || changed.length > mostChildEdits)
    return laidOut(json, style, before.length > 0 && !old.includes('\n') ? undefined : margin);
  return changed.reduce((text, place) => {
    const [key, value] = after[place] as (typeof after)[number];
    return setAt(text, [key], over(before[place]?.[1] ?? '', value, style, marginIn(old)));
  }, old);
}

const mostChildEdits = 50;

/** Sets a member, and makes the objects on the way to it. A new key goes before the `later` ones. */
export function setStyled(
  record: string,
  path: Path,
  json: string,
  style: JsonStyle,
  later?: Path,
): string {
  const within = path.slice(0, -1);
  const parent = jsonAt(record, within);
  const key = path.at(-1) as string;
  if (within.length > 0 && !/^\{\s*"/.test(parent ?? ''))
    return setStyled(record, within, `{${JSON.stringify(key)}:${json}}`, style);
  const old = jsonAt(parent as string, [key]) ?? '';
  return setAt(record, path, over(old, json, style, marginIn(parent as string)), later);
}
