import type { CriterionConfig } from '#core/grading/criterion';
import { withoutDefaults } from '#core/grading/criterion-fingerprint';
import { rivalOf } from '#core/grading/rival';
import type {
  Column,
  Criterion,
  GateRules,
  Settings,
  Setup,
  Variant,
  VariantSettings,
} from '#core/model/dataset';
import { modelNamed, type Models } from '#core/model/models';
import type { Prompt, RequestTemplate } from '#core/model/prompt';
import { questionsOf, type Question } from '#core/model/labels/questions';
import { firstVariant, mainVariant, settingsIn, variantsOf } from '#core/model/variants';
import { suiteModel, suiteRequest } from '#core/suite/dataset-calls';

/**
 * What a suite holds of a setup, with the setup's ids and order keys, and with one spelling for
 * each meaning: two setups that give the same suite give the same value here. It is projected on
 * the first variant, and always has `variants` and `mainVariant`.
 *
 * A variant with no source is left out, with the preferences about it, unless it is the main one:
 * that is a suite with no output yet.
 */
export function sharedSetup({ settings, columns, criteria }: Setup): Setup {
  const { name, description, guidelines, gate, timeoutSeconds, repeat } = settings;
  const main = mainVariant(settings).id;
  const variants: Record<string, Variant> = {};
  const sources: Record<string, VariantSettings> = {};
  for (const { id, order, name, keptAt } of variantsOf(settings)) {
    const source =
      keptAt === undefined ? sharedSource(settingsIn(settings, id), columns) : undefined;
    if (source) sources[id] = source;
    if (source || id === main) variants[id] = { id, order, name: name.trim() };
  }
  const { [firstVariant]: own, ...others } = sources;
  const questions = questionsOf(settings)
    .filter((each) => each.about !== 'pair' || each.between.every((id) => id in variants))
    .map((each) => [each.id, sharedQuestion(each, columns)] as const);
  const shared: Setup = {
    settings: {
      name,
      description: description || undefined,
      guidelines: guidelines || undefined,
      gate: gate && sharedGate(gate),
      timeoutSeconds,
      repeat: repeat === 1 ? undefined : repeat,
      models: modelsInUse(settings, Object.values(sources), criteria),
      ...own,
      others: filled(others),
      variants,
      mainVariant: main,
      questions: filled(Object.fromEntries(questions)),
    },
    columns: columns.map(sharedColumn),
    criteria: criteria.map(({ id, order, config }) => {
      return { id, order, config: { ...withoutDefaults(config), name: config.name.trim() } };
    }),
  };
  // An unset field is then a missing one, however the values are compared.
  return JSON.parse(JSON.stringify(shared)) as Setup;
}

/** The variant that a pairwise criterion is against, if no suite can hold that one. */
export function unsharedRivalOf(config: CriterionConfig, setup: Setup): Variant | undefined {
  const rival = rivalOf(config, setup.settings);
  return rival && !sharedSetup(setup).settings.variants?.[rival.id] ? rival : undefined;
}

function filled<Value extends object>(value: Value | undefined): Value | undefined {
  return value && Object.values(value).some((each) => each !== undefined) ? value : undefined;
}

function sharedGate({ errors, ...limits }: GateRules): GateRules | undefined {
  return filled({ ...limits, errors: errors === 'fail' ? errors : undefined });
}

function sharedSource(
  { outputSource, prompt, request }: VariantSettings,
  columns: readonly Column[],
): VariantSettings | undefined {
  switch (outputSource?.kind) {
    case undefined:
      return undefined;
    case 'command':
      return { outputSource };
    case 'prompt':
      return prompt && { outputSource, prompt: sharedPrompt(prompt) };
    case 'request': {
      const jsonPath = request?.jsonPath || undefined;
      return request && { outputSource, request: { ...sharedRequest(request), jsonPath } };
    }
    case 'column':
      if (!columns.some(({ id }) => id === outputSource.column)) return undefined;
      return { outputSource: { ...outputSource, jsonPath: outputSource.jsonPath || undefined } };
  }
}

function sharedPrompt(prompt: Prompt): Prompt {
  const { model, system, messages, parameters, jsonSchema, tools, turnByTurn } = prompt;
  return {
    model,
    system: system || undefined,
    messages,
    parameters: filled({ ...parameters, stop: filled(parameters?.stop) }),
    jsonSchema,
    tools: filled(tools),
    turnByTurn: turnByTurn || undefined,
  };
}

function sharedRequest(request: RequestTemplate): RequestTemplate {
  const { url, method, query, headers, body, auth } = suiteRequest(request);
  return {
    url,
    // A body implies POST, and none GET.
    method: method === 'POST' && !body ? method : undefined,
    query: filled(query),
    headers: filled(headers),
    body: body || undefined,
    auth: auth && {
      type: auth.type,
      header: auth.header || undefined,
      username: auth.username || undefined,
      secretEnv: request.auth?.secretEnv ?? auth.secretEnv,
    },
  };
}

function modelsInUse(
  { models }: Settings,
  sources: readonly VariantSettings[],
  criteria: readonly Criterion[],
): Models | undefined {
  const names = [
    ...sources.flatMap(({ prompt }) => prompt?.model ?? []),
    ...criteria.flatMap(({ config }) => ('model' in config ? config.model : [])),
  ];
  const entries = names.flatMap((name) => {
    const given = modelNamed(models, name);
    if (!given) return [];
    const model = suiteModel(given);
    return [[name, { ...model, apiKeyEnv: given.apiKeyEnv ?? model.apiKeyEnv }] as const];
  });
  return filled(Object.fromEntries(entries));
}

function sharedColumn({ id, order, name, header, retrieval }: Column): Column {
  if (!retrieval?.dynamic) return { id, order, name, header };
  return {
    id,
    order,
    name,
    retrieval: { ...retrieval, request: sharedRequest(retrieval.request) },
  };
}

function sharedQuestion(question: Question, columns: readonly Column[]): Question {
  const { width, hidden, ...asked } = question;
  return {
    ...asked,
    guidance: asked.guidance || undefined,
    ...(asked.kind === 'scale' && { low: asked.low || undefined, high: asked.high || undefined }),
    ...(asked.about === 'case' && {
      columns: asked.columns.filter((id) => columns.some((each) => each.id === id)),
    }),
  };
}
