import type { OpenDialog } from '#workbench/session/state';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { useWorkbench } from '../sheet/workbench-context';
import { limits } from './role-words';

const forEditors = new Set<OpenDialog['kind']>([
  'accept-baseline',
  'analysis',
  'append',
  'batches',
  'column-type',
  'connect',
  'criterion',
  'disagreements',
  'gate',
  'generate',
  'holdout',
  'merge',
  'output',
  'paid-evaluate',
  'promote',
  'question',
  'read-again',
  'request',
  'save-to-folder',
  'tuning',
  'update',
  'use-as-answers',
  'use-as-outputs',
  'variant',
  'variant-name',
]);

interface Props {
  readonly kind: OpenDialog['kind'];
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** Stands in for a dialog whose work would be refused, before any of it is typed or paid for. */
export default function RoleGate({ kind, onClose, children }: Props): ReactNode {
  const { limitedTo } = useWorkbench();
  if (!limitedTo || !forEditors.has(kind)) return children;
  return (
    <Dialog
      title="Only editors can do this"
      onClose={onClose}
      footer={
        <Button look="primary" onClick={onClose}>
          OK
        </Button>
      }
    >
      <p>{limits[limitedTo].reason} To do more, ask its owner for a “Can edit” invite link.</p>
    </Dialog>
  );
}
