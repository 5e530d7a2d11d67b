import { reconcile } from '#core/merge/reconcile';
import { sharedContent } from '#core/merge/shared';
import { inverseOf, type Assignment } from '#core/model/change';
import { Draft } from '#core/model/draft';
import { Problem } from '#core/model/problem';
import { isSame } from '#core/model/entries';
import { has, holdersOf, isWhole, keyOf, type Item } from './items';
import type { SetAside } from './storage';
import type { Turn } from './turn';

/**
 * Notes how the sheet differs from the base, and makes the base agree with it. The sheet then has
 * nothing of its own, so the next pull makes it the new branch.
 */
export function leaveBranch(turn: Turn, branch: string): void {
  const { base, sheet } = turn;
  const { sending = [], setAside = [] } = turn.notes;
  const before = new Draft(base.content);
  const own = new Draft(sharedContent(sheet.content));
  const unsent = turn.moveBase(reconcile(base, own, sheet).toBase);
  // A write that was cut off may have been made, and undone in the sheet since.
  const undone = inverseOf(sending).filter((each) => isSame(base.valueAt(each), each.after));
  const edits = undone.concat(unsent);
  turn.note({ sending: undefined });
  if (edits.length === 0) return;
  const touched = new Map(edits.flatMap(holdersOf).map((item) => [keyOf(item), item]));
  const items = [...touched.values()]
    .map((item) => ({ ...item, after: before.valueAt(item) }) as Assignment)
    .filter(({ after }) => after);
  turn.note({ setAside: [...setAside, { branch, count: editCount(edits), edits, items }] });
}

export function takeSetAside(turn: Turn, branch: string): SetAside | undefined {
  const { setAside = [] } = turn.notes;
  const found = setAside.find((each) => each.branch === branch);
  if (found) turn.note({ setAside: setAside.filter((each) => each !== found) });
  return found;
}

/** Puts the edits in the sheet and what they replaced in the base, so that they merge three-way. */
export function bring(turn: Turn, { branch, edits, items }: SetAside): void {
  const { base, sheet } = turn;
  const removed = new Set(
    edits.flatMap((each) => (isWhole(each) && !each.after ? keyOf(each) : [])),
  );
  const needed = items.filter((each) => !removed.has(keyOf(each as Item)));
  const added = edits.filter((each) => isWhole(each) && each.after);
  const wanted = new Set([...needed, ...added].map((each) => keyOf(each as Item)));
  turn.takeFromShelf((item) => wanted.has(keyOf(item)));
  turn.addToBoth(needed.filter((each) => !has(base, each as Item)));
  const edited = new Draft(base.content);
  edited.apply(edits);
  const { toSheet, conflicts } = reconcile(base, edited, sheet);
  if (conflicts.length > 0)
    throw new Problem(
      `The edits from “${branch}” touch others that are not in the folder yet. Settle those first.`,
    );
  turn.editSheet(toSheet);
  turn.moveBase(inverseOf(edits));
}

/** An added or deleted item is one edit, with all that it holds. */
function editCount(edits: readonly Assignment[]): number {
  const wholes = new Set(
    edits.flatMap((each) => (isWhole(each) && !(each.before && each.after) ? keyOf(each) : [])),
  );
  const isPart = (each: Assignment): boolean =>
    !isWhole(each) && holdersOf(each).some((item) => wholes.has(keyOf(item)));
  return edits.filter((each) => !isPart(each)).length;
}
