import type { ReactNode } from 'react';
import { Banner } from '../kit/Banner';
import { Button } from '../kit/Button';
import { useView, useWorkbench } from './workbench-context';

export function SaveFailure(): ReactNode {
  const workbench = useWorkbench();
  const failure = useView((state) => state.saveFailure);
  if (failure === undefined) return null;
  return (
    <Banner
      label="Not saved"
      isError
      actions={
        <Button small onClick={() => void workbench.persistence.retry()}>
          Retry
        </Button>
      }
    >
      <strong>Not saved.</strong> {failure} Your edits are still in this tab: export them before you
      close it.
    </Banner>
  );
}
