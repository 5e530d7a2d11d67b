// Where things stand in a YAML text. Nothing here changes it.
import {
  isCollection,
  isNode,
  isPair,
  isScalar,
  type Node,
  type Pair,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';

export type Collection = YAMLMap | YAMLSeq;

/** A pair of a map, or an item of a list. */
export interface Item {
  /** Of its key or its dash, with any anchor. */
  readonly start: number;
  /** Just after its colon or its dash. In a flow list, its start. */
  readonly opened: number;
  /** Of its last character, before any comment or line end. */
  readonly end: number;
  readonly key?: Node;
  readonly node?: Node;
}

export const lineStart = (text: string, at: number): number =>
  at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1;

/** Just after the line's end. */
export const nextLine = (text: string, at: number): number =>
  text.indexOf('\n', at) + 1 || text.length;

export const columnOf = (text: string, at: number): number => at - lineStart(text, at);

export function indentAt(text: string, at: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, at), nextLine(text, at)))?.[0] ?? '';
}

export const isBlockScalar = (node: unknown): boolean =>
  isScalar(node) && (node.type === 'BLOCK_LITERAL' || node.type === 'BLOCK_FOLDED');

export const isBlock = (node: unknown): node is Collection => isCollection(node) && !node.flow;

export const rangeOf = (node: Node): [number, number, number] => node.range ?? [0, 0, 0];

/** As in `gate:` with nothing after it. */
export const isEmpty = (node: Node | undefined): boolean =>
  !node || rangeOf(node)[0] === rangeOf(node)[1];

export function keyOf({ key }: Pick<Pair, 'key'>): string {
  if (!isScalar(key)) return String(key);
  return typeof key.value === 'symbol' ? '<<' : String(key.value);
}

function endOf(text: string, node: Node): number {
  if (isBlock(node)) return itemsOf(text, node).at(-1)?.end ?? rangeOf(node)[1];
  const [start, end] = rangeOf(node);
  return isBlockScalar(node) ? start + text.slice(start, end).replace(/\r?\n$/, '').length : end;
}

const openers = new Set(['seq-item-ind', 'explicit-key-ind', 'anchor', 'tag']);

export function itemsOf(text: string, collection: Collection): Item[] {
  const { srcToken } = collection;
  // Of a list's tokens, some hold only a comment or a last comma.
  const tokens = (srcToken && 'items' in srcToken ? srcToken.items : []).filter(
    ({ start, value }) => value ?? start.some(({ type }) => openers.has(type)),
  );
  return collection.items.map((each, index) => {
    const token = isPair(each) ? each.srcToken : tokens[index];
    const key = isPair(each) && isNode(each.key) ? each.key : undefined;
    const value: unknown = isPair(each) ? each.value : each;
    const node = isNode(value) ? value : undefined;
    const opener = token?.start.find(({ type }) => openers.has(type));
    const start = opener?.offset ?? (key ?? node)?.range?.[0] ?? 0;
    const mark = isPair(each)
      ? token?.sep?.find(({ type }) => type === 'map-value-ind')
      : token?.start.find(({ type }) => type === 'seq-item-ind');
    const opened = mark ? mark.offset + 1 : key ? rangeOf(key)[1] : start;
    return { start, opened, end: node && !isEmpty(node) ? endOf(text, node) : opened, key, node };
  });
}

/** Moves every line but the first, and but empty ones, from one indentation to another. */
export function reindented(lines: string, from: string, to: string): string {
  return lines.replace(/(?<=\n)[ \t]*(?=[^\r\n])/g, (indent) =>
    indent.startsWith(from) ? to + indent.slice(from.length) : indent,
  );
}
