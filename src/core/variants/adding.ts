import { copyingColumnToOutputs } from '#core/commands/outputs';
import { promptOf } from '#core/commands/prompt';
import { changeSetting } from '#core/commands/settings';
import { addVariant, keepOutputs, type VariantAdded } from '#core/commands/variants';
import { currentAnswers } from '#core/model/labels/answers';
import { joinEdits } from '#core/model/change';
import type { Case, ColumnSource } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { Problem } from '#core/model/problem';
import type { RunSource } from '#core/model/prompt';
import { isStale, ratingsOf } from '#core/model/labels/ratings';
import type { Steps } from '#core/model/lists/steps';
import { firstVariant, foldedName } from '#core/model/variants';
import { keptName, presentName } from './naming';

export interface Copy {
  readonly name: string;
  /** What to call the present outputs, while they are the only ones. */
  readonly firstName?: string;
  readonly source: ColumnSource | { readonly kind: Exclude<RunSource, 'command'> };
  /** In place of the copied prompt's. */
  readonly model?: string;
}

/** A dataset's only output has no name until a second variant stands beside it. */
function namingFirst(draft: Draft, added: VariantAdded, name = presentName(draft)): VariantAdded {
  if (draft.settings.variants) return added;
  if (foldedName(name) === foldedName(added.variant.name))
    throw new Problem('The two variants need different names.');
  const assignments = added.assignments.map((each) =>
    each.to === 'variant' && each.id === firstVariant && each.after
      ? { ...each, after: { ...each.after, name: name.trim() } }
      : each,
  );
  return { ...added, assignments };
}

/** A variant with that one source, copied from the draft's own. A column fills its outputs at once. */
export function* addCopy(
  draft: Draft,
  { name, firstName, source, model }: Copy,
): Steps<VariantAdded> {
  const added = namingFirst(draft, addVariant(draft, name), firstName);
  const { id } = added.variant;
  const own = draft.of(id);
  const edits =
    source.kind === 'column'
      ? [yield* copyingColumnToOutputs(own, source)]
      : [
          changeSetting(own, 'outputSource', { kind: source.kind }),
          source.kind === 'request'
            ? changeSetting(own, 'request', draft.settings.request)
            : changeSetting(own, 'prompt', { ...promptOf(draft), ...(model && { model }) }),
        ];
  const setUp = edits.map((edit) => draft.editIn(id, () => edit));
  return { ...added, ...joinEdits(added.label, [added, ...setUp]) };
}

export function* addKept(draft: Draft): Steps<VariantAdded> {
  return namingFirst(draft, yield* keepOutputs(draft, keptName(draft)));
}

/** How many of the cases have a rating or an answer that another output would make stale. */
export function judgedCount({ settings }: Draft, cases: readonly Case[]): number {
  const questions = Object.values(settings.questions ?? {}).filter(({ about }) => about !== 'case');
  return cases.filter(
    (each) =>
      ratingsOf(each).some(({ rating }) => !isStale(rating, each)) ||
      questions.some((question) => currentAnswers(each, question).length > 0),
  ).length;
}
