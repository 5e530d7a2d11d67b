import type { Assignment } from '#core/model/change';
import type { Setup } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { Problem } from '#core/model/problem';
import { placeKey } from './link/items';

interface WritableSetup {
  readonly assignments: readonly Assignment[];
  /** The suite's texts that these change. */
  readonly texts: ReadonlyMap<string, string>;
  /** Why the other assignments cannot be written. */
  readonly held?: string;
}

/** As many of the assignments as leave a valid suite, so that a half-made prompt holds up nothing else. */
export function writableSetup(
  before: Setup,
  assignments: readonly Assignment[],
  patch: (after: Setup) => ReadonlyMap<string, string>,
): WritableSetup {
  let held: string | undefined;
  function attempt(items: ReadonlySet<string>): WritableSetup | undefined {
    const some = assignments.filter((each) => items.has(placeKey(each)));
    const after = new Draft({ ...before, cases: [] });
    after.apply(some);
    try {
      return { assignments: some, texts: patch(after.content), held };
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      held ??= error.message;
      return undefined;
    }
  }
  const items = new Set(assignments.map(placeKey));
  const whole = items.size > 0 && attempt(items);
  if (whole) return whole;
  // Most often one item is at fault, while others, such as a model and its judge, go only together.
  for (const left of items) {
    const rest = attempt(new Set([...items].filter((each) => each !== left)));
    if (rest) return rest;
  }
  let best: WritableSetup = { assignments: [], texts: new Map(), held };
  for (const item of items)
    best = attempt(new Set([...best.assignments.map(placeKey), item])) ?? best;
  return best;
}
