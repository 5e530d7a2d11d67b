import type { DatasetContent, Settings, Variant } from '#core/model/dataset';
import { modelNamed, type ModelSpec } from '#core/model/models';
import { Problem } from '#core/model/problem';
import type { RequestTemplate } from '#core/model/prompt';
import { firstVariant, settingsIn, variantsOf } from '#core/model/variants';
import { localOriginOf } from '#core/services/addresses';
import type { Suite } from './suite';
import { keyVariables } from './keys';

// A dataset's calls as a suite spells them: each stored credential becomes a variable's name.

type SuiteRequest = NonNullable<Suite['output']['http']>;

/** Named for its host, so that an imported dataset cannot choose which variable is sent to it. */
export function variableFor(url: string): string {
  const host = /^\w+:\/\/(?:[^/\\?#]*@)?([^/\\?#]*)/.exec(url)?.[1] ?? '';
  return `GOLDSHEET_KEY_${host.toUpperCase().replace(/[^A-Z0-9]+/g, '_')}`;
}

export function suiteModel({ provider, baseUrl, model, price }: ModelSpec): ModelSpec {
  const [usual] = keyVariables({ provider, baseUrl, model });
  const apiKeyEnv = usual ?? (localOriginOf(baseUrl) ? undefined : variableFor(baseUrl ?? ''));
  return { provider, baseUrl, model, apiKeyEnv, price };
}

export function suiteRequest(request: RequestTemplate): SuiteRequest {
  const { url, method, query, headers, body, auth } = request;
  const secretEnv = variableFor(url);
  return {
    url,
    method,
    query,
    headers,
    body: method === 'GET' ? undefined : body,
    auth: auth && { type: auth.type, header: auth.header, username: auth.username, secretEnv },
  };
}

/** Unset where the outputs are recorded ones. */
export function generatedOutput({
  settings,
}: Pick<DatasetContent, 'settings'>): Suite['output'] | undefined {
  const { outputSource, prompt, request } = settings;
  if (outputSource?.kind === 'command') return { command: [...outputSource.command] };
  if (outputSource?.kind === 'prompt' && prompt) return { prompt } as Suite['output'];
  if (outputSource?.kind !== 'request' || !request) return undefined;
  return { http: { ...suiteRequest(request), jsonPath: request.jsonPath || undefined } };
}

/** The variants other than the one that the settings are projected on, from left to right. */
export function otherVariants(settings: Settings): Variant[] {
  return variantsOf(settings).filter(({ id }) => id !== (settings.variant ?? firstVariant));
}

/** Also unset where the variant's prompt has no model yet, so that it holds up no export. */
export function generatedVariant(settings: Settings, { id }: Variant): Suite['output'] | undefined {
  const output = generatedOutput({ settings: settingsIn(settings, id) });
  return output?.prompt && !modelNamed(settings.models, output.prompt.model) ? undefined : output;
}

export function suiteModels({ settings }: DatasetContent, names: string[]): Suite['models'] {
  const entries = names.map((name) => {
    const model = modelNamed(settings.models, name);
    if (!model)
      throw new Problem('CI needs a model for the prompt and each criterion. Choose one.');
    return [name, suiteModel(model)] as const;
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function suiteRetrievals({ columns }: DatasetContent): Suite['columns'] {
  const entries = columns.flatMap(({ name, retrieval }) => {
    if (!retrieval?.dynamic) return [];
    const { request, dynamic, ...mapping } = retrieval;
    return [[name, { request: suiteRequest(request), ...mapping }] as const];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
