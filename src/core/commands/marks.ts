import { assignCaseField, type Edit, type Assignment } from '#core/model/change';
import type { CaseId, Case, ColumnId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { gather, inParts, type Steps } from '#core/model/lists/steps';

export type Mark = 'holdout' | 'mustPass';

function marking(draft: Draft, ids: readonly CaseId[], mark: (each: Case) => Assignment[]): Edit {
  return {
    label: 'mark a run',
    assignments: ids.flatMap((id) => draft.case(id) ?? []).flatMap(mark),
  };
}

export function* markCases(
  draft: Draft,
  ids: readonly CaseId[],
  mark: Mark,
  isOn: boolean,
): Steps<Edit> {
  const label = `${isOn ? 'mark as' : 'unmark'} ${mark === 'holdout' ? mark : 'must-pass'}`;
  const assign = (each: Case): Assignment[] => assignCaseField(each, mark, isOn || undefined);
  return {
    label,
    assignments: yield* inParts(ids, (part) => marking(draft, part, assign).assignments),
  };
}

/** The drawn cases become the whole holdout. */
export function* replaceHoldout({ cases }: Draft, drawn: ReadonlySet<CaseId>): Steps<Edit> {
  return {
    label: 'draw a holdout',
    assignments: yield* gather(cases, (each) =>
      assignCaseField(each, 'holdout', drawn.has(each.id) || undefined),
    ),
  };
}

// What a run has yet to do is marked on the cases, so that it shows, and can resume after a reload.

export function markDue<Field extends 'outputDue' | 'gradingDue' | 'fetchDue'>(
  draft: Draft,
  ids: readonly CaseId[],
  field: Field,
  due: Case[Field],
): Edit {
  return marking(draft, ids, (each) => assignCaseField(each, field, due));
}

export function markFetchDue(
  draft: Draft,
  ids: readonly CaseId[],
  column: ColumnId,
  isDue: boolean,
): Edit {
  return marking(draft, ids, (each) => {
    const { fetchDue = [] } = each;
    if (fetchDue.includes(column) === isDue) return [];
    const after = isDue ? [...fetchDue, column] : fetchDue.filter((id) => id !== column);
    return assignCaseField(each, 'fetchDue', after.length > 0 ? after : undefined);
  });
}

export function* dismissRun(draft: Draft): Steps<Edit> {
  const assignments = yield* draft.assignInEachInSteps(({ cases }) =>
    gather(cases, (each) => [
      ...assignCaseField(each, 'outputDue', undefined),
      ...assignCaseField(each, 'gradingDue', undefined),
    ]),
  );
  return { label: 'dismiss the unfinished run', assignments };
}
