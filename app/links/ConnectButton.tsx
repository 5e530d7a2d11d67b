import type { ModelSpec } from '#core/model/models';
import { sameServer, type Connection } from '#core/services/connections';
import { connectModels, unconnectedModel } from '#workbench/links/models';
import { useMemo, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { focusSheet } from '../kit/focus';
import { useCredentials } from '../settings/use-connections';
import { useView, useWorkbench } from '../sheet/workbench-context';

export function useUnconnectedModel(): ModelSpec | undefined {
  const { store } = useWorkbench();
  const settings = useView(() => store.getState().settings);
  const columns = useView((state) => state.columns);
  const criteria = useView((state) => state.criteria);
  const known = useCredentials()?.connections;
  return useMemo(
    () => known && unconnectedModel({ settings, columns, criteria }, known),
    [settings, columns, criteria, known],
  );
}

/** A suite is someone's file, so even a known connection is used only once the user says so. */
export function ConnectButton({ model }: { readonly model: ModelSpec }): ReactNode {
  const workbench = useWorkbench();
  const known = useCredentials()?.connections ?? [];
  const matches = known.filter((connection) => sameServer(model, connection));
  const offer = (connection: Connection): ReactNode => (
    <Button
      key={connection.id}
      small
      data-advances
      onClick={() => {
        focusSheet();
        connectModels(workbench, model, connection);
      }}
    >
      Use “{connection.name}”
    </Button>
  );
  if (matches.length > 0) return matches.map(offer);
  return (
    <Button small onClick={() => workbench.set({ dialog: { kind: 'connect', model } })}>
      Add connection…
    </Button>
  );
}
