import * as Y from 'yjs';
import { isObject } from '#core/model/json-text';
import { limits } from '#core/model/limits';
import { kinds, type Item, type Kind, type Path } from './fields';

/** Goes up when an older Goldsheet would misread a document, or drop a field of it. */
export const dataVersion = 1;
const lastTime = 8.64e15;

export interface Stamp {
  /** The id of the journal's change. */
  readonly change: string;
  /** A member's id, as the writer gave it. */
  readonly by: string;
  readonly time: number;
}

interface Written {
  /** Empty for the whole item. */
  readonly path: Path;
  readonly value?: unknown;
  /** The item was deleted, and `value` is what the deleter saw of it. */
  readonly isGone?: boolean;
  /** What the field held before it was emptied along with its column, variant or question. */
  readonly cleared?: unknown;
}

export interface Entry extends Stamp, Written {
  readonly key: string;
  /** The change whose value it replaced. */
  readonly over?: string;
}

/** The entries at one path. The first counts, and the rest were written without knowing of it. */
export type Rivals = readonly [Entry, ...Entry[]];

export interface Write extends Item, Written {
  /** Set if the value is not the change's author's. */
  readonly by?: string;
  readonly rivals?: Rivals;
  /** Those of the rivals that its author had seen. */
  readonly replaces?: readonly Entry[];
}

function parsed(text: unknown): unknown {
  try {
    return typeof text === 'string' ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** Comparing or storing a deeper one would overflow the stack. */
function fitsDepth(value: unknown, left: number = limits.jsonDepth): boolean {
  if (typeof value !== 'object' || !value) return true;
  for (const field in value)
    if (left === 0 || !fitsDepth(value[field as never], left - 1)) return false;
  return true;
}

type Key = [kind: Kind, id: string, change: string, ...path: string[]];
const keyOf = (...parts: Key): string => JSON.stringify(parts);

function partsOf(key: string): Key | undefined {
  const parts = parsed(key);
  if (!Array.isArray(parts) || parts.length < 3 || parts.length > 8) return undefined;
  const isKey = kinds.includes(parts[0] as Kind) && parts.every((it) => typeof it === 'string');
  return isKey ? (parts as Key) : undefined;
}

const latestFirst = (a: Entry, b: Entry): number => b.time - a.time || (a.key < b.key ? -1 : 1);
export const pathKey = (path: Path): string => (path.length > 0 ? JSON.stringify(path) : '');

/**
 * One Yjs document. Each write has a key of its own and deletes those that it replaces, since Yjs
 * would discard the loser of two writes to one key. Values are JSON text, because Yjs's own encoding
 * damages half of a surrogate pair and a field named `__proto__`.
 */
export class SharedDocument {
  readonly doc = new Y.Doc();
  /** Keys that name no item. */
  readonly strayKeys = new Set<string>();
  private readonly values = this.doc.getMap('values');
  private readonly versions = this.doc.getMap('versions');
  private readonly keys = new Map(kinds.map((kind) => [kind, new Map<string, string[]>()]));

  constructor(onChange: (kind: Kind, id: string) => void, onBegun: () => void = () => undefined) {
    this.versions.observe(onBegun);
    this.values.observe(({ keysChanged }) => {
      for (const key of keysChanged as Set<string>) {
        const [kind, id = ''] = partsOf(key) ?? [];
        const isSet = this.values.has(key);
        if (!kind) {
          this.strayKeys[isSet ? 'add' : 'delete'](key);
          continue;
        }
        const byId = this.keys.get(kind);
        const others = byId?.get(id)?.filter((each) => each !== key) ?? [];
        byId?.set(id, isSet ? others.concat(key) : others);
        onChange(kind, id);
      }
    });
  }

  /** 0 until someone has written to it. */
  get version(): number {
    let newest = 0;
    for (const key of this.versions.keys()) newest = Math.max(newest, Number(key) || 0);
    return newest;
  }

  ids(kind: Kind): Iterable<string> {
    return this.keys.get(kind)?.keys() ?? [];
  }

  has({ kind, id }: Item): boolean {
    return !!this.keys.get(kind)?.has(id);
  }

  /** By `pathKey`. */
  entries({ kind, id }: Item, onBad?: (path: Path) => void): Map<string, Rivals> | undefined {
    const keys = this.keys.get(kind)?.get(id);
    if (!keys) return undefined;
    const byPath = new Map<string, Rivals>();
    for (const key of keys) {
      const [, , change, ...path] = JSON.parse(key) as Key;
      const body = parsed(this.values.get(key));
      const given = (isObject(body) ? body : {}) as Partial<Entry>;
      const { by, time, value, isGone, cleared, over } = given;
      const isDated = typeof time === 'number' && time >= 0 && time <= lastTime;
      if (typeof by !== 'string' || !isDated || !fitsDepth(value) || !fitsDepth(cleared)) {
        onBad?.(path);
        continue;
      }
      const entry = { key, change, path, by, time, value, isGone, cleared, over };
      const rivals = byPath.get(pathKey(path));
      const all = rivals ? [entry, ...rivals].sort(latestFirst) : [entry];
      byPath.set(pathKey(path), all as [Entry]);
    }
    return byPath;
  }

  /** Even if it has been replaced since: Yjs keeps a deleted key, though `has` denies it. */
  wasWritten({ kind, id }: Item, change: string, path: Path): boolean {
    return this.values._map.has(keyOf(kind, id, change, ...path));
  }

  /** As one update. */
  write(writes: readonly Write[], { change, by, time: made }: Stamp): void {
    this.doc.transact(() => {
      if (this.version < dataVersion) this.versions.set(String(dataVersion), true);
      for (const write of writes) {
        const { kind, id, path, value, isGone, cleared, rivals, replaces = [] } = write;
        if (this.wasWritten(write, change, path)) continue;
        // Later than what is there, even if that came from a clock that runs ahead.
        const time = Math.min(Math.max(made, (rivals?.[0].time ?? -1) + 1), lastTime);
        for (const rival of rivals ?? [])
          if (replaces.includes(rival) || rival.time >= time) this.values.delete(rival.key);
        const body = {
          by: write.by ?? by,
          time,
          over: replaces[0]?.change,
          isGone,
          cleared,
          value,
        };
        this.values.set(keyOf(kind, id, change, ...path), JSON.stringify(body));
      }
    });
  }

  remove(key: string): void {
    this.values.delete(key);
  }
}
