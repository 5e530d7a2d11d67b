import { readsAsJson } from '#core/formats/json-text';
import { counted } from '#core/wording';
import { assignCaseField, type Assignment } from '../change';
import type { Draft } from '../draft';
import { cellOf, type Case, type Column, type DatasetContent } from '../model';
import { addCases, type CasesAdded, type NewCase } from './cases';
import { addColumns, assignColumnField } from './columns';

export type Appended = Pick<DatasetContent, 'columns' | 'cases'>;

/** Adds a file's cases after the others. Columns are matched by name, and a taken id is replaced. */
export function appendCases(draft: Draft, file: Appended): CasesAdded {
  const missing = file.columns.filter(({ name }) => !draft.columnNamed(name));
  const added = addColumns(
    draft,
    missing.map(({ name }) => name),
  ).columns.map((column, index): Column => ({ ...missing[index], ...column }));
  const targets = new Map(
    file.columns.map((column) => [
      column.id,
      draft.columnNamed(column.name) ?? (added[missing.indexOf(column)] as Column),
    ]),
  );
  const targetOf = (id: string): string => targets.get(id)?.id ?? id;
  const moved = ({ id, order, cells, quoted, ...rest }: Case): NewCase => ({
    ...rest,
    id: draft.case(id) ? undefined : id,
    cells: Object.fromEntries(Object.entries(cells).map(([from, text]) => [targetOf(from), text])),
    ...(quoted && { quoted: quoted.map(targetOf) }),
  });
  const cases = addCases(draft, file.cases.map(moved));
  const nowJson = file.columns.flatMap(({ id, json }) => {
    const target = targets.get(id);
    return json && target && !target.json ? target : [];
  });
  return {
    label: `append ${counted(file.cases.length, 'case')}`,
    ids: cases.ids,
    assignments: [
      ...added.map((after): Assignment => ({ to: 'column', id: after.id, after })),
      ...markAsJson(draft, nowJson),
      ...cases.assignments,
    ],
  };
}

/** The file's JSON values go back out as JSON, while the text that was there stays text. */
function markAsJson(draft: Draft, columns: readonly Column[]): Assignment[] {
  if (columns.length === 0) return [];
  const quoting = draft.cases.flatMap((testCase) => {
    const ids = columns.map(({ id }) => id).filter((id) => readsAsJson(cellOf(testCase, id)));
    if (ids.length === 0) return [];
    return assignCaseField(testCase, 'quoted', [...(testCase.quoted ?? []), ...ids]);
  });
  return [...columns.flatMap((column) => assignColumnField(column, 'json', true)), ...quoting];
}
