// How a new value is written, so that it looks like the rest of its file.
import {
  Document,
  isMap,
  isScalar,
  isSeq,
  visit,
  type Node,
  type Scalar as ScalarNode,
  type ToStringOptions,
} from 'yaml';
import { columnOf, isBlock, isBlockScalar, itemsOf, rangeOf } from './source';
import { childrenOf, isCollection, isFields, type Scalar, type Value } from './values';

export interface Style {
  readonly eol: string;
  readonly isJson: boolean;
  /** One level of indentation. In JSON on one line, none. */
  readonly step: string;
  /** Whether a list is indented under its key. */
  readonly indentSeq: boolean;
  readonly singleQuote: boolean;
  /** Whether it writes small collections on one line, and with spaces inside the braces. */
  readonly likesFlow: boolean;
  readonly padsBraces: boolean;
}

export function styleOf(text: string, document: Document): Style {
  const isJson = isMap(document.contents) && !!document.contents.flow && isJsonText(text);
  const seen: { step?: number; indentSeq?: boolean; quote?: string; brace?: string } = {};
  let likesFlow = false;
  visit(document, {
    Scalar(_, { type }) {
      if (type?.startsWith('QUOTE')) seen.quote ??= type;
    },
    Collection(_, collection) {
      if (collection.flow && collection.items.length > 0) {
        likesFlow = true;
        const inside = text.charAt(rangeOf(collection)[0] + 1);
        if (isMap(collection) && !/[\r\n]/.test(inside)) seen.brace ??= inside;
      }
      if (!isMap(collection) || collection.flow) return;
      for (const { start, node } of itemsOf(text, collection)) {
        if (!isBlock(node)) continue;
        const step = columnOf(text, itemsOf(text, node)[0]?.start ?? 0) - columnOf(text, start);
        if (isSeq(node)) seen.indentSeq ??= step > 0;
        if (step > 0) seen.step ??= step;
      }
    },
  });
  return {
    eol: /\r?\n/.exec(text)?.[0] ?? '\n',
    isJson,
    step: isJson ? (/\n([ \t]+)/.exec(text)?.[1] ?? '') : ' '.repeat(seen.step ?? 2),
    indentSeq: seen.indentSeq ?? true,
    singleQuote: seen.quote === 'QUOTE_SINGLE',
    likesFlow,
    padsBraces: seen.brace ? seen.brace === ' ' : !isJson,
  };
}

