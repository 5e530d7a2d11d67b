import { columnsRead, withColumns as renameInCriterion } from '#core/grading/column-references';
import type { Assignment, ColumnField, Edit } from '#core/model/change';
import { columnSourceOf, type Column, type ColumnId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { newId } from '#core/model/ids';
import { limits } from '#core/model/limits';
import { isReservedName, namingFor, titleOf, variableName, type Naming } from '#core/model/names';
import { ordersBetween } from '#core/model/lists/order';
import { Problem } from '#core/model/problem';
import { questionsOf } from '#core/model/labels/questions';
import { gather, type Steps } from '#core/model/lists/steps';
import { hasVariants, variantWith } from '#core/model/variants';
import { counted } from '#core/model/wording';
import { promptVariables, renameInPrompt } from '#core/prompt/prompt';
import { renameInRequest, requestVariables } from '#core/prompt/request';
import { changeSetting } from './settings';

export interface ColumnsAdded extends Edit {
  readonly columns: readonly Column[];
}

export const addingColumn = (after: Column): Assignment => ({ to: 'column', id: after.id, after });

/** One column for each header, after the others. A blank header gets a numbered name. */
export function addColumns(
  draft: Draft,
  headers: readonly string[],
  others: readonly Naming[] = draft.columns,
): ColumnsAdded {
  const total = draft.columns.length + headers.length;
  if (total > limits.columns) {
    throw new Problem(
      `That would make ${total} columns; a dataset holds at most ${limits.columns}.`,
    );
  }
  const orders = ordersBetween(draft.columns.at(-1), undefined, headers.length);
  const namings = [...others];
  const columns = headers.map((header, index): Column => {
    const naming = namingFor(header, namings);
    namings.push(naming);
    return { id: newId(), order: orders[index] as string, ...naming };
  });
  return {
    label: `add ${counted(columns.length, 'column')}`,
    assignments: columns.map(addingColumn),
    columns,
  };
}

export function assignColumnField<Field extends ColumnField>(
  column: Column,
  field: Field,
  after: Column[Field],
): Assignment[] {
  const before = column[field];
  if (before === after) return [];
  return [{ to: 'columnField', id: column.id, field, before, after } as Assignment];
}

/** Why a column cannot take this name, if it cannot. */
export function objectionToName(draft: Draft, id: ColumnId, typed: string): string | undefined {
  const [title, name] = [typed.trim(), variableName(typed)];
  if (title === draft.columnTitle(id)) return undefined;
  if (name === '') return 'A column needs a name.';
  if (isReservedName(name)) return `“${name}” is reserved. Choose another name.`;
  const namesake = draft.columns.find(
    (other) =>
      other.id !== id && [other.name, titleOf(other).toLowerCase()].includes(title.toLowerCase()),
  );
  return namesake && `There is already a column “${titleOf(namesake)}”.`;
}

const formerNamesKept = 5;

/** Renames columns at one stroke, so that two can swap names. Criteria and templates follow. */
export function renameColumns(draft: Draft, names: ReadonlyMap<Column, Naming>): Edit {
  const changed = [...names].filter(([column, { name }]) => column.name !== name);
  const byName = new Map(changed.map(([column, { name }]) => [column.name, name]));
  const columns = [...names].flatMap(([column, { name, header }]) => [
    ...assignColumnField(column, 'name', name),
    ...assignColumnField(column, 'header', header),
  ]);
  const formerNames = changed.flatMap(([column]) => {
    const names = [...new Set(column.formerNames).add(column.name)];
    return assignColumnField(column, 'formerNames', names.slice(-formerNamesKept));
  });
  const readers = renameInReaders(draft, (name) => byName.get(name) ?? name);
  return { label: 'rename a column', assignments: [...columns, ...formerNames, ...readers] };
}

function renameInReaders(draft: Draft, rename: (name: string) => string): Assignment[] {
  const inSources = (variant: Draft): Assignment[] => {
    const { prompt, request } = variant.settings;
    return [
      ...changeSetting(variant, 'prompt', prompt && renameInPrompt(prompt, rename)).assignments,
      ...changeSetting(variant, 'request', request && renameInRequest(request, rename)).assignments,
    ];
  };
  return [
    ...draft.criteria.map(({ id, config: before }): Assignment => {
      const after = renameInCriterion(before, rename);
      return { to: 'criterionField', id, field: 'config', before, after };
    }),
    ...draft.criteria.map(({ id, versions: before }): Assignment => {
      const after = before?.map((it) => ({ ...it, config: renameInCriterion(it.config, rename) }));
      return { to: 'criterionField', id, field: 'versions', before, after };
    }),
    ...draft.assignInEach(inSources),
    ...draft.columns.flatMap((column) => {
      if (!column.retrieval) return [];
      const request = renameInRequest(column.retrieval.request, rename);
      return assignColumnField(column, 'retrieval', { ...column.retrieval, request });
    }),
  ].filter(({ before, after }) => JSON.stringify(before) !== JSON.stringify(after));
}

export function renameColumn(draft: Draft, column: Column, typed: string): Edit {
  const objection = objectionToName(draft, column.id, typed);
  if (objection) throw new Problem(objection);
  const others = draft.columns.filter(({ id }) => id !== column.id);
  const naming = typed.trim() === titleOf(column) ? column : namingFor(typed, others);
  return renameColumns(draft, new Map([[column, naming]]));
}

/** What would miss the column, in words. */
export function readersOf(draft: Draft, { id, name }: Column): string[] {
  const sources = draft.variants.flatMap(({ settings, variant }) => {
    const { prompt, request } = settings;
    const whose = hasVariants(settings)
      ? ` of “${variantWith(settings, variant)?.name ?? ''}”`
      : '';
    return [
      prompt && promptVariables(prompt).includes(name) && `the prompt${whose}`,
      request && requestVariables(request).includes(name) && `the request${whose}`,
      columnSourceOf(settings)?.column === id && `the outputs${whose}`,
    ].flatMap((reader) => (reader ? reader : []));
  });
  const names = [
    ...draft.criteria
      .map(({ config }) => config)
      .filter((each) => columnsRead(each).includes(name)),
    ...draft.columns.filter(
      ({ retrieval }) => retrieval && requestVariables(retrieval.request).includes(name),
    ),
    ...questionsOf(draft.settings).filter(
      (each) => each.about === 'case' && each.columns.includes(id),
    ),
  ];
  return [...names.map((each) => `“${each.name}”`), ...sources];
}

export function* deleteColumn(draft: Draft, column: Column): Steps<Edit> {
  if (draft.columns.length === 1) throw new Problem('A dataset needs at least one data column.');
  return { label: 'delete a column', assignments: yield* columnRemoval(draft, column) };
}

/** Its text goes too, so that none lingers in storage or backups. Outputs copied from it stay. */
export function* columnRemoval(draft: Draft, column: Column): Steps<Assignment[]> {
  const assignments = yield* gather(draft.cases, ({ id, cells }): Assignment[] => {
    const before = cells[column.id];
    return before === undefined ? [] : [{ to: 'cell', id, column: column.id, before }];
  });
  const sources = draft.assignInEach((variant) =>
    columnSourceOf(variant.settings)?.column === column.id
      ? changeSetting(variant, 'outputSource', undefined).assignments
      : [],
  );
  assignments.push(...sources, { to: 'column', id: column.id, before: column });
  return assignments;
}

export function setColumnsHidden(columns: readonly Column[], hidden: boolean): Edit {
  return {
    label: `${hidden ? 'hide' : 'show'} ${counted(columns.length, 'column')}`,
    assignments: columns.flatMap((each) => assignColumnField(each, 'hidden', hidden || undefined)),
  };
}
