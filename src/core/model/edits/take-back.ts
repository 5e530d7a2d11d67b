import {
  areCellsOfOneCase,
  inverseOf,
  isOfCase,
  reversed,
  type Assignment,
  type CellAssignment,
} from '../change';
import type { Draft } from '../draft';
import { isSame } from '../entries';
import { followedColumn } from './following';
import { renameNamesakes } from './namesakes';
import { filtered, itemsPerStep, stepThrough, type Steps } from '../lists/steps';
import { firstVariant, hasVariants } from '../variants';

export interface TakenBack {
  /** As they took effect. */
  readonly assignments: readonly Assignment[];
  /** Some values had been changed since, and stay as they are. */
  readonly isPartial: boolean;
}

function isEmpty({ settings: { outputSource, prompt, request }, cases }: Draft): boolean {
  if (outputSource ?? prompt ?? request) return false;
  return cases.every(({ output, ratings }) => !output && !ratings);
}

/** Whether the assignment would replace only what it expects to. */
export function isStillOwn(draft: Draft, assignment: Assignment): boolean {
  if (!isSame(draft.valueAt(assignment), assignment.before)) return false;
  if (assignment.after !== undefined) return true;
  switch (assignment.to) {
    case 'column':
      return draft.cases.every(({ cells }) => cells[assignment.id] === undefined);
    case 'variant':
      // Without its entry, a first variant that is alone only loses its name.
      if (assignment.id === firstVariant && !hasVariants(draft.settings)) return true;
      return isEmpty(draft.of(assignment.id));
    case 'question':
      return draft.variants.every(({ cases }) =>
        cases.every(
          (it) => !(it.caseAnswers?.[assignment.id] ?? it.outputAnswers?.[assignment.id]),
        ),
      );
    default:
      return true;
  }
}

/** A mark says that the case's cells were edited, and is nobody's own work. */
const isMark = (each: Assignment): each is Assignment & { to: 'caseField' } =>
  each.to === 'caseField' && ['outputOutdated', 'edited'].includes(each.field);

const areOtherCells = (one: Assignment, other: Assignment): boolean =>
  areCellsOfOneCase(one, other) &&
  (one as CellAssignment).column !== (other as CellAssignment).column;

const isRename = (each: Assignment): boolean => each.to === 'columnField' && each.field === 'name';

/** The same for all that a case has in one variant. */
export const outputKey = (id: string, variant = firstVariant): string => `${id} ${variant}`;

/** Marks of due work go in any case, or the run would seem to have been cut off. */
const isBeside = (outputs: ReadonlySet<string>, each: Assignment): boolean =>
  outputs.size > 0 &&
  isOfCase(each) &&
  outputs.has(outputKey(each.id, each.variant)) &&
  !(each.to === 'caseField' && each.field.endsWith('Due'));

/**
 * Reverses assignments, apart from those whose value someone else has changed since. An output that
 * someone has labelled since stays too, as their answer is worth nothing without it.
 */
export function* takeBack(
  draft: Draft,
  step: readonly Assignment[],
  isLabelled?: (output: string) => boolean,
): Steps<TakenBack> {
  const held = new Set<string>();
  let renamesColumn = false as boolean;
  yield* stepThrough(step, (each) => {
    renamesColumn ||= isRename(each);
    if (each.to !== 'caseField' || each.field !== 'output' || !each.after) return;
    const key = outputKey(each.id, each.variant);
    // One that follows a column goes back with its cell.
    if (isLabelled?.(key) && !followedColumn(draft.of(each.variant))) held.add(key);
  });
  const applied: Assignment[] = [];
  const left: Assignment[] = [];
  // A case's cells are applied together, which copies it once.
  const due: Assignment[] = [];
  const total = step.length;
  for (let done = 1; done <= total; done++) {
    const assignment = reversed(step[total - done] as Assignment);
    if (!due.every((each) => areOtherCells(each, assignment)))
      applied.push(...draft.apply(due.splice(0)));
    if (!isBeside(held, assignment) && isStillOwn(draft, assignment)) due.push(assignment);
    else if (!isMark(assignment) && !isSame(draft.valueAt(assignment), assignment.after))
      left.push(assignment);
    if (done % itemsPerStep === 0) yield { done, total };
  }
  applied.push(...draft.apply(due));

  const toSetup = yield* filtered(applied, (each) => !isOfCase(each));
  const renames = renameNamesakes(draft, toSetup).assignments;
  // Criteria and templates follow a column's name: half a rename would point them at another column.
  if (left.length + renames.length > 0 && renamesColumn) {
    yield* draft.applying(inverseOf(applied));
    return { assignments: [], isPartial: true };
  }
  if (left.length === 0)
    return { assignments: applied.concat(draft.apply(renames)), isPartial: false };

  const stillEdited = new Set<string>();
  yield* stepThrough(left, (each) => each.to === 'cell' && stillEdited.add(each.id));
  const marks = yield* filtered(
    applied,
    (each) => isMark(each) && !each.after && stillEdited.has(each.id),
  );
  yield* draft.applying(inverseOf(marks));
  const restored = new Set(marks);
  return {
    assignments: (yield* filtered(applied, (each) => !restored.has(each))).concat(
      draft.apply(renames),
    ),
    isPartial: true,
  };
}
