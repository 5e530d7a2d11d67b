import { rivalOf } from '#core/grading/rival';
import type { Case, Criterion, Variant, VariantId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { questionsOf, type Preference } from '#core/model/labels/questions';
import { outputIn, variantsOf, variantWith } from '#core/model/variants';
import type { ViewContext } from '#core/view/context';
import { judgeStanding, type JudgeStanding } from './judge';
import { reversed } from './standing';

/** Every figure is the first one's, against the second. */
export type Pair = readonly [own: Variant, rival: Variant];

/** A pairwise criterion that is against either of the two, and so grades the other. */
export interface PairJudge {
  readonly criterion: Criterion;
  readonly graded: VariantId;
}

export function questionsOn({ settings }: Draft, pair: Pair): Preference[] {
  return questionsOf(settings).filter(
    (each): each is Preference =>
      each.kind === 'preference' && pair.every(({ id }) => each.between.includes(id)),
  );
}

export function judgesOn({ criteria, settings }: Draft, [own, rival]: Pair): PairJudge[] {
  return criteria.flatMap((criterion) => {
    const against = rivalOf(criterion.config, settings)?.id;
    if (against !== own.id && against !== rival.id) return [];
    return { criterion, graded: against === own.id ? rival.id : own.id };
  });
}

/** Turned so that its figures are those of the judge's column, else of the main variant. */
export function pairAskedBy(draft: Draft, { between }: Preference): Pair | undefined {
  const [a, b] = between.map((id) => variantWith(draft.settings, id));
  if (!a || !b) return undefined;
  const own = judgesOn(draft, [a, b])[0]?.graded ?? draft.main.variant;
  return own === b.id ? [b, a] : [a, b];
}

/** The pair to show from one variant's columns. With no `rival`, the main one is the first. */
export function pairAround(
  { settings, main }: Draft,
  variant: VariantId,
  rival?: Variant,
): Pair | undefined {
  const all = variantsOf(settings);
  const otherThan = (id: VariantId): Variant | undefined =>
    [variant, main.variant, ...all.map((each) => each.id)].flatMap((each) =>
      each === id ? [] : (variantWith(settings, each) ?? []),
    )[0];
  const against = rival ?? otherThan(main.variant);
  const own = rival ? otherThan(rival.id) : variantWith(settings, main.variant);
  return own && against && [own, against];
}

/** Over the cases where the graded variant has an output. */
export function standingWith(
  { draft, verdicts }: Pick<ViewContext, 'draft' | 'verdicts'>,
  { criterion, graded }: PairJudge,
  [own]: Pair,
  among: readonly Case[] = draft.of().cases,
): JudgeStanding {
  const given = verdicts.of(graded);
  const cases = among.filter((each) => outputIn(each, graded));
  const standing = judgeStanding(cases, ({ id }) => [given.get(criterion.id, id)]);
  return graded === own.id ? standing : reversed(standing);
}
