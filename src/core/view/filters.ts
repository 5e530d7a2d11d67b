import { overallStatus } from '#core/grading/tally';
import {
  cellOf,
  type Case,
  type CaseId,
  type ColumnId,
  type CriterionId,
  type RaterId,
  type RatingValue,
  type Settings,
  type VariantId,
} from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { isAssignedTo } from '#core/model/labels/people';
import { optionsOf, questionWith, type QuestionId } from '#core/model/labels/questions';
import { isStale, shownRating } from '#core/model/labels/ratings';
import { firstVariant, hasVariants, mainVariant, variantWith } from '#core/model/variants';
import type { VerdictStatus } from '#core/model/verdict';
import { whyOutdated } from '#core/prompt/origin';
import { answerStates, answerStatesOf } from './answer-states';
import { contextIn, type ViewContext } from './context';
import { differenceMatcher, type Difference } from './differences';
import { caseSeen } from './label-first';
import { rangeMatcher, type Range } from './ranges';
import type { Sample } from './sample';

export type { LabelFirst, ViewContext } from './context';

export type RatingState = RatingValue | 'stale' | 'unrated';
export type OutputState = 'current' | 'outdated' | 'failed' | 'missing';
export type MarkState = 'dev' | 'holdout' | 'mustPass';
export type VerdictState = VerdictStatus | 'ungraded';

export type RangeSubject =
  | { readonly by: 'range'; readonly column: ColumnId }
  | { readonly by: 'score'; readonly criterion: CriterionId }
  | { readonly by: 'latency' };

/** A case is in view when it meets every filter, and it meets one by having any of its values. */
export type Filter = Condition & {
  /** Whose outputs, ratings, answers or verdicts it is about. Unset, the first variant's. */
  readonly variant?: VariantId;
};

type Condition =
  | { readonly by: 'value'; readonly column: ColumnId; readonly values: readonly string[] }
  | { readonly by: 'emptiness'; readonly column: ColumnId; readonly isEmpty: boolean }
  | { readonly by: 'output'; readonly values: readonly OutputState[] }
  | { readonly by: 'rating'; readonly values: readonly RatingState[] }
  | { readonly by: 'mark'; readonly values: readonly MarkState[] }
  /** With no criterion, the case's result over all of them. */
  | {
      readonly by: 'verdict';
      readonly criterion?: CriterionId;
      readonly values: readonly VerdictState[];
    }
  /** Its values are the question's options, and any of `answerStates`. */
  | {
      readonly by: 'answer';
      readonly question: QuestionId;
      readonly values: readonly (string | number)[];
    }
  | ({ readonly by: 'difference' } & Difference)
  | { readonly by: 'person'; readonly name: string }
  | { readonly by: 'list'; readonly label: string; readonly ids: ReadonlySet<CaseId> }
  | (RangeSubject & Range)
  /** The view draws it from what the other filters leave, and its `ids` then stand for them all. */
  | ({ readonly by: 'sample'; readonly ids?: ReadonlySet<CaseId> } & Sample);

const ofVariant = new Set<Filter['by']>(['output', 'rating', 'verdict', 'score', 'latency']);

/** Unset for a filter on what all variants share. */
export function variantFiltered(filter: Filter, settings: Settings): VariantId | undefined {
  const isOfOne =
    filter.by === 'answer'
      ? questionWith(settings, filter.question)?.about === 'output'
      : ofVariant.has(filter.by);
  return isOfOne ? (filter.variant ?? firstVariant) : undefined;
}

export function ratingState(testCase: Case, viewer: RaterId): RatingState {
  const rating = shownRating(testCase, viewer)?.rating;
  if (!rating?.value) return 'unrated';
  return isStale(rating, testCase) ? 'stale' : rating.value;
}

export function outputState(testCase: Case, draft: Draft): OutputState {
  if (!testCase.output) return 'missing';
  if (testCase.output.error !== undefined) return 'failed';
  return whyOutdated(testCase, draft) ? 'outdated' : 'current';
}

export function hasMark(testCase: Case, mark: MarkState): boolean {
  return mark === 'dev' ? !testCase.holdout : !!testCase[mark];
}

