import { join } from 'node:path';
import type { Models } from '#core/model/models';
import { tellingNotices, type Services } from '#core/services/services';
import { keyVariables, secretsNeeded } from '#core/suite/keys';
import { createServices } from '#providers/services';
import type { LoadedSuite } from './load-suite';
import { FolderCache } from './reply-cache';

interface NetworkOptions {
  readonly concurrency: number;
  readonly timeoutMs: number;
  readonly cache: boolean;
  readonly signal: AbortSignal;
  readonly tell: (notice: string) => void;
}

/** A key that was read from a file often ends in a line break. */
function secretIn(variable: string | undefined): string | undefined {
  if (variable === undefined || !Object.hasOwn(process.env, variable)) return undefined;
  return process.env[variable]?.trim() || undefined;
}

function withKeysFound(models: Models = {}): Models {
  return Object.fromEntries(
    Object.entries(models).map(([name, model]) => [
      name,
      { ...model, apiKeyEnv: keyVariables(model).find(secretIn) },
    ]),
  );
}

/** The suite's models and servers, with keys from the environment. Throws if one is missing. */
export function openNetwork(
  { suite, problemAt, folder }: LoadedSuite,
  { cache: isCached, tell, ...options }: NetworkOptions,
): { openServices: () => Services; cache?: FolderCache } {
  for (const [path, variables] of secretsNeeded(suite)) {
    if (variables.some(secretIn)) continue;
    throw problemAt(path, `Set the environment variable ${variables.join(' or ')} to the key.`);
  }
  const cacheFolder = process.env.GOLDSHEET_CACHE_FOLDER || join(folder, '.goldsheet-cache');
  const cache = isCached ? new FolderCache(cacheFolder, tell) : undefined;
  const openServices = (): Services => {
    const services = createServices({
      ...options,
      expectsRefusals: true,
      models: withKeysFound(suite.models),
      secretFor: ({ env }) => secretIn(env),
      cache,
    });
    return tellingNotices(services, tell);
  };
  return { openServices, cache };
}
