/**
 * `{ ...item, ...fields }`, for many items. A spread that adds a field can give each copy a hidden
 * class of its own in V8, which slows every later read of it.
 */
export function extended<Item extends object>(item: Item, fields: Partial<Item>): Item {
  return Object.assign({}, item, fields);
}