function isJsonText(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

export function hasLines(value: Value): boolean {
  if (typeof value === 'string') return value.includes('\n');
  return childrenOf(value).some(([, each]) => hasLines(each));
}

const optionsOf = ({ singleQuote, step, indentSeq }: Style): ToStringOptions => ({
  lineWidth: 0,
  blockQuote: 'literal',
  doubleQuotedAsJSON: true,
  singleQuote: singleQuote || null,
  indent: step.length || 2,
  indentSeq,
  flowCollectionPadding: false,
});

function scalarInFlow(value: Scalar, style: Style, like?: Node): string {
  if (style.isJson || hasLines(value)) return JSON.stringify(value);
  const document = new Document([value], { flow: true });
  quoteLike(document.get(0, true) as ScalarNode, like);
  return document.toString(optionsOf(style)).trimEnd().slice(1, -1);
}

function quoteLike(scalar: ScalarNode, like: Node | undefined): void {
  const isQuoted = isScalar(like) && like.type?.startsWith('QUOTE');
  if (isQuoted && typeof scalar.value === 'string' && !hasLines(scalar.value))
    scalar.type = like.type;
}

/** On one line. With an `indent`, a collection takes a line for each entry instead. */
export function inFlow(value: Value, style: Style, like?: Node, indent?: string): string {
  if (!isCollection(value)) return scalarInFlow(value, style, like);
  const inner = indent === undefined ? undefined : indent + style.step;
  const parts = childrenOf(value).map(
    ([key, each]) =>
      (isFields(value) ? `${keyText(String(key), style)}: ` : '') +
      inFlow(each, style, undefined, inner),
  );
  const [open, close] = isFields(value) ? '{}' : '[]';
  if (parts.length === 0) return `${open}${close}`;
  if (inner !== undefined) {
    const { eol } = style;
    return `${open}${eol}${parts.map((each) => inner + each).join(`,${eol}`)}${eol}${indent}${close}`;
  }
  const pad = isFields(value) && style.padsBraces ? ' ' : '';
  return `${open}${pad}${parts.join(', ')}${pad}${close}`;
}

export function keyText(key: string, style: Style, like?: Node): string {
  return key === '<<' ? '"<<"' : scalarInFlow(key, style, like);
}

const longestFlow = 50;

/** A list's item, a key at the top of the file, or any other. */
type Role = 'item' | 'section' | 'field';

/** What follows the colon or the dash of an entry that is not indented, with `\n` for line ends. */
export function inBlock(value: Value, style: Style, role: Role, like?: Node): string {
  const isItem = role === 'item';
  const document = new Document(isItem ? [value] : { k: value }, { aliasDuplicateObjects: false });
  const own = document.get(isItem ? 0 : 'k', true) as Node;
  if (isScalar(own)) quoteLike(own, like);
  if (isScalar(own) && isBlockScalar(like) && typeof value === 'string') own.type = 'BLOCK_LITERAL';
  visit(document, {
    Map(key, collection) {
      const flat = collection.toJS(document, { mapAsMap: true }) as Value;
      const isSmall =
        !childrenOf(flat).some(([, each]) => isCollection(each)) &&
        !hasLines(flat) &&
        inFlow(flat, style).length <= longestFlow;
      // A section or a list's item is written out, since it is likely to grow.
      const isNested = key === 'value' && (collection !== own || role === 'field');
      if (style.likesFlow && isSmall && isNested) collection.flow = true;
    },
  });
  const text = document.toString({ ...optionsOf(style), flowCollectionPadding: style.padsBraces });
  return text.slice(isItem ? 1 : 2).replace(/\n$/, '');
}

/**
 * A text that was wrapped by hand, with only the words that differ replaced, so that its other
 * lines stay. It is a guess, to be checked by parsing it.
 */
export function rewrapped(source: string, old: string, text: string, eol: string): string {
  let head = 0;
  while (head < old.length && old[head] === text[head]) head++;
  let tail = 0;
  while (
    tail < Math.min(old.length, text.length) - head &&
    old.at(-1 - tail) === text.at(-1 - tail)
  )
    tail++;
  // White space differs between a text and its source, so places are counted in other characters.
  const [, header = ''] = /^(>.*\n|["']?)/.exec(source) ?? [];
  const marks = [...source.slice(header.length).matchAll(/\S/g)].map(
    (it) => it.index + header.length,
  );
  const count = (part: string): number => part.replace(/\s/g, '').length;
  const [kept, rest] = [old.slice(0, head).trimEnd(), old.slice(old.length - tail).trimStart()];
  const from = kept ? (marks[count(kept) - 1] ?? 0) + 1 : (marks[0] ?? 0);
  const after = marks[count(old) - count(rest)];
  const to = rest ? (after ?? 0) : (marks[count(old) - 1] ?? 0) + 1;
  const indent = /\n([ \t]+)\S/.exec(source)?.[1] ?? '';
  const added = text.slice(kept.length, rest ? -rest.length : text.trimEnd().length);
  const gone = source.slice(from, to);
  const middle = added
    .replace(/\n+/g, (ends) => eol.repeat(ends.length + 1) + indent)
    .replace(/^ /, (space) => /^\s+(?=\S)/.exec(gone)?.[0] ?? space)
    .replace(/(?<=\S) $/, (space) => /\s+$/.exec(gone)?.[0] ?? space);
  return source.slice(0, from) + middle + source.slice(to);
}
