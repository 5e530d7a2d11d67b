import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { useWorkbench } from '../sheet/workbench-context';

/** Stands in for a dialog that could show what “Label first” hides. Leaving the mode opens that one. */
export default function HiddenDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const workbench = useWorkbench();
  return (
    <Dialog
      title="You are labelling first"
      onClose={onClose}
      footer={
        <>
          <Button look="primary" onClick={onClose}>
            Keep labelling
          </Button>
          <Button onClick={() => workbench.setLabelFirst(undefined)}>Show everything</Button>
        </>
      }
    >
      <p>This could show you outputs, verdicts or other people’s ratings.</p>
    </Dialog>
  );
}
