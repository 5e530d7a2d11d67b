import { Problem } from '#core/problem';
import { counted, formatCount } from '#core/wording';
import type { Assignment, Edit } from '../change';
import type { Draft } from '../draft';
import { newId } from '../ids';
import { limits } from '../limits';
import type { Case, CaseId } from '../model';
import { ordersBetween } from '../order';

export type NewCase = Omit<Case, 'id' | 'order'> & { readonly id?: CaseId };

export interface CasesAdded extends Edit {
  readonly ids: readonly CaseId[];
}

export function checkCaseCount(count: number): void {
  if (count <= limits.cases) return;
  throw new Problem(
    `That would make ${formatCount(count)} cases; a dataset holds at most ${formatCount(limits.cases)}.`,
  );
}

/** `position` counts in the dataset's own order; by default the cases go last. */
export function addCases(
  draft: Draft,
  cases: readonly NewCase[],
  position = draft.caseCount,
): CasesAdded {
  checkCaseCount(draft.caseCount + cases.length);
  const at = (index: number): Case | undefined => draft.case(draft.caseIds[index] ?? '');
  const orders = ordersBetween(at(position - 1), at(position), cases.length);
  const added = cases.map((each, index) => ({
    ...each,
    id: each.id ?? newId(),
    order: orders[index] as string,
  }));
  return {
    label: `add ${counted(cases.length, 'case')}`,
    assignments: added.map((after): Assignment => ({ to: 'case', id: after.id, after })),
    ids: added.map(({ id }) => id),
  };
}

export function deleteCases(draft: Draft, ids: readonly CaseId[]): Edit {
  return {
    label: `delete ${counted(ids.length, 'case')}`,
    assignments: ids.flatMap((id): Assignment[] => {
      const before = draft.case(id);
      return before ? [{ to: 'case', id, before }] : [];
    }),
  };
}
