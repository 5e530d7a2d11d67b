export function valueIn(item: object | undefined, path: readonly string[]): unknown {
  let value: unknown = item;
  for (const key of path)
    value = value && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
  return value;
}

/** A copy with the value set, or removed for `undefined`. A record that is left empty goes too. */
export function withValue<Item extends object>(
  item: Item,
  [key = '', ...rest]: readonly string[],
  value: unknown,
): Item {
  let inner = value;
  if (rest.length > 0) {
    const entries = withValue(valueIn(item, [key]) ?? {}, rest, value);
    // A case always has its cells.
    const stays = value !== undefined || key === 'cells' || Object.keys(entries).length > 0;
    inner = stays ? entries : undefined;
  }
  if (inner !== undefined) return { ...item, [key]: inner };
  const { [key]: removed, ...kept } = item as Record<string, unknown>;
  return kept as Item;
}

/** By content, since values that were read from storage are copies. An unset field is no field. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  for (const key of Object.keys(a)) if (!isSame(ownIn(a, key), ownIn(b, key))) return false;
  return Object.keys(b).every((key) => Object.hasOwn(a, key) || ownIn(b, key) === undefined);
}

/** The entry under a key that a user chose, which may be "constructor". */
export function ownIn<Value>(
  record: Readonly<Record<string, Value>> | undefined,
  key: string,
): Value | undefined;
export function ownIn(item: object, key: string): unknown;
export function ownIn(item: object | undefined, key: string): unknown {
  return item && Object.hasOwn(item, key) ? (item as Record<string, unknown>)[key] : undefined;
}
