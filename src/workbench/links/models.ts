import { sharedSetup } from '#core/merge/shared-setup';
import type { Setup } from '#core/model/dataset';
import type { ModelSpec } from '#core/model/models';
import { baseUrlOf } from '#core/services/addresses';
import { connectionOf, sameServer, type Connection } from '#core/services/connections';
import { credentialStore } from '#workbench/runs/connections';
import type { Workbench } from '#workbench/session/workbench';

/** The first model in use that has no connection in this browser, as a suite's models arrive. */
export function unconnectedModel(
  setup: Setup,
  connections: readonly Connection[],
): ModelSpec | undefined {
  const used = sharedSetup(setup).settings.models ?? {};
  return Object.entries(setup.settings.models ?? {}).find(
    ([name, spec]) => Object.hasOwn(used, name) && !connectionOf(spec, connections),
  )?.[1];
}

/** Gives the connection to every model at its address. Nothing that a suite holds is changed. */
export function connectModels(
  workbench: Workbench,
  wanted: ModelSpec,
  connection: Connection,
): void {
  const known = credentialStore().getState().credentials?.connections ?? [];
  const models = Object.entries(workbench.draft.settings.models ?? {}).map(([name, spec]) => {
    const takesIt = sameServer(spec, connection) && !connectionOf(spec, known);
    return [name, takesIt ? { ...spec, credential: connection.id } : spec] as const;
  });
  workbench.setSetting('models', Object.fromEntries(models));
  workbench.notify({
    text: sameServer(wanted, connection)
      ? `${wanted.model} now uses the connection “${connection.name}”.`
      : `“${connection.name}” is not at ${baseUrlOf(wanted)}, so ${wanted.model} is still not connected. To move the model, choose that connection in the prompt or criterion that uses it.`,
  });
}
