import { caseFieldsWhere } from './case-fields';
import type { Assignment } from './change';
import type { Case, Output, Settings, Variant, VariantId } from './dataset';
import { byOrder } from './lists/order';

// A stored case, and the stored settings, have the first variant's fields as their own and the rest
// in `others`. Projecting one moves another variant's fields to the top, and loses nothing.

/** The variant that a dataset starts with. Its keys have no suffix. */
export const firstVariant: VariantId = 'first';

const unnamed: readonly Variant[] = [{ id: firstVariant, order: 'a0', name: 'output' }];
const lists = new WeakMap<object, readonly Variant[]>();

/** From left to right, and never empty. The same array until a variant changes. */
export function variantsOf({ variants }: Pick<Settings, 'variants'>): readonly Variant[] {
  if (!variants) return unnamed;
  const list = lists.get(variants) ?? Object.values(variants).sort(byOrder);
  lists.set(variants, list);
  return list;
}

export function hasVariants(settings: Pick<Settings, 'variants'>): boolean {
  return variantsOf(settings).length > 1;
}

export function variantWith(settings: Settings, id: VariantId | undefined): Variant | undefined {
  return variantsOf(settings).find((each) => each.id === id);
}

/** The one that these settings are projected on. */
export function ownVariant(settings: Settings): Variant | undefined {
  return variantWith(settings, settings.variant ?? firstVariant);
}

/** Its outputs are frozen: nothing makes them again. */
export function isKept(settings: Settings): boolean {
  return ownVariant(settings)?.keptAt !== undefined;
}

/** Two variants' names must differ in this form. */
export const foldedName = (name: string): string => name.trim().normalize().toLowerCase();

/** The one that the gate judges and the others are measured against. */
export function mainVariant(settings: Settings): Variant {
  return variantWith(settings, settings.mainVariant) ?? (variantsOf(settings)[0] as Variant);
}

/** The key of a column, or of stored verdicts, within a variant. */
export function keyIn(key: string, variant: VariantId = firstVariant): string {
  return variant === firstVariant ? key : `${key}@${variant}`;
}

export function splitKey(whole: string): { key: string; variant: VariantId } {
  const [key = '', variant = firstVariant] = whole.split('@');
  return { key, variant };
}

export const variantSettings = ['outputSource', 'prompt', 'request', 'outputWidth'] as const;
const settingFields = new Set<string>(variantSettings);
export const variantCaseFields = caseFieldsWhere(({ ofVariant }) => ofVariant);
const caseFields = new Set<string>(variantCaseFields);

interface Projectable {
  readonly variant?: VariantId;
  readonly others?: Readonly<Record<VariantId, object>>;
}

function projected<Item extends Projectable>(
  item: Item,
  fields: ReadonlySet<string>,
  to: VariantId,
  from: VariantId,
): Item {
  if (from === to && !item.variant === (to === firstVariant)) return item;
  const result: Record<string, unknown> = {};
  const parts: Record<VariantId, object> = { ...item.others };
  let own: Record<string, unknown> | undefined;
  for (const field in item) {
    if (fields.has(field)) (own ??= {})[field] = item[field];
    else if (field !== 'others' && field !== 'variant') result[field] = item[field];
  }
  if (own) parts[from] = own;
  Object.assign(result, parts[to]);
  let others: Record<VariantId, object> | undefined;
  for (const id in parts) if (id !== to) (others ??= {})[id] = parts[id] as object;
  if (others) result.others = others;
  if (to !== firstVariant) result.variant = to;
  return result as Item;
}

/** The case as if this variant were the only one. `from` is for a case that does not name its own. */
export function caseIn(testCase: Case, variant: VariantId, from = firstVariant): Case {
  return projected(testCase, caseFields, variant, testCase.variant ?? from);
}

const projectedSettings = new WeakMap<Settings, Map<VariantId, Settings>>();

/** The same object until a setting changes. */
export function settingsIn(settings: Settings, variant: VariantId): Settings {
  const from = settings.variant ?? firstVariant;
  if (variant === from) return settings;
  const known = projectedSettings.get(settings) ?? new Map<VariantId, Settings>();
  projectedSettings.set(settings, known);
  if (!known.has(variant)) known.set(variant, projected(settings, settingFields, variant, from));
  return known.get(variant) as Settings;
}

/** Any variant's output, from a case that is projected on any other. */
export function outputIn(testCase: Case, variant: VariantId): Output | undefined {
  const isOwn = variant === (testCase.variant ?? firstVariant);
  return isOwn ? testCase.output : testCase.others?.[variant]?.output;
}

/** Which variant's value an assignment sets. Unset where all of them share the value. */
export function variantAssigned(assignment: Assignment): VariantId | undefined {
  const { to } = assignment;
  const isOfOne =
    to === 'rating' ||
    (to === 'setting' && settingFields.has(assignment.field)) ||
    ((to === 'caseField' || to === 'answer') && caseFields.has(assignment.field));
  return isOfOne ? (assignment.variant ?? firstVariant) : undefined;
}

/** What a command made of one variant's draft, as it applies to any other. */
export function addressedTo(variant: VariantId, assignments: readonly Assignment[]): Assignment[] {
  const stored = (each?: Case): Case | undefined => each && caseIn(each, firstVariant, variant);
  return assignments.map((each) => {
    if (each.variant) return each;
    if (each.to === 'case')
      return { ...each, variant, before: stored(each.before), after: stored(each.after) };
    return variantAssigned(each) ? { ...each, variant } : each;
  });
}
