import { assignCaseField, type Assignment } from '../change';
import type { Draft } from '../draft';
import type { Case, CaseId, ColumnSource } from '../dataset';
import { isSameOutput } from '../conversation/reply';
import { outputFromColumn } from '../outputs';
import { gather, stepThrough, type Steps } from '../lists/steps';
import { variantAssigned } from '../variants';

// Outputs that come from a column follow it. Two kinds wait until their cell is edited: one that a
// run made, and one marked out of date, whose text is in no cell.

export function followedColumn(draft: Draft): ColumnSource | undefined {
  const source = draft.settings.outputSource;
  return source?.kind === 'column' && draft.column(source.column) ? source : undefined;
}

function differsFromColumn(testCase: Case, source: ColumnSource): boolean {
  // A stored dataset may have empty outputs although its source does not ask for them.
  const empty = source.empty ? undefined : { text: '' };
  return !isSameOutput(testCase.output ?? empty, outputFromColumn(testCase, source) ?? empty);
}

/** Its output is kept although its cell says something else. */
export function isHeld({ output, outputOutdated }: Case): boolean {
  return !!outputOutdated && !!output && !output.origin;
}

function follow(testCase: Case, source: ColumnSource): Assignment[] {
  const output = outputFromColumn(testCase, source);
  const isCurrent = output
    ? isSameOutput(testCase.output, output)
    : !differsFromColumn(testCase, source);
  return [
    ...(isCurrent && !testCase.output?.origin ? [] : assignCaseField(testCase, 'output', output)),
    ...assignCaseField(testCase, 'outputOutdated', undefined),
  ];
}

/** What the outputs need after these assignments. Only the cases that they touch are looked at. */
export function followingAfter(draft: Draft, applied: readonly Assignment[]): Steps<Assignment[]> {
  return draft.assignInEachInSteps((variant) => followingIn(variant, applied));
}

function* followingIn(draft: Draft, applied: readonly Assignment[]): Steps<Assignment[]> {
  const source = followedColumn(draft);
  if (!source) return [];
  /** Whether only its cell was assigned. */
  const touched = new Map<CaseId, boolean>();
  let isNewSource = false as boolean;
  yield* stepThrough(applied, (each) => {
    if ((variantAssigned(each) ?? draft.variant) !== draft.variant) return;
    if (each.to === 'cell' && each.column === source.column)
      touched.set(each.id, touched.get(each.id) ?? true);
    else if (each.to === 'case') touched.set(each.id, false);
    else if (each.to === 'setting') isNewSource ||= each.field === 'outputSource';
    else if (each.to === 'caseField' && ['output', 'outputOutdated'].includes(each.field))
      touched.set(each.id, false);
  });
  const ids = isNewSource ? draft.caseIds : touched.keys();
  return yield* gather(ids, (id) => {
    const testCase = draft.case(id);
    if (!testCase) return [];
    // Cells that come back with their deleted column are not edited.
    const isReleased = touched.get(id) && !isNewSource;
    const waits =
      !!testCase.output?.origin || (isHeld(testCase) && differsFromColumn(testCase, source));
    return waits && !isReleased ? [] : follow(testCase, source);
  });
}

/** For an edit just applied in this tab. The outputs' changes join it, to be saved and undone with it. */
export function* withFollowing(draft: Draft, applied: readonly Assignment[]): Steps<Assignment[]> {
  return applied.concat(yield* draft.applying(yield* followingAfter(draft, applied)));
}

/** For a dataset as it was stored: fills what is missing, and marks what differs, replacing nothing. */
export function followingOnOpening(draft: Draft, cases?: readonly Case[]): Assignment[] {
  const source = followedColumn(draft);
  if (!source) return [];
  return (cases ?? draft.cases).flatMap((testCase) => {
    if (testCase.output?.origin) return [];
    if (!testCase.output) return follow(testCase, source);
    const isOutdated = differsFromColumn(testCase, source) || undefined;
    return assignCaseField(testCase, 'outputOutdated', isOutdated);
  });
}
