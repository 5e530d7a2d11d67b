import { withOutputsHeld } from '#core/commands/incoming/align';
import { addingCases, deletingCases } from '#core/commands/cases';
import { addingColumn } from '#core/commands/columns';
import { isSameText } from '#core/commands/incoming/incoming';
import { assignCaseField, type Assignment, type Edit } from '#core/model/change';
import { cellOf, type CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { pinFailureMode } from '#core/model/labels/failure-label';
import { followedColumn } from '#core/model/edits/following';
import { inParts, type Steps } from '#core/model/lists/steps';
import { caseIn, firstVariant } from '#core/model/variants';
import { filled, type Difference } from './differences';
import type { CaseChange, MergePlan } from './merge-plan';
import { assignLabelled } from './merged-labelled';

type Side = 'mine' | 'theirs';

/** Which side wins a conflicting case. */
export interface Choices {
  readonly all: Side;
  readonly each?: ReadonlyMap<CaseId, Side>;
}

export function sideFor({ all, each }: Choices, id: CaseId): Side {
  return each?.get(id) ?? all;
}

const isOfCell = ({ assignments }: Difference): boolean => assignments[0]?.to === 'cell';
const setsOutput = (each: Assignment): boolean =>
  each.to === 'caseField' && each.field === 'output';

/** What the chosen differences mean for one variant, whose draft this is. */
function assignmentsIn(
  draft: Draft,
  change: CaseChange,
  chosen: readonly Difference[],
  side: Side,
): Assignment[] {
  const { variant } = draft;
  const [mine, theirs] = [caseIn(change.mine, variant), caseIn(change.theirs, variant)];
  const own = chosen.filter((each) => each.variant === variant);
  const keepsLabel = !own.some(({ field }) => field === 'failure_mode');
  const taken = own
    .flatMap(({ assignments }) => assignments)
    .concat(keepsLabel ? pinFailureMode(filled(mine, theirs)) : []);
  const takesOutput = taken.some(setsOutput);
  if (!takesOutput && !chosen.some(isOfCell)) return taken;

  // Their output is current only beside their cells, and mine only beside mine.
  const keepsOtherCells =
    change.isEditedHere ||
    (side === 'mine' && change.differences.some((each) => each.isConflict && isOfCell(each)));
  const sharesOutput = !!theirs.output && isSameText(theirs.output.text, mine.output?.text ?? '');
  const isApart = takesOutput
    ? keepsOtherCells || theirs.outputOutdated
    : mine.outputOutdated || (mine.output && (!sharesOutput || theirs.outputOutdated));
  // Where outputs follow a column, the mark keeps one that was taken and is not in its cell.
  const isOutdated = followedColumn(draft) ? takesOutput || mine.outputOutdated : isApart;
  return taken.concat(assignCaseField(mine, 'outputOutdated', isOutdated || undefined));
}

function assignmentsFor(after: Draft, change: CaseChange, side: Side): Assignment[] {
  const { mine, theirs, differences } = change;
  const chosen = differences.filter(({ isConflict }) => !isConflict || side === 'theirs');
  const labelled = after.assignInEach((draft) => {
    const [own, other] = [caseIn(mine, draft.variant), caseIn(theirs, draft.variant)];
    const follows = change.following?.get(draft.variant);
    const keepsMine = follows === 'sheet' || (follows !== 'disk' && side === 'mine');
    return assignLabelled(draft, own, other, keepsMine);
  });
  if (chosen.length === 0) return labelled;
  const shared = chosen.flatMap(({ variant, assignments }) => (variant ? [] : assignments));
  const ofVariants = after.assignInEach((draft) => assignmentsIn(draft, change, chosen, side));
  const cells = shared.filter((each) => each.to === 'cell');
  const takesText = cells.length > 0 || ofVariants.some(setsOutput);
  const isEdited =
    cells.some(({ column }) => cellOf(mine, column) !== '') || (takesText && theirs.edited);
  return shared.concat(ofVariants, labelled, isEdited ? assignCaseField(mine, 'edited', true) : []);
}

/** One undo step. The plan must have been made from the draft as it stands. */
export function* mergeFile(given: Draft, plan: MergePlan, choices: Choices): Steps<Edit> {
  const { after, assignments: setup } = plan.alignment;
  const changes = yield* inParts(plan.changed.concat(plan.conflicting), (part) =>
    part.flatMap((change) => assignmentsFor(after, change, sideFor(choices, change.mine.id))),
  );
  // A new case keeps its id where it can, so that later files match it by that too.
  const cases = yield* inParts(plan.added, (part) =>
    part.map((each) => ({
      ...withOutputsHeld(each, after),
      ...(given.case(each.id) && { id: undefined }),
    })),
  );
  const added = yield* addingCases(given.of(), cases);
  const deleted = yield* deletingCases(given.of(), plan.deleted);
  const assignments = plan.newColumns
    .map(addingColumn)
    .concat(setup, changes, added.assignments, deleted.assignments);
  return yield* given.editingIn(firstVariant, { label: 'merge a file', assignments });
}
