// What the folder removes may come back, with a branch, a stash or the rest of a file. The shelf
// keeps its id, which verdicts go by, and all else that only the browser has of it.
import { inverseOf, type Assignment } from '#core/model/change';
import { Draft } from '#core/model/draft';
import { questionsOf } from '#core/model/labels/questions';
import { variantsOf } from '#core/model/variants';
import { addItems, holdersOf, isRemoval, keyOf, type Item } from './items';
import type { Shelved } from './storage';

/** In cases, cells and outputs. Past it, the oldest go. */
const capacity = 500_000;

export const shelvedItem = ([whole]: Shelved): Item => whole as Item;

/** Takes assignments as they took effect. The same shelf if they removed no item. */
export function withRemoved(
  shelf: readonly Shelved[],
  applied: readonly Assignment[],
): readonly Shelved[] {
  const removed = new Map<string, [Assignment, ...Assignment[]]>();
  for (const each of applied.filter(isRemoval))
    removed.set(keyOf(each), inverseOf([each]) as [Assignment]);
  if (removed.size === 0) return shelf;
  for (const each of inverseOf(applied.filter((it) => !isRemoval(it) && it.after === undefined))) {
    const holder = holdersOf(each).findLast((item) => removed.has(keyOf(item)));
    if (holder) removed.get(keyOf(holder))?.push(each);
  }
  let size = applied.length;
  const older = shelf.filter(
    (each) => !removed.has(keyOf(shelvedItem(each))) && (size += each.length) <= capacity,
  );
  return [...removed.values(), ...older];
}

function nameOf(each: Assignment): string | undefined {
  if (each.to === 'criterion') return `criterion ${each.after?.config.name}`;
  if (each.to === 'column' || each.to === 'variant' || each.to === 'question')
    return `${each.to} ${each.after?.name}`;
  return undefined;
}

/** The sheet with absent items put back, so that a folder which has them is read with their ids. */
export function withAbsent(sheet: Draft, wholes: readonly Assignment[]): Draft {
  if (wholes.length === 0) return sheet;
  const taken = new Set([
    ...sheet.columns.map(({ name }) => `column ${name}`),
    ...sheet.criteria.map(({ config }) => `criterion ${config.name}`),
    ...variantsOf(sheet.settings).map(({ name }) => `variant ${name}`),
    ...questionsOf(sheet.settings).map(({ name }) => `question ${name}`),
  ]);
  const free = wholes.filter((each) => {
    const name = nameOf(each);
    return name === undefined || (!taken.has(name) && taken.add(name));
  });
  const copy = new Draft(sheet.content);
  addItems(copy, free);
  return copy;
}
