import { ownIn } from './entries';

export const providerKinds = [
  'openai',
  'anthropic',
  'google',
  'azure',
  'openai-compatible',
] as const;
export type ProviderKind = (typeof providerKinds)[number];

/** For a million tokens, in the user's currency. */
export interface Price {
  readonly input: number;
  readonly output: number;
}

/** It names a secret and never holds one, so it can be exported. */
export interface ModelSpec {
  readonly provider: ProviderKind;
  /** Unset, the provider's own address. */
  readonly baseUrl?: string;
  readonly model: string;
  /** In the browser: the id of a stored connection. */
  readonly credential?: string;
  /** On the command line: the environment variable with the key. */
  readonly apiKeyEnv?: string;
  readonly price?: Price;
}

/**
 * Prompts and criteria refer to a model by its name here. In the sheet a name always means the
 * same model on the same connection, so choosing another one changes the criterion that uses it.
 */
export type Models = Readonly<Record<string, ModelSpec>>;

export function modelNamed(models: Models | undefined, name: string): ModelSpec | undefined {
  return ownIn(models, name);
}
