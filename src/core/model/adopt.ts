import { isOfCase, type Assignment } from './change';
import type { Draft } from './draft';
import { isSame } from './entries';
import { isStillOwn } from './take-back';

/** An edit that was applied to a fork, while the draft went on to take others. */
export interface Forked {
  readonly fork: Draft;
  /** As they took effect there. */
  readonly assignments: readonly Assignment[];
  readonly meanwhile: readonly Assignment[];
  /** An undo or a redo, which removes no column that has been filled since. */
  readonly isReversal?: boolean;
}

/**
 * Gives the draft the fork's edit, at the cost of only the cases that have changed meanwhile. Returns
 * the assignments that were left out, because their value is no longer the one that they replace.
 */
export function adopt(
  draft: Draft,
  { fork, assignments, meanwhile, isReversal }: Forked,
): Set<Assignment> {
  const stale = new Set(meanwhile.filter(isOfCase).map(({ id }) => id));
  // A variant takes values only while it is there, so the fork's cases may have too many.
  const isAllStale = meanwhile.some(({ to, after }) => to === 'variant' && !after);
  if (!isAllStale) draft.takeCasesOf(fork, stale);
  const left = new Set<Assignment>();
  for (const each of assignments) {
    if (!isAllStale && isOfCase(each) && !(stale.size > 0 && stale.has(each.id))) continue;
    const holds =
      meanwhile.length === 0 ||
      (isReversal ? isStillOwn(draft, each) : isSame(draft.valueAt(each), each.before));
    if (!holds || draft.apply([each]).length === 0) left.add(each);
  }
  return left;
}
