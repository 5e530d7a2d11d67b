import { writeRows, type CellWrite } from '#core/commands/cells';
import { assignColumnField, columnRemoval, renameColumns } from '#core/commands/columns';
import { clipped } from '#core/grading/grader';
import { caseFields, caseFieldsWhere, fieldText } from '#core/model/case-fields';
import { assignCaseField, type Assignment, type CaseField, type Edit } from '#core/model/change';
import { comparable } from '#core/model/conversation/as-text';
import { gistOf } from '#core/model/conversation/preview';
import { cellOf, type Case, type Column, type CaseTable } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { titleOf, type Naming } from '#core/model/names';
import { gather, type Steps } from '#core/model/lists/steps';

interface Difference {
  readonly kind: 'added' | 'removed' | 'changed';
  /** The case's first text, to know it by. */
  readonly label: string;
  readonly fields: readonly {
    readonly name: string;
    readonly before: string;
    readonly after: string;
  }[];
}

export interface SnapshotDiff extends Record<Difference['kind'], number> {
  readonly columns: readonly string[];
  /** The first ones. */
  readonly differences: readonly Difference[];
}

const mostListed = 200;
const shownLength = 500;
const isStored = ({ retrieval }: Column): boolean => !retrieval?.dynamic;
const diffedFields = caseFieldsWhere(({ inDiff }) => inDiff);
const restoredFields = caseFieldsWhere(({ inSnapshot }) => inSnapshot).filter(
  (field): field is CaseField => field !== 'id' && field !== 'cells',
);

function columnChanges(before: readonly Column[], after: readonly Column[]): string[] {
  const added = after.filter(({ id }) => !before.some((column) => column.id === id));
  return [
    ...before.flatMap((column) => {
      const now = after.find(({ id }) => id === column.id);
      if (now?.name === column.name) return [];
      return `“${titleOf(column)}” ${now ? `is now “${titleOf(now)}”` : 'was deleted'}.`;
    }),
    ...added.map((column) => `“${titleOf(column)}” was added.`),
  ];
}

function changedFields(
  before: Case,
  after: Case,
  columns: readonly Column[],
): Difference['fields'] {
  const shown = (testCase: Case, field: keyof Case): string => {
    if (before[field] !== true && after[field] !== true) return fieldText(testCase, field);
    return testCase[field] ? 'yes' : 'no';
  };
  return [
    ...columns.map((column) => ({
      name: titleOf(column),
      before: cellOf(before, column.id),
      after: cellOf(after, column.id),
    })),
    ...diffedFields.map((field) => ({
      name: caseFields[field].inDiff ?? field,
      before: shown(before, field),
      after: shown(after, field),
    })),
  ]
    .filter((field) => field.before !== field.after)
    .map((field) => {
      const [before, after] = comparable(field.before, field.after);
      return {
        name: field.name,
        before: clipped(before, shownLength),
        after: clipped(after, shownLength),
      };
    });
}

/** What has happened to the draft since the snapshot. */
export function diffSnapshot(snapshot: CaseTable, draft: CaseTable): SnapshotDiff {
  const shared = draft.columns.filter(
    (column) => isStored(column) && snapshot.columns.some(({ id }) => id === column.id),
  );
  const earlier = new Map(snapshot.cases.map((each) => [each.id, each]));
  const counts = { added: 0, removed: 0, changed: 0 };
  const differences: Difference[] = [];
  const note = (
    kind: Difference['kind'],
    testCase: Case,
    { columns }: CaseTable,
    fields: Difference['fields'] = [],
  ): void => {
    counts[kind]++;
    if (differences.length === mostListed) return;
    const label = columns.map(({ id }) => cellOf(testCase, id)).find(Boolean) ?? '';
    differences.push({ kind, label: clipped(gistOf(label), 120), fields });
  };
  for (const testCase of draft.cases) {
    const before = earlier.get(testCase.id);
    earlier.delete(testCase.id);
    const fields = before ? changedFields(before, testCase, shared) : [];
    if (!before || fields.length > 0) note(before ? 'changed' : 'added', testCase, draft, fields);
  }
  for (const testCase of earlier.values()) note('removed', testCase, snapshot);
  return { ...counts, columns: columnChanges(snapshot.columns, draft.columns), differences };
}

function* restoreColumns(draft: Draft, columns: readonly Column[]): Steps<Assignment[]> {
  const names = new Map<Column, Naming>();
  const others = columns.flatMap((after): Assignment[] => {
    const present = draft.column(after.id);
    if (!present) return [{ to: 'column', id: after.id, after }];
    names.set(present, after);
    return [
      ...assignColumnField(present, 'order', after.order),
      ...assignColumnField(present, 'retrieval', after.retrieval),
    ];
  });
  const gone = draft.columns.filter(({ id }) => !columns.some((column) => column.id === id));
  let all = renameColumns(draft, names).assignments.concat(others);
  for (const column of gone) all = all.concat(yield* columnRemoval(draft, column));
  return all;
}

/** The cases that restoring deletes, and that have more than a snapshot holds of them. */
export function ratedCasesLost(draft: CaseTable, snapshot: CaseTable): Case[] {
  const kept = new Set(snapshot.cases.map(({ id }) => id));
  const fields = caseFieldsWhere(({ inSnapshot }) => !inSnapshot).filter(
    (field) => field !== 'order',
  );
  return draft.cases.filter((each) => !kept.has(each.id) && fields.some((field) => each[field]));
}

/**
 * Makes the draft's columns and cases the snapshot's. A case in both keeps its output and ratings,
 * and one that comes back has those that it has in `rated`.
 */
export function* restoreSnapshot(
  draft: Draft,
  { columns, cases }: CaseTable,
  rated: readonly Case[] = [],
): Steps<Edit> {
  const whole = new Map(rated.map((each) => [each.id, each]));
  const kept = new Set(cases.map(({ id }) => id));
  const stored = columns.filter(isStored);
  const writesTo = (each: Case): CellWrite[] =>
    stored.map(({ id: column }) => ({ id: each.id, column, text: cellOf(each, column) }));
  const restored = yield* gather(cases, (after): Assignment[] => {
    const present = draft.case(after.id);
    if (!present)
      return [{ to: 'case', id: after.id, after: { ...whole.get(after.id), ...after } }];
    return restoredFields
      .filter((field) => fieldText(present, field) !== fieldText(after, field))
      .concat('order')
      .flatMap((field) => assignCaseField(present, field, after[field]));
  });
  const removed = draft.cases
    .filter(({ id }) => !kept.has(id))
    .map((before): Assignment => ({ to: 'case', id: before.id, before }));
  const options = { label: 'restore a snapshot', isFetched: true };
  const cells = yield* writeRows(draft, cases, stored.length, writesTo, options);
  const setup = yield* restoreColumns(draft, columns);
  return { ...cells, assignments: setup.concat(cells.assignments, restored, removed) };
}
