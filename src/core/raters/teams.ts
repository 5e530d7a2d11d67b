import { isSameText } from '#core/commands/incoming/incoming';
import { assignCaseField } from '#core/model/change';
import type { Case } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { isSplit } from '#core/model/labels/people';
import { filtered, type Steps } from '#core/model/lists/steps';
import type { Difference } from './differences';
import type { Matching } from './matching';

export type TeamChoice = 'mine' | 'theirs';

export interface Teams {
  readonly chosen: TeamChoice;
  /** How many cases the file's split would give other people. */
  readonly differing: number;
  /** Who is in each split. */
  readonly people: Readonly<Record<TeamChoice, readonly string[]>>;
}

const listed = ({ assignedTo }: Case): string =>
  assignedTo ? assignedTo.toSorted().join(', ') || 'nobody' : '';

const isDealtOtherwise = (mine: Case, theirs: Case): boolean =>
  !!theirs.assignedTo && !isSameText(listed(mine), listed(theirs));

const peopleIn = (cases: readonly Case[]): string[] =>
  [...new Set(cases.flatMap(({ assignedTo = [] }) => assignedTo))].sort();

/**
 * Half of each split would be neither, and only the user knows which is the later, or that it was
 * ended. Unset where the file changes no case's people, or only deals out more of the split.
 */
export function* compareTeams(
  draft: Draft,
  { pairs, added }: Matching,
  chosen: TeamChoice = 'mine',
): Steps<Teams | undefined> {
  const others = yield* filtered(pairs, ({ mine, theirs }) => isDealtOtherwise(mine, theirs));
  if (others.length === 0) return undefined;
  if (isSplit(draft.cases) && others.every(({ mine }) => !mine.assignedTo)) return undefined;
  const differing = others.length + added.filter(({ assignedTo }) => assignedTo).length;
  const inFile = pairs.map(({ theirs }) => theirs).concat(added);
  return { chosen, differing, people: { mine: peopleIn(draft.cases), theirs: peopleIn(inFile) } };
}

export function undealt(testCase: Case): Case {
  const { assignedTo, ...rest } = testCase;
  return assignedTo ? rest : testCase;
}

export function teamDifferences(mine: Case, theirs: Case): Difference[] {
  if (!isDealtOtherwise(mine, theirs)) return [];
  const assignments = assignCaseField(mine, 'assignedTo', theirs.assignedTo);
  const [own, other] = [listed(mine), listed(theirs)];
  return [{ field: 'Assigned to', mine: own, theirs: other, isConflict: false, assignments }];
}
