import { dirname, join } from 'node:path';
import type { DatasetContent, Output } from '#core/dataset/model';
import type { Report } from '#core/evals/report';
import { resultsOf } from '#core/evals/results';
import type { SuiteFile } from '#core/evals/suite-file';
import { keyVariables, secretsNeeded } from '#core/evals/suite-keys';
import type { Models } from '#core/prompt/models';
import { defaultTimeoutMs, type Services } from '#core/prompt/services';
import { usageOf, type Usage } from '#core/prompt/usage';
import { counted } from '#core/wording';
import { createServices } from '#providers/services';
import { gradeAll } from './grade';
import { makeOutputs } from './make-outputs';
import { showProgress } from './progress';
import { FolderCache } from './reply-cache';
import { notify } from './terminal';

export interface CallOptions {
  readonly concurrency?: number;
  readonly cache: boolean;
}

/** A key that was read from a file often ends in a line break. */
function secretIn(variable: string | undefined): string | undefined {
  if (variable === undefined || !Object.hasOwn(process.env, variable)) return undefined;
  return process.env[variable]?.trim() || undefined;
}

function checkSecrets({ suite, problemAt }: SuiteFile): void {
  for (const [path, variables] of secretsNeeded(suite)) {
    if (variables.some(secretIn)) continue;
    throw problemAt(path, `Set the environment variable ${variables.join(' or ')} to the key.`);
  }
}

function withKeysFound(models: Models = {}): Models {
  return Object.fromEntries(
    Object.entries(models).map(([name, model]) => [
      name,
      { ...model, apiKeyEnv: keyVariables(model).find(secretIn) },
    ]),
  );
}

function metered(services: Services, replies: Output[]): Services {
  return {
    ...services,
    async chat(request) {
      const reply = await services.chat(request);
      replies.push({ ...reply, text: '', modelName: request.model });
      return reply;
    },
  };
}

/** Runs a suite that calls models, servers or a command. */
export async function runCalls(
  suitePath: string,
  file: SuiteFile,
  dataset: DatasetContent,
  options: CallOptions,
): Promise<Pick<Report, 'cases' | 'usage'>> {
  checkSecrets(file);
  const { models, timeoutSeconds } = file.suite;
  const folder = dirname(suitePath);
  const timeoutMs = timeoutSeconds ? Math.ceil(timeoutSeconds * 1000) : defaultTimeoutMs;
  const cacheFolder = process.env.GOLDSHEET_CACHE_FOLDER || join(folder, '.goldsheet-cache');
  const cache = options.cache ? new FolderCache(cacheFolder) : undefined;
  const services = createServices({
    models: withKeysFound(models),
    secretFor: ({ env }) => secretIn(env),
    concurrency: options.concurrency,
    timeoutMs,
    cache,
  });

  const cases = await makeOutputs(dataset, services, { folder, timeoutMs });
  cache?.settle();
  const judgeReplies: Output[] = [];
  const { report, end } = showProgress('Verdicts');
  const judging = metered(services, judgeReplies);
  const verdicts = await gradeAll(
    dataset.criteria,
    dataset.columns,
    cases,
    report,
    judging,
  ).finally(end);

  cache?.forget(verdicts.flat().flatMap((verdict) => verdict?.raw ?? []));
  if (cache?.reused) {
    const replies = counted(cache.reused, 'reply', 'replies');
    notify(
      `${replies} came from the cache, with the latency and tokens of then. --no-cache asks again.`,
    );
  }
  function usageIn(outputs: (Output | undefined)[]): Usage | undefined {
    const usage = usageOf(outputs, models);
    return usage.measured > 0 ? usage : undefined;
  }
  return {
    cases: resultsOf(cases, verdicts),
    usage: { outputs: usageIn(cases.map(({ output }) => output)), judges: usageIn(judgeReplies) },
  };
}
