import { assignCaseField, type Edit } from '../change';
import type { Draft } from '../draft';
import type { CaseId } from '../model';

/** The drawn cases become the whole holdout. */
export function replaceHoldout({ cases }: Draft, drawn: ReadonlySet<CaseId>): Edit {
  return {
    label: 'draw a holdout',
    assignments: cases.flatMap((each) =>
      assignCaseField(each, 'holdout', drawn.has(each.id) || undefined),
    ),
  };
}
