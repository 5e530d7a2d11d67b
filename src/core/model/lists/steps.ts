export interface Progress {
  readonly done: number;
  readonly total: number;
}

/** Long work that pauses wherever it yields. A page runs it in slices, and anything else at once. */
export type Steps<Result> = Generator<Progress | undefined, Result>;

export const itemsPerStep = 256;

export function atOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export function* stepThrough<Item>(
  items: Iterable<Item>,
  visit: (item: Item, at: number) => unknown,
): Steps<void> {
  const total = Array.isArray(items) && items.length;
  let done = 0;
  for (const item of items) {
    visit(item, done);
    if (++done % itemsPerStep === 0) yield total ? { done, total } : undefined;
  }
}

/** `flatMap`, in steps. */
export function* gather<Item, Made>(
  items: Iterable<Item>,
  make: (item: Item, at: number) => Iterable<Made>,
): Steps<Made[]> {
  const all: Made[] = [];
  yield* stepThrough(items, (item, at) => {
    for (const made of make(item, at)) all.push(made);
  });
  return all;
}

/** Gives a plain function the items a few at a time, and fewer if each stands for `weight` cells. */
export function* inParts<Item, Made>(
  items: readonly Item[],
  make: (part: readonly Item[], start: number) => readonly Made[],
  weight = 1,
): Steps<Made[]> {
  const all: Made[] = [];
  weight ||= 1;
  const size = Math.ceil(itemsPerStep / weight);
  for (let done = 0; done < items.length; done += size) {
    if (done > 0) yield { done: done * weight, total: items.length * weight };
    for (const made of make(items.slice(done, done + size), done)) all.push(made);
  }
  return all;
}

/** `filter`, in steps. */
export function* filtered<Item>(
  items: Iterable<Item>,
  holds: (item: Item) => unknown,
): Steps<Item[]> {
  const kept: Item[] = [];
  yield* stepThrough(items, (item) => holds(item) && kept.push(item));
  return kept;
}
