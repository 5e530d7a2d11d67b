import type { CriterionType } from '#core/grading/criterion';
import { descriptorOf } from '#core/grading/descriptors';
import type { Column } from '#core/model/dataset';
import { findColumn } from '#core/prompt/template';
import type { Origins } from './yaml/editor';
import {
  childOf,
  isFields,
  isReordered,
  isSame,
  valueFrom,
  woven,
  type Fields,
  type Path,
  type Step,
  type Value,
} from './yaml/values';

type Maybe = Value | undefined;

export interface Respelling {
  readonly columnsBefore: readonly Column[];
  readonly columnsAfter: readonly Column[];
  /** For `criteria`, `questions` and `variants`: the name that each item had, by the one it has. */
  readonly formerNames: Readonly<Record<string, ReadonlyMap<string, string>>>;
  /** Whether the file can go on giving this place its text. */
  readonly holds: (file: string, text: string) => boolean;
}

const sources = ['column', 'prompt', 'command', 'http'];
const nameOf = (item: Maybe): string => (childOf(item, 'name') as string).trim();

/**
 * A file can say one thing in many ways: with a default, a column's header, a short form or
 * `{ file }`. Given what it says (`written`), what that means (`before`) and what it should mean
 * (`after`), this finds what it should say, in its own way wherever that still serves.
 */
export class Respeller {
  readonly #origins = new Map<Value, (Step | undefined)[]>();

  constructor(private readonly how: Respelling) {}

  get origins(): Origins {
    return this.#origins;
  }

  respell(written: Maybe, before: Maybe, after: Maybe, path: Path = []): Maybe {
    const [key, within] = [path.at(-1), path.at(-2)];
    if (key === 'body' && (within === 'http' || within === 'request'))
      return this.body(written, before, after, path);
    const file = isFields(written) && written.size === 1 && written.get('file');
    if (typeof file === 'string' && typeof (before ?? after) === 'string') {
      const text = after ?? '';
      return typeof text === 'string' && this.how.holds(file, text) ? written : after;
    }
    const longKey = within === 'messages' ? 'content' : key === 'expected' ? 'value' : undefined;
    const isShort = written !== undefined && (!isFields(written) || written.has('file'));
    if (longKey && isShort && isFields(before))
      return this.shortForm(written, before, after, path, longKey);
    if (typeof written === 'string' && written !== before && typeof after === 'string') {
      const { columnsBefore, columnsAfter } = this.how;
      if (findColumn(columnsBefore, written)?.name === before)
        return findColumn(columnsAfter, written)?.name === after ? written : after;
    }
    if (isFields(written) && isFields(after))
      return this.fields(
        written,
        isFields(before) ? before : new Map<string, Value>(),
        after,
        path,
      );
    if (Array.isArray(written) && Array.isArray(before) && Array.isArray(after))
      return this.list(written, before, after, path);
    return isSame(before, after) ? written : after;
  }

  /** A message can be its text alone, and `expected` its value. */
  private shortForm(written: Value, before: Fields, after: Maybe, path: Path, key: string): Maybe {
    if (!isFields(after) || !after.has(key)) return after;
    const inner = this.respell(written, before.get(key), after.get(key), [...path, key]) as Value;
    const isRestSame = isSame(new Map(before).set(key, null), new Map(after).set(key, null));
    const fits = key === 'content' || (inner !== null && !isFields(inner));
    return isRestSame && fits ? inner : new Map(after).set(key, inner);
  }

  /** One that is written as data stays so while that gives the very text. */
  private body(written: Maybe, before: Maybe, after: Maybe, path: Path): Maybe {
    if (before === after) return written;
    if (typeof written !== 'object' || typeof after !== 'string') return after;
    try {
      const data: unknown = JSON.parse(after);
      if (typeof data !== 'object' || JSON.stringify(data) !== after) return after;
      const old = valueFrom(JSON.parse(before as string));
      return this.inOrder(
        this.respell(written, old, valueFrom(data), [...path, 'data']),
        valueFrom(data),
      );
    } catch {
      return after;
    }
  }

  private inOrder(value: Maybe, like: Maybe): Maybe {
    if (!isFields(value) || !isFields(like) || !isReordered([...value.keys()], [...like.keys()]))
      return value;
    const ordered = new Map([...like.keys()].map((key) => [key, value.get(key) as Value]));
    this.#origins.set(ordered, [...ordered.keys()]);
    return ordered;
  }

