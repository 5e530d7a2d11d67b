// An item is a case, a column, a criterion, a variant or a question.
import { isOfCase, type Assignment } from '#core/model/change';
import type { CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { variantAssigned, variantsOf, variantWith } from '#core/model/variants';

export interface Item {
  readonly to: 'case' | 'column' | 'criterion' | 'variant' | 'question';
  readonly id: string;
}

const itemKinds = new Set(['case', 'column', 'criterion', 'variant', 'question']);

export const isWhole = (each: Assignment): each is Assignment & Item => itemKinds.has(each.to);
export const isRemoval = (each: Assignment): each is Assignment & Item =>
  isWhole(each) && !!each.before && !each.after;
export const keyOf = ({ to, id }: Item): string => `${to} ${id}`;

/** The item that an assignment is to, or is within. A setting is in none. */
export function itemOf(each: Assignment): Item | undefined {
  if (each.to === 'setting') return undefined;
  if (isWhole(each)) return { to: each.to, id: each.id };
  if (each.to === 'columnField') return { to: 'column', id: each.id };
  return { to: each.to === 'criterionField' ? 'criterion' : 'case', id: each.id };
}

/** The same for all assignments to one item, or to one setting. */
export function placeKey(each: Assignment): string {
  if (each.to === 'setting') return `setting ${each.field} ${variantAssigned(each) ?? ''}`;
  return keyOf(itemOf(each) as Item);
}

/** Every item without which the value has no place. */
export function holdersOf(each: Assignment): Item[] {
  const [item, variant] = [itemOf(each), variantAssigned(each)];
  const holders: Item[] = item ? [item] : [];
  if (each.to === 'cell') holders.push({ to: 'column', id: each.column });
  if (each.to === 'answer') holders.push({ to: 'question', id: each.question });
  if (variant) holders.push({ to: 'variant', id: variant });
  return holders;
}

export function caseIdsIn(assignments: readonly Assignment[]): CaseId[] {
  return assignments.filter(isOfCase).map(({ id }) => id);
}

export function has(draft: Draft, item: Item): boolean {
  return !!(item.to === 'variant' ? variantWith(draft.settings, item.id) : draft.valueAt(item));
}

/** Adds whole items, but none that the draft has, and no cell of a column that it lacks. */
export function addItems(draft: Draft, wholes: readonly Assignment[]): Assignment[] {
  const absent = wholes.filter((each) => isWhole(each) && !has(draft, each));
  const ofSetup = absent.filter(({ to }) => to !== 'case');
  // A variant that is alone has no entry, and would be lost beside the first that has one.
  if (!draft.settings.variants && ofSetup.some(({ to }) => to === 'variant'))
    for (const after of variantsOf(draft.settings))
      ofSetup.unshift({ to: 'variant', id: after.id, after });
  const applied = draft.apply(ofSetup);
  const cases = absent.flatMap((each): Assignment[] => {
    if (each.to !== 'case' || !each.after) return [];
    const cells = Object.entries(each.after.cells).filter(([column]) => draft.column(column));
    return [{ ...each, after: { ...each.after, cells: Object.fromEntries(cells) } }];
  });
  return applied.concat(draft.apply(cases));
}
