import { caseFieldsWhere, pickFields } from '#core/model/case-fields';
import { assignCaseField, type Assignment, type Edit } from '#core/model/change';
import type { Case, CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { newId } from '#core/model/ids';
import { limits } from '#core/model/limits';
import { orderingBetween } from '#core/model/lists/order';
import { Problem } from '#core/model/problem';
import { atOnce, gather, inParts, type Steps } from '#core/model/lists/steps';
import { counted, formatCount } from '#core/model/wording';
import type { Side } from './layout';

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

function ordersAt(
  draft: Draft,
  ids: readonly CaseId[],
  position: number,
  count: number,
): Steps<string[]> {
  return orderingBetween(
    draft.case(ids[position - 1] ?? ''),
    draft.case(ids[position] ?? ''),
    count,
  );
}

/** `position` counts in the dataset's own order; by default the cases go last. */
export function* addingCases(
  draft: Draft,
  cases: readonly NewCase[],
  position = draft.caseCount,
): Steps<CasesAdded> {
  checkCaseCount(draft.caseCount + cases.length);
  const orders = yield* ordersAt(draft, draft.caseIds, position, cases.length);
  const ids: CaseId[] = [];
  const assignments = yield* gather(cases, (each, at): Assignment[] => {
    const id = each.id ?? newId();
    ids.push(id);
    return [{ to: 'case', id, after: { ...each, id, order: orders[at] as string } }];
  });
  return { label: `add ${counted(cases.length, 'case')}`, assignments, ids };
}

export function addCases(...given: Parameters<typeof addingCases>): CasesAdded {
  return atOnce(addingCases(...given));
}

export function* deletingCases(draft: Draft, ids: readonly CaseId[]): Steps<Edit> {
  return {
    label: `delete ${counted(ids.length, 'case')}`,
    assignments: yield* inParts(ids, (part) =>
      draft.casesWith(part).map((before): Assignment => ({ to: 'case', id: before.id, before })),
    ),
  };
}

export function deleteCases(draft: Draft, ids: readonly CaseId[]): Edit {
  return atOnce(deletingCases(draft, ids));
}

function outsideItsBatch(copy: NewCase): NewCase {
  const { provenance } = copy;
  if (provenance?.source !== 'generated') return copy;
  return { ...copy, provenance: { ...provenance, copied: true } };
}

const duplicatedFields = caseFieldsWhere(({ inDuplicate }) => inDuplicate);

/** The copies follow the last of the cases. A copy is a new case: it has no output or rating. */
export function* duplicateCases(draft: Draft, ids: readonly CaseId[]): Steps<CasesAdded> {
  const copies = yield* inParts(ids, (part) =>
    draft
      .casesWith(part)
      .map((each) => outsideItsBatch(pickFields(each, duplicatedFields) as NewCase)),
  );
  const added = yield* addingCases(draft, copies, draft.caseIds.indexOf(ids.at(-1) ?? '') + 1);
  return { ...added, label: `duplicate ${counted(copies.length, 'case')}` };
}

export function* moveCases(
  draft: Draft,
  ids: readonly CaseId[],
  target: CaseId,
  side: Side,
): Steps<Edit> {
  const label = `move ${counted(ids.length, 'case')}`;
  const moving = new Set(ids);
  const staying = draft.caseIds.filter((id) => !moving.has(id));
  const index = staying.indexOf(target);
  if (index < 0) return { label, assignments: [] };
  const orders = yield* ordersAt(draft, staying, side === 'after' ? index + 1 : index, ids.length);
  const assignments = yield* gather(ids, (id, at) => {
    const testCase = draft.case(id);
    return testCase ? assignCaseField(testCase, 'order', orders[at] as string) : [];
  });
  return { label, assignments };
}
