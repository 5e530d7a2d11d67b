import { costsTokens } from '#core/grading/descriptors';
import type { Assignment } from '#core/model/change';
import { isSame } from '#core/model/entries';
import type { VariantId } from '#core/model/ids';
import type { Models } from '#core/model/models';
import type { Prompt } from '#core/model/prompt';
import { variantAssigned } from '#core/model/variants';

/** Making outputs includes grading them. The assistant generates cases and analyses failures. */
export type PaidWork = 'outputs' | 'grading' | 'assistant';

export const fetchedColumnTerm = 'a fetched column';

const sourceNames: Readonly<Record<string, string>> = {
  prompt: 'a prompt',
  request: 'a request',
  outputSource: 'the source of the outputs',
};

/** An added model is called only once a prompt or a judge names it, which is a change of its own. */
function changesModel(before: Models = {}, after: Models = {}): boolean {
  return Object.entries(after).some(
    ([name, spec]) => Object.hasOwn(before, name) && !isSame(before[name], spec),
  );
}

function settingChanged(
  { field, before, after }: Extract<Assignment, { to: 'setting' }>,
  work: PaidWork,
): string | undefined {
  if (field === 'models') return changesModel(before, after) ? 'a model' : undefined;
  if (work !== 'assistant') return work === 'outputs' ? sourceNames[field] : undefined;
  // Until one is chosen for it, the assistant has the prompt's model.
  const [was, is] = [before, after] as (Prompt | undefined)[];
  const isChosen = field === 'assistantModel' || (field === 'prompt' && was?.model !== is?.model);
  return isChosen ? 'a model' : undefined;
}

/** What the assignment changes of that work's calls, if anything. Without `variant`, it is for all. */
export function termChangedBy(
  each: Assignment,
  work: PaidWork,
  variant?: VariantId,
): string | undefined {
  if (variant && (variantAssigned(each) ?? variant) !== variant) return undefined;
  if (each.to === 'setting') return settingChanged(each, work);
  if (work === 'assistant') return undefined;
  const fetches =
    each.to === 'column'
      ? each.after?.retrieval
      : each.to === 'columnField' && each.field === 'retrieval' && each.after;
  if (fetches) return fetchedColumnTerm;
  const config =
    each.to === 'criterion'
      ? each.after?.config
      : each.to === 'criterionField' && each.field === 'config' && each.after;
  return config && costsTokens(config) ? `the criterion “${config.name}”` : undefined;
}
