import { isSame } from '#core/model/entries';
import { fingerprint } from '#core/model/fingerprint';
import { isObject } from '#core/model/json-text';
import type { Conflict, MergeSide, ReconcileOptions } from './sides';

export type Party = MergeSide | 'base';
export type Three<Value> = Readonly<Record<Party, Value>>;

export const parties = ['base', 'disk', 'sheet'] as const;
export const mergeSides = ['disk', 'sheet'] as const;

export const otherSide = (side: MergeSide): MergeSide => (side === 'disk' ? 'sheet' : 'disk');

export function three<Value>(valueOf: (party: Party) => Value): Three<Value> {
  return { base: valueOf('base'), disk: valueOf('disk'), sheet: valueOf('sheet') };
}

/** Asks who wins a conflict, and keeps those that nobody does. */
export class Referee {
  readonly conflicts: Conflict[] = [];

  constructor(private readonly choose: ReconcileOptions['choose']) {}

  winner(place: readonly string[], told: Omit<Conflict, 'key'>): MergeSide | undefined {
    const texts = parties.map((party) => (told[party] === undefined ? '' : `=${told[party]}`));
    const conflict = { key: fingerprint(...place, ...texts).toString(36), ...told };
    const winner = this.choose?.(conflict);
    if (!winner) this.conflicts.push(conflict);
    return winner;
  }
}

/** The side that alone has changed a value. Nothing where the two agree. */
export function winnerOf(
  base: unknown,
  disk: unknown,
  sheet: unknown,
): MergeSide | 'conflict' | undefined {
  if (isSame(disk, sheet)) return undefined;
  return isSame(base, sheet) ? 'disk' : isSame(base, disk) ? 'sheet' : 'conflict';
}

/** What each is to hold next. The base takes only what both sides hold already. */
export function mergeValue<Value>(
  values: Three<Value>,
  decide: () => MergeSide | undefined,
): Three<Value> {
  const { base, disk, sheet } = values;
  const alone = winnerOf(base, disk, sheet);
  if (!alone) return { base: disk, disk, sheet };
  const winner = alone === 'conflict' ? decide() : alone;
  return winner ? { base, disk: values[winner], sheet: values[winner] } : values;
}

type Parts = Readonly<Record<string, unknown>>;

/** The values that are merged part by part. A record with no entries is as good as none. */
const records = new Set(['gate', 'parameters']);
const divided = new Set([...records, 'config', 'source', 'prompt', 'request']);

/** Values of different forms have no parts in common. */
const formOf = ({ type, kind, about }: Parts): string => JSON.stringify([type, kind, about]);

type Decide = (path: readonly string[], values: Three<unknown>) => MergeSide | undefined;

/** Like `mergeValue`, but edits to different parts both survive. */
export function mergeParts<Value>(
  values: Three<Value | undefined>,
  decide: Decide,
  path: readonly string[] = [],
): Three<Value | undefined> {
  const name = path.at(-1);
  const isRecord = records.has(name ?? '');
  const { base, disk, sheet } = three(
    (party): unknown => values[party] ?? (isRecord ? {} : undefined),
  );
  const isDivided = name === undefined || divided.has(name);
  if (
    !isDivided ||
    !isObject(disk) ||
    !isObject(sheet) ||
    formOf(disk) !== formOf(sheet) ||
    isSame(disk, sheet)
  )
    return mergeValue(values, () => decide(path, values));

  const hasAncestor = isObject(base) && formOf(base) === formOf(disk);
  const before: Three<Parts> = { base: hasAncestor ? base : {}, disk, sheet };
  const after = three((party) => new Map(Object.entries(before[party])));
  for (const key of new Set(parties.flatMap((party) => [...after[party].keys()]))) {
    const part = mergeParts(
      three((party) => before[party][key]),
      decide,
      [...path, key],
    );
    for (const party of parties) {
      if (part[party] === undefined) after[party].delete(key);
      else after[party].set(key, part[party]);
    }
  }
  return three((party) => {
    // Some parts of a criterion or a prompt are not one, so a base with none waits for them all.
    if (party === 'base' && !hasAncestor) return values.base;
    return after[party].size > 0 ? (Object.fromEntries(after[party]) as Value) : undefined;
  });
}
