import type { Criterion } from '#core/model/dataset';
import { modelNamed, type Models } from '#core/model/models';
import type { Prompt } from '#core/model/prompt';
import { costsTokens } from './descriptors';

/** For the user to see what they pay for: each model's own name, which a label cannot hide, and its address. */
export function modelsCalled(
  models: Models | undefined,
  prompts: readonly (Prompt | undefined)[],
  criteria: readonly Criterion[],
): string[] {
  const judges = criteria.flatMap(({ config }) =>
    'model' in config && costsTokens(config) ? config.model : [],
  );
  const called = [...prompts.flatMap((each) => each?.model ?? []), ...judges].flatMap((name) => {
    const spec = modelNamed(models, name);
    return spec ? `${spec.model} (${spec.baseUrl ?? spec.provider})` : [];
  });
  return [...new Set(called)];
}
