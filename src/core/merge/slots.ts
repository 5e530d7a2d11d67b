// The places in a case that are merged one by one, and the columns, variants and questions that
// hold them.
import type { Assignment } from '#core/model/change';
import type { Case, VariantFields, VariantId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { placeOf } from '#core/model/places';
import { valueIn } from '#core/model/entries';
import {
  questionsOf,
  questionWith,
  ratingQuestion,
  type Answer,
  type Answers,
} from '#core/model/labels/questions';
import { settlement } from '#core/model/labels/ratings';
import { firstVariant, hasVariants, variantsOf, variantWith } from '#core/model/variants';

import { saidText } from './conflict-texts';

/** With no values. */
export type Slot = Extract<Assignment, { to: 'cell' | 'rating' | 'answer' }>;

/** Such as `column:k3x`. */
export type Holder = string;

export const holder = (kind: 'column' | 'variant' | 'question', id: string): Holder =>
  `${kind}:${id}`;

/** A column that each run fetches again holds nothing that is shared. */
export function holdersIn({ columns, settings }: Draft): Set<Holder> {
  return new Set([
    ...columns.flatMap(({ id, retrieval }) => (retrieval?.dynamic ? [] : holder('column', id))),
    ...variantsOf(settings).map(({ id }) => holder('variant', id)),
    ...questionsOf(settings).map(({ id }) => holder('question', id)),
  ]);
}

export function holdersOf(slot: Slot): Holder[] {
  if (slot.to === 'cell') return [holder('column', slot.column)];
  const variant = holder('variant', slot.variant ?? firstVariant);
  if (slot.to === 'rating') return [variant];
  const question = holder('question', slot.question);
  return slot.field === 'caseAnswers' ? [question] : [question, variant];
}

export const isHeldIn = (holders: ReadonlySet<Holder>, slot: Slot): boolean =>
  holdersOf(slot).every((each) => holders.has(each));

/** Those that have a value. */
export function slotsOf(testCase: Case): Slot[] {
  const { id } = testCase;
  const slots: Slot[] = Object.keys(testCase.cells).map((column) => ({ to: 'cell', id, column }));
  type Whose = Pick<Assignment, 'variant'>;
  const addAnswers = (
    field: 'caseAnswers' | 'outputAnswers',
    answers: Answers = {},
    whose?: Whose,
  ): void => {
    for (const [question, byRater] of Object.entries(answers))
      for (const rater of Object.keys(byRater))
        slots.push({ to: 'answer', id, field, question, rater, ...whose });
  };
  const addVariant = (
    { ratings = {}, outputAnswers }: VariantFields,
    variant?: VariantId,
  ): void => {
    const whose = variant === undefined ? {} : { variant };
    for (const rater of Object.keys(ratings)) slots.push({ to: 'rating', id, rater, ...whose });
    addAnswers('outputAnswers', outputAnswers, whose);
  };
  addAnswers('caseAnswers', testCase.caseAnswers);
  addVariant(testCase);
  for (const [variant, own] of Object.entries(testCase.others ?? {})) addVariant(own, variant);
  return slots;
}

export const pathOf = (slot: Slot): readonly string[] => placeOf(slot).path;

export function valueOf(testCase: Case | undefined, slot: Slot): string | Answer | undefined {
  return valueIn(testCase, pathOf(slot)) as string | Answer | undefined;
}

export function slotLabel(slot: Slot, value: string | Answer | undefined, draft: Draft): string {
  if (slot.to === 'cell') return draft.columnTitle(slot.column) ?? '';
  const { settings } = draft;
  const question = slot.to === 'answer' ? questionWith(settings, slot.question) : ratingQuestion;
  const isOfVariant = hasVariants(settings) && question?.about === 'output';
  const variant = isOfVariant && variantWith(settings, slot.variant ?? firstVariant);
  const name = (typeof value === 'object' && value.raterName) || slot.rater;
  const whose = slot.rater === settlement ? ', as settled' : ` by ${name}`;
  return `${question?.name ?? 'Answer'}${variant ? ` of ${variant.name}` : ''}${whose}`;
}

export function slotText(
  slot: Slot,
  value: string | Answer | undefined,
  draft: Draft,
): string | undefined {
  if (typeof value !== 'object') return value;
  const question = slot.to === 'answer' ? questionWith(draft.settings, slot.question) : undefined;
  return saidText(value, question ?? ratingQuestion, draft);
}

export function slotLine(testCase: Case, slot: Slot, draft: Draft): string {
  const value = valueOf(testCase, slot);
  return `${slotLabel(slot, value, draft)}: ${slotText(slot, value, draft) ?? ''}`;
}
