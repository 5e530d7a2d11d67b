import type { Setup } from '#core/model/dataset';
import type { RequestTemplate } from '#core/model/prompt';
import { settingsIn, variantsOf } from '#core/model/variants';
import { baseUrlOf } from '#core/services/addresses';
import type { Workbench } from '#workbench/session/workbench';
import type { ReactNode } from 'react';
import { Banner } from '../kit/Banner';
import { Button } from '../kit/Button';
import { focusSheet } from '../kit/focus';
import { ConnectButton, useUnconnectedModel } from '../links/ConnectButton';
import { useCredentials } from '../settings/use-connections';
import { useView, useWorkbench } from '../sheet/workbench-context';
import '../links/links.css';

interface Need {
  readonly label: string;
  /** Dismissing it lasts until this changes. */
  readonly offer: string;
  readonly text: ReactNode;
  readonly action: ReactNode;
}

function secretsNeeded(
  workbench: Workbench,
  { settings, columns }: Omit<Setup, 'criteria'>,
): Need[] {
  const need = (request: RequestTemplate | undefined, open: () => void): Need | [] =>
    request?.auth && request.auth.credential === undefined
      ? {
          label: 'Request has no secret',
          offer: `secret ${request.url}`,
          text: (
            <>
              <strong>
                Your secret is not used for the request to{' '}
                <span className="folder-path">{request.url}</span>.
              </strong>{' '}
              That is so whenever a teammate adds a request, or changes its address, parameters or
              headers.
            </>
          ),
          action: (
            <Button small onClick={open}>
              Check the request…
            </Button>
          ),
        }
      : [];
  return [
    ...variantsOf(settings).flatMap(({ id }) =>
      need(settingsIn(settings, id).request, () =>
        workbench.of(id).set({ dialog: { kind: 'request' } }),
      ),
    ),
    ...columns.flatMap(({ id, retrieval }) =>
      need(retrieval?.request, () => workbench.set({ dialog: { kind: 'column-type', id } })),
    ),
  ];
}

/** Says why a key is not used. A member who has none is not asked for one. */
export function KeyBanner(): ReactNode {
  const workbench = useWorkbench();
  const { connections = [], secrets = [] } = useCredentials() ?? {};
  const settings = useView(() => workbench.store.getState().settings);
  const columns = useView((state) => state.columns);
  // The folder's banner offers the same.
  const isLinked = useView(({ link }) => !!link);
  const declined = useView(({ preferences }) => preferences.declinedOffers) ?? [];
  const model = useUnconnectedModel();
  if (!workbench.canEdit) return null;
  const needs = secrets.length > 0 ? secretsNeeded(workbench, { settings, columns }) : [];
  if (model && connections.length > 0 && !isLinked) {
    needs.unshift({
      label: 'Model not connected',
      offer: `connect ${model.model} ${baseUrlOf(model)}`,
      text: (
        <>
          <strong>
            Your key is not used for “<bdi>{model.model}</bdi>” at{' '}
            <span className="folder-path">{baseUrlOf(model)}</span>.
          </strong>{' '}
          That is so whenever a teammate chooses a model or an address. Connect it if you trust it.
        </>
      ),
      action: <ConnectButton model={model} />,
    });
  }
  const keyOf = ({ offer }: Need): string => `${workbench.id} ${offer}`;
  const need = needs.find((each) => !declined.includes(keyOf(each)));
  if (!need) return null;
  const decline = (): void => {
    focusSheet();
    workbench.setPreferences({ declinedOffers: [...declined, keyOf(need)] });
  };
  return (
    <Banner label={need.label} actions={need.action} onDismiss={decline}>
      {need.text}
    </Banner>
  );
}
