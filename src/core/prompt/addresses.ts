import type { ModelSpec, ProviderKind } from './models';

export const defaultBaseUrls: Readonly<Record<ProviderKind, string | undefined>> = {
  openai: 'https://api.openai.com/v1',
  anthropic: 'https://api.anthropic.com/v1',
  google: 'https://generativelanguage.googleapis.com/v1beta',
  'openai-compatible': undefined,
};

/** Without a final slash. Empty for a compatible server whose address is not given. */
export function baseUrlOf({ provider, baseUrl }: Pick<ModelSpec, 'provider' | 'baseUrl'>): string {
  return (baseUrl ?? defaultBaseUrls[provider] ?? '').trim().replace(/\/+$/, '');
}

/** Unset unless it is an http or https address with no user name or password in it. */
export function originOf(address: string): string | undefined {
  if (!URL.canParse(address)) return undefined;
  const { protocol, username, password, origin } = new URL(address);
  return /^https?:$/.test(protocol) && !username && !password ? origin : undefined;
}

/** Unset unless the address, which may be a template, is on this computer. */
export function localOriginOf(address = ''): string | undefined {
  return /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(?=[/?]|$)/.exec(address)?.[0];
}
