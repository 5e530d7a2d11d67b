import { currentAnswerBy } from './answers';
import type { Case, CaseId, RaterId, Settings, VariantId } from '../dataset';
import type { Draft } from '../draft';
import { questionsOf, ratingQuestion, type Preference, type Question } from './questions';
import { mainVariant, outputIn, variantsOf, variantWith } from '../variants';

/** A question about one case, as the variant that it is asked of sees that case. */
export interface Ask {
  readonly question: Question;
  readonly variant: VariantId;
  readonly testCase: Case;
}

/** Those whose variants are both still there. */
export function preferencesOf(settings: Settings): Preference[] {
  return questionsOf(settings).filter(
    (each): each is Preference =>
      each.about === 'pair' && each.between.every((id) => variantWith(settings, id)),
  );
}

/** Without the preferences that have lost a variant. */
export function questionsAsked(settings: Settings): Question[] {
  const preferences = preferencesOf(settings);
  return questionsOf(settings).filter(
    (each) => each.about !== 'pair' || preferences.includes(each),
  );
}

/** A call that failed left nothing to prefer. */
export function isComparable(testCase: Case, { between }: Preference): boolean {
  return between.every((variant) => {
    const output = outputIn(testCase, variant);
    return output && output.error === undefined;
  });
}

/**
 * What a rater has to answer of a case: the questions about the case, and those about the draft's
 * output with good or bad. With `pair`, the preference takes the place of good or bad, and the
 * questions about an output are asked of both.
 */
export function asksOf(draft: Draft, id: CaseId, pair?: Preference): Ask[] {
  const own = draft.case(id);
  if (!own) return [];
  const questions = questionsOf(draft.settings);
  const ask = (question: Question, variant = draft.variant): Ask => ({
    question,
    variant,
    testCase: draft.of(variant).case(id) as Case,
  });
  const about = (subject: Question['about'], variant?: VariantId): Ask[] =>
    questions.filter((each) => each.about === subject).map((each) => ask(each, variant));
  if (!pair)
    return own.output ? [ask(ratingQuestion), ...about('case'), ...about('output')] : about('case');
  if (!isComparable(own, pair)) return about('case');
  return [ask(pair), ...about('case'), ...pair.between.flatMap((each) => about('output', each))];
}

/** A stale answer is none. */
export function isAnsweredBy({ question, testCase }: Ask, rater: RaterId): boolean {
  return currentAnswerBy(testCase, question, rater)?.value !== undefined;
}

/** A case that asks nothing is neither open nor done. */
export type Stage = 'unasked' | 'open' | 'done';

export function stageOf(asks: readonly Ask[], rater: RaterId): Stage {
  if (asks.length === 0) return 'unasked';
  return asks.every((ask) => isAnsweredBy(ask, rater)) ? 'done' : 'open';
}

/** Kept outputs came with their ratings, and are nobody's to finish unless they are the main ones. */
export function variantsToLabel(settings: Settings): VariantId[] {
  const main = mainVariant(settings).id;
  return variantsOf(settings).flatMap(({ id, keptAt }) =>
    keptAt === undefined || id === main ? [id] : [],
  );
}

/** Whether the rater has answered all that review mode asks: blind, or else of each variant. */
export function isDoneBy(draft: Draft, id: CaseId, rater: RaterId): boolean {
  const pairs = preferencesOf(draft.settings);
  const asks = pairs.length
    ? pairs.flatMap((pair) => asksOf(draft, id, pair))
    : variantsToLabel(draft.settings).flatMap((variant) => asksOf(draft.of(variant), id));
  return stageOf(asks, rater) === 'done';
}
