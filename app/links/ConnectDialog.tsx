import type { ModelSpec } from '#core/model/models';
import { connectModels } from '#workbench/links/models';
import type { ReactNode } from 'react';
import { ConnectionDialog } from '../settings/ConnectionDialog';
import { useWorkbench } from '../sheet/workbench-context';

interface Props {
  readonly model: ModelSpec;
  readonly onClose: () => void;
}

/** Opened from a banner, which can give way to another while a key is being typed. */
export default function ConnectDialog({ model, onClose }: Props): ReactNode {
  const workbench = useWorkbench();
  return (
    <ConnectionDialog
      wanted={model}
      onSaved={(connection) => connectModels(workbench, model, connection)}
      onClose={onClose}
    />
  );
}
