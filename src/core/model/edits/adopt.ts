import { isOfCase, type Assignment } from '../change';
import type { Draft } from '../draft';
import { isSame } from '../entries';
import { stepThrough, type Steps } from '../lists/steps';
import { isStillOwn } from './take-back';

/** An edit that was applied to a fork, while the draft went on to take others. */
interface Forked {
  readonly fork: Draft;
  /** As they took effect there. */
  readonly assignments: readonly Assignment[];
  readonly meanwhile: readonly Assignment[];
  /** An undo or a redo, which removes no column that has been filled since. */
  readonly isReversal?: boolean;
}

/** Whether the value is still the one that the assignment replaces. */
export function stillHolds(draft: Draft, each: Assignment, isReversal?: boolean): boolean {
  return isReversal ? isStillOwn(draft, each) : isSame(draft.valueAt(each), each.before);
}

/**
 * Gives the draft the fork's edit, at the cost of only the cases that have changed meanwhile. Returns
 * the assignments that were left out, because their value is no longer the one that they replace.
 */
export function* adopt(
  draft: Draft,
  { fork, assignments, meanwhile, isReversal }: Forked,
): Steps<Set<Assignment>> {
  const stale = new Set<string>();
  yield* stepThrough(meanwhile, (each) => isOfCase(each) && stale.add(each.id));
  // A variant takes values only while it is there, so the fork's cases may have too many.
  const isAllStale = meanwhile.some(({ to, after }) => to === 'variant' && !after);
  if (!isAllStale) draft.takeCasesOf(fork, stale);
  const left = new Set<Assignment>();
  // A plain filter: as a rule this runs in the one task that shows the edit.
  const due = isAllStale
    ? assignments
    : assignments.filter((each) => !isOfCase(each) || (stale.size > 0 && stale.has(each.id)));
  yield* stepThrough(due, (each) => {
    const holds = meanwhile.length === 0 || stillHolds(draft, each, isReversal);
    if (!holds || draft.apply([each]).length === 0) left.add(each);
  });
  return left;
}
