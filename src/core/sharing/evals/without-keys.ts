// Both ways: no credential or typed key leaves this browser, and nothing that arrives names one.
import type { Source } from '#core/evals/model';
import type { Column, Criterion, Settings, Setup } from '#core/model/dataset';
import { withValue } from '#core/model/entries';
import type { ModelSpec } from '#core/model/models';
import type { RequestTemplate } from '#core/model/prompt';
import { sharedPart } from '../format/fields';
import { objectionToKeys } from '../permissions';

const holdsKey = (settings: Partial<Settings>): boolean => !!objectionToKeys('settings', settings);

const withoutCredential = (request: RequestTemplate): RequestTemplate =>
  withValue(request, ['auth', 'credential'], undefined);

export function sharedModel(spec: ModelSpec | undefined): ModelSpec | undefined {
  if (!spec || holdsKey({ models: { spec } })) return undefined;
  return withValue(spec, ['credential'], undefined);
}

export function sharedSource({ outputSource, prompt, request, reportedSource }: Source): Source {
  if (request && holdsKey({ request }))
    return { reportedSource: 'a request that is not shared, as a key is typed into it' };
  return { outputSource, prompt, request: request && withoutCredential(request), reportedSource };
}

export function sharedColumn(column: Column): Column {
  const isWithheld = objectionToKeys('column', column);
  const safe = isWithheld ? withValue(column, ['retrieval', 'request'], { url: '' }) : column;
  return sharedPart('column', safe) as unknown as Column;
}

export const sharedCriterion = (criterion: Criterion): Criterion =>
  sharedPart('criterion', criterion) as unknown as Criterion;

/** Of a run's sheet. */
export function sharedSetup({ settings, columns, criteria }: Setup): Setup {
  const { name, guidelines, gate, timeoutSeconds, repeat } = settings;
  const models = Object.entries(settings.models ?? {}).flatMap(([key, spec]) => {
    const shared = sharedModel(spec);
    return shared ? [[key, shared] as const] : [];
  });
  return {
    settings: {
      ...{ name, guidelines, gate, timeoutSeconds, repeat },
      ...sharedSource(settings),
      models: Object.fromEntries(models),
    },
    columns: columns.map(sharedColumn),
    criteria: criteria.map(sharedCriterion),
  };
}
