import { Plus } from 'lucide-react';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { useFileDrop } from './use-file-drop';

const NewDatasetDialog = lazy(() => import('./NewDatasetDialog'));

/** A file dropped on the page opens the dialog too. */
export function NewDatasetButton(): ReactNode {
  const [dialog, setDialog] = useState<{ file?: File }>();
  useFileDrop((file) => setDialog((open) => open ?? { file }));
  return (
    <>
      <Button look="primary" icon={Plus} onClick={() => setDialog({})}>
        New dataset
      </Button>
      <Suspense>
        {dialog && <NewDatasetDialog file={dialog.file} onClose={() => setDialog(undefined)} />}
      </Suspense>
    </>
  );
}