  private fields(written: Fields, before: Fields, after: Fields, path: Path): Fields {
    const former = path.length === 1 ? this.how.formerNames[path[0] as string] : undefined;
    if (former) return this.named(written, before, after, former, path);
    const kindOf = (it: Fields): unknown => it.get('type') ?? sources.find((key) => it.has(key));
    // A default that one kind spells out may be no field of another, or mean something else there.
    const isSameKind = path.length === 0 || kindOf(before) === kindOf(after) || before.size === 0;
    const extra = isSameKind ? [...written.keys()].filter((key) => !before.has(key)) : [];
    const keys = woven(
      [...written.keys()],
      [...new Set([...after.keys(), ...extra, ...before.keys()])],
    );
    const result: Fields = new Map();
    for (const key of keys) {
      const value = this.respell(written.get(key), before.get(key), after.get(key), [...path, key]);
      const usual = isSameKind && written.has(key) ? usualNumber(after, key, path) : undefined;
      if (value !== undefined) result.set(key, value);
      else if (usual !== undefined) result.set(key, usual);
    }
    const isRequest = path.at(-1) === 'http' || path.at(-1) === 'request';
    if (isRequest && written.has('method') && result.has('method'))
      result.set('method', after.get('method') ?? (after.has('body') ? 'POST' : 'GET'));
    // The order of a schema's properties is the order in which a model writes them.
    const isResorted =
      path.at(-1) === 'properties' && isReordered([...before.keys()], [...after.keys()]);
    return isResorted ? (this.inOrder(result, after) as Fields) : result;
  }

  private named(
    written: Fields,
    before: Fields,
    after: Fields,
    former: ReadonlyMap<string, string>,
    path: Path,
  ): Fields {
    const result: Fields = new Map();
    const origins = [...after].map(([name, item]) => {
      const was = [...written.keys()].find((key) => key.trim() === former.get(name));
      const key = was?.trim() === name ? was : name;
      const old = was === undefined ? [] : [written.get(was), before.get(was.trim())];
      result.set(key, this.respell(old[0], old[1], item, [...path, 'item']) as Value);
      return was;
    });
    this.#origins.set(result, origins);
    return result;
  }

  private list(written: Value[], before: Value[], after: Value[], path: Path): Value[] {
    const former = path.length === 1 ? this.how.formerNames[path[0] as string] : undefined;
    const origins = former
      ? after.map((item) => written.findIndex((it) => nameOf(it) === former.get(nameOf(item))))
      : likelyOrigins(before, after);
    const writesShort = path.at(-1) === 'messages' && written.some((it) => typeof it === 'string');
    const result = after.map((item, at) => {
      const was = origins[at] as number;
      if (was < 0)
        return writesShort && childOf(item, 'role') === 'user'
          ? (childOf(item, 'content') as Value)
          : item;
      const old = former ? before.find((it) => nameOf(it) === nameOf(written[was])) : before[was];
      return this.respell(written[was], old, item, [...path, at]) ?? null;
    });
    if (origins.some((was, at) => was !== at))
      this.#origins.set(
        result,
        origins.map((was) => (was < 0 ? undefined : was)),
      );
    return result;
  }
}

/** A threshold that is set to its default keeps its line, which reads better than a deleted one. */
function usualNumber(fields: Fields, key: string, path: Path): number | undefined {
  if (path.length !== 2 || path[0] !== 'criteria') return undefined;
  const { defaults = {} } = descriptorOf({ type: fields.get('type') as CriterionType });
  const usual: unknown = Reflect.get(defaults, key);
  return typeof usual === 'number' ? usual : undefined;
}

/** For items with no names: an equal one, else a free one that follows what it follows. */
function likelyOrigins(before: readonly Value[], after: readonly Value[]): number[] {
  const origins = after.map((item, at): number => (isSame(item, before[at]) ? at : -1));
  const isFree = (at: number): boolean => at < before.length && !origins.includes(at);
  for (const [at, item] of after.entries()) {
    if (origins[at] === -1)
      origins[at] = before.findIndex((it, was) => isFree(was) && isSame(it, item));
  }
  for (const at of after.keys()) {
    const next = (origins.slice(0, at).findLast((was) => was >= 0) ?? -1) + 1;
    if (origins[at] === -1 && isFree(next)) origins[at] = next;
  }
  return origins;
}
