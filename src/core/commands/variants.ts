import { rivalOf } from '#core/grading/rival';
import type { Assignment, CaseField, Edit } from '#core/model/change';
import type { Case, Variant, VariantId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { newId } from '#core/model/ids';
import { limits } from '#core/model/limits';
import { orderBetween } from '#core/model/lists/order';
import { Problem } from '#core/model/problem';
import { gather, type Steps } from '#core/model/lists/steps';
import {
  addressedTo,
  foldedName,
  hasVariants,
  variantCaseFields,
  variantSettings,
  variantsOf,
  variantWith,
} from '#core/model/variants';
import { columnsBehindOutputs } from '#core/prompt/origin';
import { changeSetting } from './settings';

export interface VariantAdded extends Edit {
  readonly variant: Variant;
}

/** Why a variant cannot take this name, if it cannot. */
export function objectionToVariantName(
  { settings }: Draft,
  name: string,
  id?: VariantId,
): string | undefined {
  if (name.trim() === '') return 'A variant needs a name.';
  const namesake = variantsOf(settings).find(
    (each) => each.id !== id && foldedName(each.name) === foldedName(name),
  );
  return namesake && `There is already a variant “${namesake.name}”.`;
}

function checkedName(draft: Draft, name: string, id?: VariantId): string {
  const objection = objectionToVariantName(draft, name, id);
  if (objection) throw new Problem(objection);
  return name.trim();
}

/** One with no source and no outputs, after the others. */
export function addVariant(
  draft: Draft,
  name: string,
  kept?: Pick<Variant, 'keptAt' | 'keptFrom'>,
): VariantAdded {
  const present = variantsOf(draft.settings);
  if (present.length >= limits.variants)
    throw new Problem(`A dataset holds at most ${limits.variants} variants. Delete one first.`);
  const variant = {
    id: newId(),
    order: orderBetween(present.at(-1)),
    name: checkedName(draft, name),
    ...kept,
  };
  const listed = draft.settings.variants ? [variant] : [...present, variant];
  const assignments = listed.map((after): Assignment => ({ to: 'variant', id: after.id, after }));
  return { label: 'add a variant', assignments, variant };
}

/** Gives an empty variant all that the draft's own has in a case. */
function filling(testCase: Case): Assignment[] {
  const { id, ratings = {}, outputAnswers = {} } = testCase;
  const plain = variantCaseFields.filter(
    (field): field is CaseField => field !== 'ratings' && field !== 'outputAnswers',
  );
  return [
    ...plain.flatMap((field) =>
      testCase[field] === undefined ? [] : { to: 'caseField', id, field, after: testCase[field] },
    ),
    ...Object.entries(ratings).map(([rater, after]) => ({ to: 'rating', id, rater, after })),
    ...Object.entries(outputAnswers).flatMap(([question, answers]) =>
      Object.entries(answers).map(([rater, after]) => {
        return { to: 'answer', id, field: 'outputAnswers', question, rater, after };
      }),
    ),
  ] as Assignment[];
}

function sourceOf({ settings }: Draft): Assignment[] {
  return variantSettings.flatMap((field) =>
    settings[field] === undefined
      ? []
      : ({ to: 'setting', field, after: settings[field] } as Assignment),
  );
}

/** A new variant with the outputs of the draft's own and all that was said of them, and no source. */
export function* keepOutputs(draft: Draft, name: string): Steps<VariantAdded> {
  const added = addVariant(draft, name, {
    keptAt: Date.now(),
    keptFrom: columnsBehindOutputs(draft),
  });
  const isResult = (each: Assignment): boolean =>
    each.to !== 'caseField' || !['outputDue', 'gradingDue'].includes(each.field);
  const kept = yield* gather(draft.cases, (each) =>
    addressedTo(added.variant.id, filling(each).filter(isResult)),
  );
  return { ...added, label: 'keep the outputs', assignments: added.assignments.concat(kept) };
}

export function renameVariant(draft: Draft, name: string): Edit {
  const before = draft.settings.variants?.[draft.variant];
  const present = variantWith(draft.settings, draft.variant);
  const after = present && { ...present, name: checkedName(draft, name, draft.variant) };
  const label = 'rename a variant';
  if (!after || after.name === present.name) return { label, assignments: [] };
  const followers = draft.criteria.flatMap(({ id, config }): Assignment[] => {
    if (rivalOf(config, draft.settings)?.id !== after.id) return [];
    const renamed = { ...config, against: after.name };
    return [{ to: 'criterionField', id, field: 'config', before: config, after: renamed }];
  });
  return { label, assignments: [{ to: 'variant', id: after.id, before, after }, ...followers] };
}

export function makeMain(draft: Draft): Edit {
  return changeSetting(draft, 'mainVariant', draft.variant);
}

/** Its outputs and ratings go too, so that none lingers in storage or backups. */
export function* deleteVariant(draft: Draft): Steps<Edit> {
  const before = variantWith(draft.settings, draft.variant);
  if (!before || !hasVariants(draft.settings))
    throw new Problem('A dataset needs at least one variant.');
  const clearing = ({ after, ...target }: Assignment): Assignment =>
    ({ ...target, before: after }) as Assignment;
  const cleared = yield* gather(draft.cases, (each) => filling(each).map(clearing));
  const assignments = sourceOf(draft)
    .map(clearing)
    .concat(cleared, { to: 'variant', id: before.id, before });
  return { label: 'delete a variant', assignments };
}
