import type { Assignment } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { addressedTo, variantSettings } from '#core/model/variants';
import { addVariant, type VariantAdded } from '../variants';

/** A new variant with every setting of the draft's own. */
export function copyVariant(draft: Draft, name: string): VariantAdded {
  const added = addVariant(draft, name);
  const source = variantSettings
    .map((field) => ({ to: 'setting', field, after: draft.settings[field] }) as Assignment)
    .filter(({ after }) => after !== undefined);
  return { ...added, assignments: added.assignments.concat(addressedTo(added.variant.id, source)) };
}
