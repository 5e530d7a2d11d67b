import { modelNamed, type Models, type ModelSpec, type ProviderKind } from '#core/model/models';
import { distinctName } from '#core/model/names';
import { baseUrlOf, providerOf } from './addresses';

/** A server that the user has set up in this browser. Its key is kept apart. */
export interface Connection {
  readonly id: string;
  readonly name: string;
  readonly provider: ProviderKind;
  readonly baseUrl: string;
}

export interface ListedModel {
  readonly name: string;
  readonly kind: 'chat' | 'embedding';
}

export interface ConnectionCheck {
  readonly verdict: 'ok' | 'bad-key' | 'blocked' | 'absent' | 'failed';
  /** The server's own words, where it had any. */
  readonly detail?: string;
  readonly models: readonly ListedModel[];
}

export function sameServer(
  spec: ModelSpec,
  { provider, baseUrl }: Pick<Connection, 'provider' | 'baseUrl'>,
): boolean {
  return providerOf(spec) === provider && baseUrlOf(spec) === baseUrl;
}

export function connectionOf<Known extends Connection>(
  spec: ModelSpec,
  connections: readonly Known[],
): Known | undefined {
  return connections.find((known) => known.id === spec.credential && sameServer(spec, known));
}

/** Gives each model the present address of its connection, which the user may have edited. */
export function atPresentAddresses(models: Models, connections: readonly Connection[]): Models {
  const moved = Object.entries(models).flatMap(([name, spec]) => {
    const connection = connections.find(({ id }) => id === spec.credential);
    if (!connection || sameServer(spec, connection)) return [];
    const { provider, baseUrl } = connection;
    return [[name, { ...spec, provider, baseUrl }] as const];
  });
  return moved.length > 0 ? { ...models, ...Object.fromEntries(moved) } : models;
}

export function shareServer(one: ModelSpec, other: ModelSpec): boolean {
  return sameServer(one, { provider: providerOf(other), baseUrl: baseUrlOf(other) });
}

export function isSameModel(one: ModelSpec, other: ModelSpec): boolean {
  return (
    one.model === other.model && one.credential === other.credential && shareServer(one, other)
  );
}

/** The name that a model from elsewhere has among these, or one that is free for it. */
export function nameAmong(models: Models, name: string, spec: ModelSpec): string {
  const names = Object.keys(models);
  const known = [name, ...names].find((each) => {
    const other = modelNamed(models, each);
    return other && isSameModel(spec, other);
  });
  return known ?? distinctName(name, new Set(names));
}

/**
 * As `atPresentAddresses`. A model with no connection in this browser also gets the one that the
 * user has chosen for its address in any of `others`.
 */
export function reconnected(
  models: Models,
  others: readonly Models[],
  connections: readonly Connection[],
): Models {
  const isConnected = (spec: ModelSpec): boolean =>
    connections.some(({ id }) => id === spec.credential);
  const chosen = others.flatMap((each) => Object.values(each)).filter(isConnected);
  const found = Object.entries(models).flatMap(([name, spec]) => {
    const twin = !isConnected(spec) && chosen.find((other) => shareServer(spec, other));
    return twin ? [[name, { ...spec, credential: twin.credential }] as const] : [];
  });
  return atPresentAddresses(
    found.length > 0 ? { ...models, ...Object.fromEntries(found) } : models,
    connections,
  );
}

/** The name that this model has or now gets. A name in use never comes to mean another model. */
export function withModel(
  models: Models,
  connection: Connection,
  model: string,
): { name: string; models: Models } {
  const [known] =
    Object.entries(models).find(
      ([, spec]) => spec.model === model && connectionOf(spec, [connection]),
    ) ?? [];
  if (known !== undefined) return { name: known, models };
  let name = model;
  for (let copy = 1; modelNamed(models, name) || name === '__proto__'; copy++) {
    name = `${model} (${connection.name}${copy > 1 ? ` ${copy}` : ''})`;
  }
  const { id: credential, provider, baseUrl } = connection;
  return { name, models: { ...models, [name]: { provider, baseUrl, model, credential } } };
}
