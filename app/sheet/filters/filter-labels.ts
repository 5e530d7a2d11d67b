import { answerText } from '#core/model/labels/answer-text';
import { gistOf } from '#core/model/conversation/preview';
import type { Settings } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { questionWith, type Question } from '#core/model/labels/questions';
import { hasVariants, mainVariant, variantWith } from '#core/model/variants';
import { counted, formatCount } from '#core/model/wording';
import { answerStates } from '#core/view/answer-states';
import {
  rangeText,
  variantFiltered,
  type Filter,
  type MarkState,
  type OutputState,
  type RatingState,
  type VerdictState,
  type ViewContext,
} from '#core/view/filters';
import { countUnread, type Range } from '#core/view/ranges';
import { columnWith } from '#core/view/sheet-columns';
import type { Sort } from '#core/view/sort';

export const verdictLabels: Record<VerdictState, string> = {
  pass: 'Pass',
  fail: 'Fail',
  error: 'Error',
  skip: 'Skipped',
  ungraded: 'Not graded',
};

export const ratingLabels: Record<RatingState, string> = {
  good: 'Good',
  bad: 'Bad',
  stale: 'Stale',
  unrated: 'Not rated',
};

export const outputLabels: Record<OutputState, string> = {
  current: 'Up to date',
  outdated: 'Out of date',
  failed: 'Failed',
  missing: 'Missing',
};

export const markLabels: Record<MarkState, string> = {
  dev: 'Dev',
  holdout: 'Holdout',
  mustPass: 'Must pass',
};

const answerLabels = new Map<string | number, string>([
  [answerStates.answered, 'Answered'],
  [answerStates.noTags, 'No tags'],
  [answerStates.stale, 'Stale'],
  [answerStates.unanswered, 'Not answered'],
  [answerStates.unansweredByMe, 'Not answered by me'],
]);

export function answerLabel(
  question: Question,
  value: string | number,
  settings: Settings,
): string {
  return answerLabels.get(value) ?? answerText(question, value, settings);
}

function describeRange({ from, to }: Range): string {
  return from && to ? `${from} to ${to}` : from ? `from ${from}` : `up to ${to ?? ''}`;
}

export function describeFilter(filter: Filter, context: ViewContext): string {
  const { settings } = context.draft;
  const variant = hasVariants(settings) && variantWith(settings, variantFiltered(filter, settings));
  return (variant ? `${variant.name} · ` : '') + describeCondition(filter, context);
}

function describeCondition(filter: Filter, context: ViewContext): string {
  const { draft } = context;
  const { settings } = draft;
  const oneOf = (
    subject: string | undefined,
    values: readonly string[],
    labels?: Record<string, string>,
  ): string => `${subject ?? ''}: ${values.map((value) => labels?.[value] ?? value).join(', ')}`;
  switch (filter.by) {
    case 'value':
      return oneOf(
        draft.columnTitle(filter.column),
        filter.values.map((value) => gistOf(value).slice(0, 60) || '(empty)'),
      );
    case 'emptiness':
      return oneOf(draft.columnTitle(filter.column), [filter.isEmpty ? 'Empty' : 'Not empty']);
    case 'output':
      return oneOf('Output', filter.values, outputLabels);
    case 'rating':
      return oneOf('Rating', filter.values, ratingLabels);
    case 'verdict':
      return oneOf(
        filter.criterion ? draft.criterion(filter.criterion)?.config.name : 'All criteria',
        filter.values,
        verdictLabels,
      );
    case 'answer': {
      const question = questionWith(settings, filter.question);
      const values = filter.values.flatMap((value) =>
        question ? answerLabel(question, value, settings) : [],
      );
      return oneOf(question?.name, values);
    }
    case 'difference': {
      const other = variantWith(settings, filter.variant);
      const between = other ? `: ${mainVariant(settings).name} and ${other.name}` : '';
      return `${filter.of === 'outputs' ? 'Outputs' : 'Verdicts'} differ${between}`;
    }
    case 'mark':
      return oneOf('Marks', filter.values, markLabels);
    case 'person':
      return `Cases of ${filter.name}`;
    case 'list':
      return filter.label;
    case 'range': {
      const unread = countUnread(draft.cases.map(rangeText(filter, context)), filter);
      const note = unread > 0 ? ` (${formatCount(unread)} unreadable)` : '';
      return oneOf(draft.columnTitle(filter.column), [describeRange(filter) + note]);
    }
    case 'score':
      return oneOf(draft.criterion(filter.criterion)?.config.name, [
        `score ${describeRange(filter)}`,
      ]);
    case 'latency':
      return oneOf('Latency', [`${describeRange(filter)} ms`]);
    case 'sample':
      return oneOf('Sample', [
        counted(filter.ids?.size ?? filter.size, 'case'),
        `seed ${filter.seed}`,
      ]);
  }
}

export function describeSort({ column, isDescending }: Sort, draft: Draft): string {
  const name = columnWith(draft, column)?.title ?? column;
  return `Sorted by ${name}, ${isDescending ? 'descending' : 'ascending'}`;
}