export function verdictState(
  { draft, verdicts }: ViewContext,
  id: CaseId,
  criterion?: CriterionId,
): VerdictState {
  const status = criterion
    ? verdicts.get(criterion, id)?.status
    : overallStatus(draft.criteria.map((each) => verdicts.get(each.id, id)));
  return status ?? 'ungraded';
}

export function rangeText(
  subject: RangeSubject,
  { verdicts }: ViewContext,
): (testCase: Case) => string {
  if (subject.by === 'range') return (testCase) => cellOf(testCase, subject.column);
  if (subject.by === 'latency') return ({ output }) => String(output?.latencyMs ?? '');
  return ({ id }) => String(verdicts.get(subject.criterion, id)?.score ?? '');
}

/** The function returned takes the cases of the context's own variant. */
export function matcherFor(filter: Filter, context: ViewContext): (testCase: Case) => boolean {
  const { settings, variant } = context.draft;
  const own = contextIn(context, variantFiltered(filter, settings) ?? variant);
  const matches = matcherWithin(filter, own);
  if (own === context) return matches;
  return (testCase) => matches(caseSeen(own, testCase.id) ?? testCase);
}

function matcherWithin(filter: Filter, context: ViewContext): (testCase: Case) => boolean {
  switch (filter.by) {
    case 'value': {
      const values = new Set(filter.values);
      return (testCase) => values.has(cellOf(testCase, filter.column));
    }
    case 'emptiness':
      return (testCase) => (cellOf(testCase, filter.column).trim() === '') === filter.isEmpty;
    case 'output':
      return (testCase) => filter.values.includes(outputState(testCase, context.draft));
    case 'rating':
      return (testCase) => filter.values.includes(ratingState(testCase, context.viewer));
    case 'verdict':
      return ({ id }) => filter.values.includes(verdictState(context, id, filter.criterion));
    case 'answer': {
      const question = questionWith(context.draft.settings, filter.question);
      const values = new Set(filter.values.map(String));
      return (testCase) =>
        !!question &&
        answerStatesOf(testCase, question, context.viewer).some((state) => values.has(state));
    }
    case 'difference':
      return differenceMatcher(filter, context);
    case 'mark':
      return (testCase) => filter.values.some((mark) => hasMark(testCase, mark));
    case 'person':
      return (testCase) => isAssignedTo(testCase, filter.name);
    case 'list':
      return ({ id }) => filter.ids.has(id);
    case 'sample':
      return ({ id }) => filter.ids?.has(id) ?? true;
    case 'range':
    case 'score':
    case 'latency': {
      const [textOf, isWithin] = [rangeText(filter, context), rangeMatcher(filter)];
      return (testCase) => isWithin(textOf(testCase));
    }
  }
}

/** Removes `old`, adds `next`, or both. A sample is then drawn anew, from what is left now. */
export function replaceFilter(filters: readonly Filter[], old?: Filter, next?: Filter): Filter[] {
  const others = filters.filter((filter) => filter !== old).concat(next ?? []);
  const samples = others.filter((filter) => filter.by === 'sample');
  return others
    .filter(({ by }): boolean => by !== 'sample')
    .concat(samples.map(({ ids, ...undrawn }) => undrawn));
}

/** False once the column, criterion, question, option or variant that a filter is about is gone. */
export function stillApplies(filter: Filter, draft: Draft): boolean {
  const { settings } = draft;
  const variant = filter.by === 'difference' ? filter.variant : variantFiltered(filter, settings);
  if (variant && !variantWith(settings, variant)) return false;
  if (filter.by === 'difference')
    return hasVariants(settings) && variant !== mainVariant(settings).id;
  if (filter.by === 'answer') {
    const question = questionWith(settings, filter.question);
    const known = question && [...optionsOf(question), ...Object.values(answerStates)].map(String);
    return !!known && filter.values.every((value) => known.includes(String(value)));
  }
  if ('column' in filter) return draft.column(filter.column) !== undefined;
  const criterion = 'criterion' in filter ? filter.criterion : undefined;
  return !criterion || !!draft.criterion(criterion);
}
