import { costsTokens } from '#core/grading/descriptors';
import type { Assignment } from '#core/model/change';

const settingNames: Readonly<Record<string, string>> = {
  models: 'a model',
  assistantModel: 'a model',
  prompt: 'a prompt',
  request: 'a request',
  outputSource: 'the source of the outputs',
};

/** What the assignment changes of the calls that a run makes, if anything. */
export function termChangedBy(each: Assignment): string | undefined {
  if (each.to === 'setting') return settingNames[each.field];
  const fetches =
    each.to === 'column'
      ? each.after?.retrieval
      : each.to === 'columnField' && each.field === 'retrieval' && each.after;
  if (fetches) return 'a fetched column';
  const config =
    each.to === 'criterion'
      ? each.after?.config
      : each.to === 'criterionField' && each.field === 'config' && each.after;
  return config && costsTokens(config) ? `the criterion “${config.name}”` : undefined;
}
