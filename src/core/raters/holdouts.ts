import { winnerOf } from '#core/merge/three-way';
import type { Case } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import type { Matching } from './matching';

/** `changes` takes what each side has changed since the file's ancestor. */
export type HoldoutChoice = 'mine' | 'theirs' | 'both' | 'changes';

export interface Holdouts {
  readonly chosen: HoldoutChoice;
  /** How many cases each choice on offer holds out after the merge. */
  readonly sizes: Readonly<Partial<Record<HoldoutChoice, number>>>;
}

export function isHeldOut(mine: Case, theirs: Case, choice: HoldoutChoice, base?: Draft): boolean {
  const [own, other] = [!!mine.holdout, !!theirs.holdout];
  if (choice !== 'changes') return (choice !== 'theirs' && own) || (choice !== 'mine' && other);
  return winnerOf(!!base?.case(mine.id)?.holdout, other, own) === 'disk' ? other : own;
}

/**
 * Unset where there is nothing to ask. With no ancestor, the file has no holdout or the sheet's.
 * With one, the file has not changed it, or is the first to draw one. A case on one side only keeps
 * its split.
 */
export function compareHoldouts(
  draft: Draft,
  { pairs, added }: Matching,
  choice?: HoldoutChoice,
  base?: Draft,
): Holdouts | undefined {
  const count = (cases: readonly Case[]): number => cases.filter(({ holdout }) => holdout).length;
  const paired = (side: HoldoutChoice): number =>
    pairs.filter(({ mine, theirs }) => isHeldOut(mine, theirs, side, base)).length;
  const [mine, theirs, both] = [paired('mine'), paired('theirs'), paired('both')];
  const hasNone = theirs + count(added) === 0;
  if ((hasNone && !base) || (mine === both && theirs === both)) return undefined;
  const held = count(draft.cases);
  const apart = held - mine + count(added);
  const sizes = { mine: mine + apart, theirs: theirs + apart, both: both + apart };
  if (!base) return { chosen: choice ?? (held > 0 ? 'mine' : 'theirs'), sizes };

  const hasChanged = (side: 'mine' | 'theirs'): boolean =>
    pairs.some((pair) => !pair[side].holdout !== !base.case(pair.mine.id)?.holdout);
  if (!hasChanged('theirs') || (held === 0 && !hasChanged('mine'))) return undefined;
  // A file with no holdout at all may only have lost the column.
  const chosen = choice ?? (hasNone ? 'mine' : 'changes');
  return { chosen, sizes: { ...sizes, changes: paired('changes') + apart } };
}
