import type { Doc, Map as YMap } from 'yjs';
import { z } from 'zod';
import { time } from '#core/formats/setup-schemas';
import { readJson } from './read-json';
import { valueSchemas, type Field, type Values } from './schemas';

/** One value of an eval, a run or a snapshot. `item` is a criterion's or a version's id. */
export type Place<Name extends Field = Field> = readonly [field: Name, id: string, item?: string];

interface Entry<Value = unknown> {
  readonly key: string;
  readonly by: string;
  readonly time: number;
  readonly value?: Value;
}

export interface Write extends Entry {
  /** The keys that its author had seen at its place. */
  readonly replaces: readonly string[];
}

const keySchema = z.tuple([z.string(), z.string().regex(/^[\w-]{1,64}$/), z.string(), z.string()]);
const bodySchema = z.object({ by: z.string(), time, value: z.unknown().optional() });

export const mapIn = (setup: Doc): YMap<unknown> => setup.getMap('evals');
export const nameOf = ([field, id, item = '']: Place): string => JSON.stringify([field, id, item]);
export const keyAt = ([field, id, item = '']: Place, write: string): string =>
  JSON.stringify([field, id, item, write]);

const textOf = ({ by, time, value }: Entry): string => JSON.stringify({ by, time, value });

/** By key, even if it has been replaced since: Yjs keeps a deleted key, though `has` denies it. */
export const everWritten = (setup: Doc): ReadonlyMap<string, unknown> => mapIn(setup)._map;

/** As one update. Repeating it is harmless. */
export function writeTo(setup: Doc, writes: readonly Write[]): void {
  const map = mapIn(setup);
  setup.transact(() => {
    for (const write of writes) {
      if (everWritten(setup).has(write.key)) continue;
      for (const key of write.replaces) map.delete(key);
      map.set(write.key, textOf(write));
    }
  });
}

interface Read {
  readonly text: unknown;
  readonly found?: { readonly place: Place; readonly entry: Entry };
}

function read(key: string, text: unknown): Read {
  const [parts, body] = [readJson(key, keySchema), readJson(text, bodySchema)];
  if (!parts || !body || !Object.hasOwn(valueSchemas, parts[0])) return { text };
  const [field, id, item] = parts as unknown as Place;
  const { by, time, value } = body;
  if (!valueSchemas[field].safeParse(value).success) return { text };
  return { text, found: { place: [field, id, item], entry: { key, by, time, value } } };
}

const checked = new WeakMap<Doc, Map<string, Read>>();

/**
 * What the setup document says of evals, less what fails its schema. As with cells, each write has
 * a key of its own and deletes those that its author had seen, so two made apart both stay.
 */
export class Entries {
  /** How many values were left out. */
  readonly skipped: number = 0;
  /** By field and id, then by item. */
  private readonly places = new Map<string, Map<string, Entry[]>>();
  private readonly ids = new Map<Field, Set<string>>();

  constructor(setup: Doc) {
    const known = checked.get(setup);
    const all = new Map<string, Read>();
    for (const [key, text] of mapIn(setup)) {
      const earlier = known?.get(key);
      const now = earlier && earlier.text === text ? earlier : read(key, text);
      all.set(key, now);
      if (now.found) this.add(now.found.place, now.found.entry);
      else this.skipped++;
    }
    checked.set(setup, all);
  }

  /** Here alone: the document is left as it is. */
  add([field, id, item = '']: Place, entry: Entry, replaces: readonly string[] = []): void {
    const items = this.places.get(`${field} ${id}`) ?? new Map<string, Entry[]>();
    const rivals = items.get(item)?.filter(({ key }) => !replaces.includes(key)) ?? [];
    const latestFirst = (a: Entry, b: Entry): number => b.time - a.time || (a.key < b.key ? -1 : 1);
    this.places.set(`${field} ${id}`, items.set(item, [entry, ...rivals].sort(latestFirst)));
    this.ids.set(field, (this.ids.get(field) ?? new Set<string>()).add(id));
  }

  idsWith(field: Field): string[] {
    return [...(this.ids.get(field) ?? [])].sort();
  }

  itemsOf(field: Field, id: string): string[] {
    return [...(this.places.get(`${field} ${id}`)?.keys() ?? [])].sort();
  }

  /** Latest first. Any after the first was written without knowing of it. */
  at<Name extends Field>([field, id, item = '']: Place<Name>): Entry<Values[Name]>[] {
    return (this.places.get(`${field} ${id}`)?.get(item) ?? []) as Entry<Values[Name]>[];
  }

  value<Name extends Field>(...place: Place<Name>): Values[Name] | undefined {
    return this.at(place)[0]?.value;
  }
}
