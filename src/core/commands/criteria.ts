import { answerNames, expectedNames } from '#core/formats/column-roles';
import type { CriterionConfig } from '#core/grading/criterion';
import { conversationColumn } from '#core/grading/input-column';
import { versionsOf } from '#core/grading/verdicts/judge-versions';
import type { Assignment, Edit } from '#core/model/change';
import {
  columnSourceOf,
  holdsOutputs,
  type Column,
  type Criterion,
  type CriterionId,
} from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { newId } from '#core/model/ids';
import { orderBetween } from '#core/model/lists/order';
import { Problem } from '#core/model/problem';

function isTaken(draft: Draft, name: string, except?: CriterionId): boolean {
  return draft.criteria.some(
    ({ id, config }) => id !== except && config.name.normalize() === name.normalize(),
  );
}

/** Reports and exports tell criteria apart by name. */
export function objectionToCriterionName(
  draft: Draft,
  name: string,
  id?: CriterionId,
): string | undefined {
  return isTaken(draft, name, id) ? `There is already a criterion “${name}”.` : undefined;
}

/** `wanted`, or the first of "wanted 2", "wanted 3"… that no other criterion has. */
export function freeCriterionName(draft: Draft, wanted: string, id?: CriterionId): string {
  let name = wanted;
  for (let number = 2; isTaken(draft, name, id); number++) name = `${wanted} ${number}`;
  return name;
}

/** The user's choice, else a column named like an expected value, else the last. Only to propose. */
export function defaultExpectedColumn(draft: Draft): Column | undefined {
  const { columns, settings } = draft;
  const own = columns.filter(
    ({ id }) => id !== columnSourceOf(settings)?.column && !holdsOutputs(settings, id),
  );
  const named = (names: RegExp): Column | undefined =>
    own.find(({ name }) => names.test(name) && !name.endsWith('_id'));
  return (
    own.find(({ id }) => id === settings.expectedColumn) ??
    named(/^expected/) ??
    named(expectedNames) ??
    named(answerNames) ??
    // Beside a conversation, the last column is a trace's bookkeeping more often than not.
    (conversationColumn(draft) ? undefined : own.at(-1))
  );
}

/**
 * Adds a criterion after the others or, given its id, changes one. A judge keeps its versions, as
 * `base` had them: the autosaves of one rubric make one version between them.
 */
export function saveCriterion(
  draft: Draft,
  config: CriterionConfig,
  id = newId(),
  base = draft.criterion(id),
): Edit {
  const objection = objectionToCriterionName(draft, config.name, id);
  if (objection) throw new Problem(objection);
  const { config: before, inferred, versions } = draft.criterion(id) ?? {};
  if (!before) {
    const after = { id, order: orderBetween(draft.criteria.at(-1)), config };
    return { label: 'add a criterion', assignments: [{ to: 'criterion', id, after }] };
  }
  const assignments: Assignment[] = [];
  if (JSON.stringify(before) !== JSON.stringify(config)) {
    assignments.push({ to: 'criterionField', id, field: 'config', before, after: config });
    const all = base && versionsOf(base, draft.columns, config).versions;
    const after = all && all.length > 1 ? all : undefined;
    if (JSON.stringify(versions) !== JSON.stringify(after))
      assignments.push({ to: 'criterionField', id, field: 'versions', before: versions, after });
  }
  if (inferred) assignments.push({ to: 'criterionField', id, field: 'inferred', before: true });
  return { label: 'edit a criterion', assignments };
}

export function deleteCriterion(criterion: Criterion): Edit {
  return {
    label: 'delete a criterion',
    assignments: [{ to: 'criterion', id: criterion.id, before: criterion }],
  };
}
