import { isCollection, isMap, isScalar, isSeq, type Node } from 'yaml';
import type { Place } from './parsed';
import {
  columnOf,
  indentAt,
  isBlock,
  isBlockScalar,
  isEmpty,
  nextLine,
  rangeOf,
  reindented,
} from './source';
import { hasLines, inBlock, inFlow, rewrapped, type Style } from './spelling';
import { isCollection as isCollectionValue, type Value } from './values';

/** The whole text with another value at a place, in several ways. The nicest comes first. */
export function* replacements(
  text: string,
  place: Place,
  value: Value,
  style: Style,
): Generator<string> {
  const { node, parent, start, opened, end } = place;
  const from = node && !isEmpty(node) ? rangeOf(node)[0] : end;
  const source = text.slice(from, end);
  const isWrapped = isScalar(node) && node.type !== 'BLOCK_LITERAL' && source.includes('\n');
  if (isWrapped && typeof node.value === 'string' && typeof value === 'string')
    yield text.slice(0, from) + rewrapped(source, node.value, value, style.eol) + text.slice(end);

  const likeFlow = isCollection(node) && node.items.length > 0 ? node : neighbourOf(place);
  const isOnOneLine = !!likeFlow?.flow && !text.slice(...span(likeFlow)).includes('\n');
  if (parent.flow) {
    const spreads = text.slice(...span(parent)).includes('\n') && !isOnOneLine;
    const indent = spreads && style.isJson ? indentAt(text, start) : undefined;
    const written = inFlow(value, style, node, indent);
    if (!isEmpty(node)) yield text.slice(0, from) + written + text.slice(end);
    const colon = isMap(parent) ? `${text[opened - 1] === ':' ? '' : ':'} ` : '';
    yield text.slice(0, opened) + colon + written + text.slice(end);
    return;
  }

  const role = isSeq(parent) ? 'item' : columnOf(text, start) === 0 ? 'section' : 'field';
  const prefersFlow = isCollectionValue(value) && likeFlow?.flow && !hasLines(value);
  const onOneLine = ` ${inFlow(value, style)}`;
  const spellings = [
    prefersFlow ? onOneLine : inBlock(value, style, role, node),
    inBlock(value, { ...style, step: '  ' }, role),
    onOneLine,
    ` ${inFlow(value, { ...style, isJson: true })}`,
  ];
  for (const spelled of spellings) {
    const staysInline = !isEmpty(node) && !isBlock(node) && !isBlockScalar(node);
    if (
      staysInline &&
      !spelled.includes('\n') &&
      !(isSeq(parent) && isCollectionValue(value) && node?.anchor)
    )
      yield text.slice(0, from) + spelled.slice(1) + text.slice(end);
    yield withLines(text, place, spelled, style);
  }
}

const span = (node: Node): [number, number] => [rangeOf(node)[0], rangeOf(node)[1]];

/** The entry that a new one is written like. A suite's sections are not like each other. */
function neighbourOf({ parent, index, start }: Place): Place['parent'] | undefined {
  const values = parent.items.map((each) =>
    isMap(parent) ? (each as { value: unknown }).value : each,
  );
  const others = values.filter((_, at) => at !== index);
  const like = others[Math.max(0, index - 1)];
  return isCollection(like) && (isSeq(parent) || others.every(isMap)) && start > 0
    ? like
    : undefined;
}

/** Replaces all from the colon or the dash on, but for the anchor and the comments beside and above. */
function withLines(text: string, place: Place, spelled: string, { eol }: Style): string {
  const { node, start, opened, end } = place;
  const endOfLine = (at: number): number => at + text.slice(at).search(/\r?\n/);
  const from = node && !isEmpty(node) ? rangeOf(node)[0] : end;
  const beside = isBlockScalar(node)
    ? text.slice(from, endOfLine(from))
    : text.slice(end, isBlock(node) ? end : endOfLine(end));
  const comments = [...`${text.slice(opened, from)}\n${beside}`.matchAll(/[ \t]+#.*|^#.*/gm)];
  const comment = comments.map(([each]) => (/^\s/.test(each) ? each : ` ${each}`)).join('');

  let indent = ' '.repeat(columnOf(text, start));
  let [head = '', rest = ''] = spelled.split(/(?=\n)([^]*)/);
  const isBlockText = /^ \|[-+]?$/.test(head);
  const oldIndent = isBlockScalar(node) && /\n( +)\S/.exec(text.slice(from, nextLine(text, end)));
  if (isBlockText && oldIndent) {
    rest = reindented(rest, /\n( +)\S/.exec(rest)?.[1] ?? '', oldIndent[1] as string);
    indent = '';
  }
  if (node?.anchor && (isBlockText || !head || !rest) && !/^ [^"'{[]*:( |$)/.test(head))
    head = ` &${node.anchor}${head}`;
  const lines = reindented(rest, '', indent).replaceAll('\n', eol);
  return text.slice(0, opened) + head + comment + lines + text.slice(endOfLine(end));
}
