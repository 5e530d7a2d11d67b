// Changes to valid JSON text that leave every other byte as it was written. A path may lead on
// into a string that holds JSON, as a tool's arguments often do.
import type { Path } from '#core/model/conversation/conversation';
import { measureValue, skipSpace, stringOf } from './json-text';

interface Child {
  readonly key: string | number;
  /** From the bracket or the comma before it, up to its value: white space, and any key. */
  readonly lead: string;
  readonly json: string;
  /** White space before the next comma. */
  readonly tail: string;
}

function childrenOf(container: string): Child[] {
  const children: Child[] = [];
  for (let from = 1; skipSpace(container, from) < container.length - 1;) {
    let start = skipSpace(container, from);
    let key: string | number = children.length;
    if (container.startsWith('{')) {
      const keyEnd = measureValue(container, start).end;
      key = stringOf(container.slice(start, keyEnd));
      start = skipSpace(container, skipSpace(container, keyEnd) + 1);
    }
    const { end } = measureValue(container, start);
    const next = skipSpace(container, end);
    const tail = container[next] === ',' ? container.slice(end, next) : '';
    children.push({
      key,
      lead: container.slice(from, start),
      json: container.slice(start, end),
      tail,
    });
    from = next + 1;
  }
  return children;
}

const spaceIn = (lead: string): string => lead.slice(0, skipSpace(lead, 0));

/** Of a repeated key the last counts, as it does for `JSON.parse`. */
function indexIn(children: readonly Child[], step: Path[number] | undefined): number {
  return children.findLastIndex(({ key }) => key === step);
}

function withChildren(text: string, change: (children: Child[]) => Child[]): string {
  const container = text.trim();
  const start = text.length - text.trimStart().length;
  let changed: string;
  if (container.startsWith('"'))
    changed = JSON.stringify(withChildren(stringOf(container), change));
  else {
    const before = childrenOf(container);
    const after = change(before).map(({ lead, json, tail }, index) => {
      // The first child follows a bracket and the others a comma, which may be spaced otherwise.
      const space = spaceIn(index === 0 ? (before[0]?.lead ?? '') : lead);
      return space + lead.trimStart() + json + tail;
    });
    const closing = container.slice(container.slice(0, -1).trimEnd().length);
    changed = container.charAt(0) + after.join(',') + closing;
  }
  return text.slice(0, start) + changed + text.slice(start + container.length);
}

function changeAt(text: string, [step, ...rest]: Path, change: (json: string) => string): string {
  if (step === undefined) return change(text);
  return withChildren(text, (children) => {
    const index = indexIn(children, step);
    const child = children[index];
    if (!child) throw new Error(`The JSON has no “${step}”.`);
    return children.with(index, { ...child, json: changeAt(child.json, rest, change) });
  });
}

/** The JSON text at the path, if there is any. */
export function jsonAt(text: string, [step, ...rest]: Path): string | undefined {
  const json = text.trim();
  if (step === undefined) return json;
  const container = json.startsWith('"') ? stringOf(json).trim() : json;
  const children = /^[[{]/.test(container) ? childrenOf(container) : [];
  const child = children[indexIn(children, step)];
  return child && jsonAt(child.json, rest);
}

function added(
  children: readonly Child[],
  index: number,
  key: Path[number],
  json: string,
): Child[] {
  const last = children.at(-1);
  const colon = /\s*:\s*$/.exec(last?.lead ?? '')?.[0] ?? ':';
  // An only child shows no comma. Those who put a space after a colon put one after a comma.
  const space = spaceIn(last?.lead ?? '') || (children.length === 1 && colon === ': ' ? ' ' : '');
  const lead = typeof key === 'string' ? space + JSON.stringify(key) + colon : space;
  const spaced = children.map((child, at) =>
    at === 0 && index === 0 ? { ...child, lead: space + child.lead.trimStart() } : child,
  );
  return spaced.toSpliced(index, 0, { key, lead, json, tail: '' });
}

/** Replaces the value at the path. Its last step may be a new key, which goes before the `later` ones. */
export function setAt(text: string, path: Path, json: string, later: Path = []): string {
  const key = path.at(-1) as Path[number];
  return changeAt(text, path.slice(0, -1), (parent) =>
    withChildren(parent, (children) => {
      const index = indexIn(children, key);
      const child = children[index];
      if (child) return children.with(index, { ...child, json });
      const place = children.findLastIndex((each) => !later.includes(each.key)) + 1;
      return added(children, place, key, json);
    }),
  );
}

/** Gives the member at the path another key. */
export function renameAt(text: string, path: Path, key: string): string {
  return changeAt(text, path.slice(0, -1), (parent) =>
    withChildren(parent, (children) =>
      children.map((child) =>
        child.key === path.at(-1)
          ? { ...child, lead: child.lead.replace(/".*"/s, () => JSON.stringify(key)) }
          : child,
      ),
    ),
  );
}

/** Puts an item in the list at the path, spaced as its neighbours are. */
export function insertAt(text: string, list: Path, index: number, json: string): string {
  return changeAt(text, list, (parent) =>
    withChildren(parent, (children) => added(children, index, index, json)),
  );
}

/** Removes items and keys in one pass, so each path means what it did before any was removed. */
export function removeAt(text: string, paths: readonly Path[]): string {
  if (paths.length === 0) return text;
  const byStep = new Map<Path[number] | undefined, Path[]>();
  for (const [step, ...rest] of paths) byStep.set(step, [...(byStep.get(step) ?? []), rest]);
  return withChildren(text, (children) =>
    children.flatMap((child, index) => {
      const inside = byStep.get(child.key);
      if (inside?.some((path) => path.length === 0)) return [];
      const counts = typeof child.key === 'number' || indexIn(children, child.key) === index;
      return inside && counts ? { ...child, json: removeAt(child.json, inside) } : child;
    }),
  );
}
