export function valueIn(item: object | undefined, path: readonly string[]): unknown {
  let value: unknown = item;
  for (const key of path)
    value = value && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
  return value;
}

/** A copy with the value set, or removed for `undefined`. A record that is left empty goes too. */
export function withValue<Item extends object>(
  item: Item,
  path: readonly string[],
  value: unknown,
  depth = 0,
): Item {
  const key = path[depth] ?? '';
  let inner = value;
  if (depth < path.length - 1) {
    const entries = withValue(ownIn(item, key) ?? {}, path, value, depth + 1);
    // A case always has its cells.
    const stays = value !== undefined || key === 'cells' || Object.keys(entries).length > 0;
    inner = stays ? entries : undefined;
  }
  // Assigning is several times quicker than a computed key or a rest, but would set the prototype.
  if (key === '__proto__' || Object.hasOwn(item, '__proto__')) {
    const { [key]: removed, ...kept } = item as Record<string, unknown>;
    return (inner === undefined ? kept : { ...item, [key]: inner }) as Item;
  }
  const copy: Record<string, unknown> = inner === undefined ? {} : { ...item };
  if (inner !== undefined) copy[key] = inner;
  else for (const other in item) if (other !== key) copy[other] = item[other];
  return copy as Item;
}

/** By content, since values that were read from storage are copies. An unset field is no field. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  for (const key of Object.keys(a)) if (!isSame(ownIn(a, key), ownIn(b, key))) return false;
  return Object.keys(b).every((key) => Object.hasOwn(a, key) || ownIn(b, key) === undefined);
}

function ownIn(item: object, key: string): unknown {
  return Object.hasOwn(item, key) ? (item as Record<string, unknown>)[key] : undefined;
}
