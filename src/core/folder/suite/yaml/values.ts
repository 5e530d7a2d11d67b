export type Scalar = string | number | boolean | null;

/** What YAML or JSON holds. A `Map` keeps the order of keys such as "1", and takes "__proto__". */
export type Value = Scalar | Value[] | Fields;
export type Fields = Map<string, Value>;

export type Step = string | number;
export type Path = readonly Step[];

export const isFields = (value: unknown): value is Fields => value instanceof Map;

export function valueFrom(given: unknown): Value {
  if (Array.isArray(given)) return given.map(valueFrom);
  if (typeof given !== 'object' || given === null) return (given ?? null) as Scalar;
  const entries =
    given instanceof Map ? [...(given as Map<unknown, unknown>)] : Object.entries(given);
  return new Map(
    entries.flatMap(([key, each]) => (each === undefined ? [] : [[String(key), valueFrom(each)]])),
  );
}

export function childOf(value: Value | undefined, step: Step): Value | undefined {
  if (Array.isArray(value)) return value[step as number];
  return isFields(value) ? value.get(step as string) : undefined;
}

export function childrenOf(value: Value | undefined): [Step, Value][] {
  return Array.isArray(value) || isFields(value) ? [...value.entries()] : [];
}

export const isCollection = (value: Value | undefined): value is Value[] | Fields =>
  typeof value === 'object' && value !== null;

/** Whatever the order of keys. */
export function isSame(a: Value | undefined, b: Value | undefined): boolean {
  if (!isCollection(a) || !isCollection(b)) return a === b || Object.is(a, b);
  const children = childrenOf(a);
  return (
    isFields(a) === isFields(b) &&
    children.length === childrenOf(b).length &&
    children.every(([step, each]) => isSame(each, childOf(b, step)))
  );
}

/** Those of `kept` that are wanted, in their order, and each other one after what it follows. */
export function woven<Item>(kept: readonly Item[], wanted: readonly Item[]): Item[] {
  const result = kept.filter((each) => wanted.includes(each));
  for (const [at, each] of wanted.entries()) {
    if (!result.includes(each)) result.splice(result.indexOf(wanted[at - 1] as Item) + 1, 0, each);
  }
  return result;
}

/** Whether what both lists have stands in another order. */
export function isReordered<Item>(before: readonly Item[], after: readonly Item[]): boolean {
  const stayed = before.filter((each) => after.includes(each));
  return after.filter((each) => before.includes(each)).some((each, at) => each !== stayed[at]);
}
