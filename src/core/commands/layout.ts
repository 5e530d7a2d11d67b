import type { Assignment, Edit } from '#core/model/change';
import type { Column, Ordered, Variant } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { withValue } from '#core/model/entries';
import { orderBetween } from '#core/model/lists/order';
import { Problem } from '#core/model/problem';
import { questionsOf, type Question } from '#core/model/labels/questions';
import { splitKey } from '#core/model/variants';
import { shownVariants } from '#core/view/sheet-columns';
import { assignColumnField } from './columns';
import { changeSetting } from './settings';

function assignQuestion<Field extends 'width' | 'order'>(
  before: Question,
  field: Field,
  value: Question[Field],
): Assignment[] {
  if (before[field] === value) return [];
  return [{ to: 'question', id: before.id, before, after: withValue(before, [field], value) }];
}

/** No width means automatic. A criterion or a question has one width in every variant. */
export function resizeColumn(draft: Draft, whole: string, width: number | undefined): Edit {
  const label = 'resize a column';
  const { key, variant } = splitKey(whole);
  const question = questionsOf(draft.settings).find(({ id }) => id === key);
  if (question) return { label, assignments: assignQuestion(question, 'width', width) };
  const column = draft.column(key);
  const criterion = draft.criterion(key);
  if (column) return { label, assignments: assignColumnField(column, 'width', width) };
  if (!criterion) return draft.editIn(variant, (own) => changeSetting(own, 'outputWidth', width));
  const [before, after] = [criterion.width, width];
  if (before === after) return { label, assignments: [] };
  return { label, assignments: [{ to: 'criterionField', id: key, field: 'width', before, after }] };
}

/** Hides or shows variants' groups of columns, and questions' columns. */
export function setHidden(
  draft: Draft,
  items: readonly (Variant | Question)[],
  isHidden: boolean,
): Edit {
  if (isHidden && shownVariants(draft.settings).every((each) => items.includes(each)))
    throw new Problem('The sheet shows at least one variant.');
  const assignments = items
    .filter(({ hidden }) => !!hidden !== isHidden)
    .map((before) => {
      const after = withValue(before, ['hidden'], isHidden || undefined);
      return { to: 'kind' in before ? 'question' : 'variant', id: before.id, before, after };
    });
  return {
    label: `${isHidden ? 'hide' : 'show'} columns`,
    assignments: assignments as Assignment[],
  };
}

export function pinColumn(column: Column, isPinned: boolean): Edit {
  const assignments = assignColumnField(column, 'pinned', isPinned || undefined);
  return { label: `${isPinned ? 'pin' : 'unpin'} a column`, assignments };
}

export type Side = 'before' | 'after';

function orderBeside(items: readonly Ordered[], target: string, side: Side): string {
  const at = items.findIndex(({ id }) => id === target) + (side === 'after' ? 1 : 0);
  return orderBetween(items[at - 1], items[at]);
}

/** Puts a data column beside another, pinned if that one is, or a criterion or a question. */
export function moveColumn(draft: Draft, whole: string, beside: string, side: Side): Edit {
  const label = 'move a column';
  const [key, target] = [splitKey(whole).key, splitKey(beside).key];
  const questions = questionsOf(draft.settings);
  const [question, other] = [key, target].map((id) => questions.find((each) => each.id === id));
  if (
    question &&
    other &&
    (question.about === 'output') === (other.about === 'output') &&
    key !== target
  )
    return {
      label,
      assignments: assignQuestion(question, 'order', orderBeside(questions, target, side)),
    };
  const [column, neighbour] = [draft.column(key), draft.column(target)];
  const criterion = draft.criterion(key);
  if (key !== target && column && neighbour) {
    const moved = assignColumnField(column, 'order', orderBeside(draft.columns, target, side));
    const pinned = assignColumnField(column, 'pinned', neighbour.pinned);
    return { label, assignments: [...moved, ...pinned] };
  }
  if (key === target || !criterion || !draft.criterion(target)) return { label, assignments: [] };
  const [before, after] = [criterion.order, orderBeside(draft.criteria, target, side)];
  return { label, assignments: [{ to: 'criterionField', id: key, field: 'order', before, after }] };
}
