import { watchLink } from '#workbench/links/watch-link';
import { MissingDataset, openWorkbench } from '#workbench/session/session';
import type { Workbench } from '#workbench/session/workbench';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { SheetPage } from './SheetPage';
import { WorkbenchContext } from './workbench-context';
import { useTaskFor } from '../kit/use-task';
import { InVariant } from './InVariant';

async function open(id: string, signal: AbortSignal): Promise<Workbench> {
  const workbench = await openWorkbench(id, signal);
  await watchLink(workbench);
  return workbench;
}

export function SheetLoader({ id }: { id: string }): ReactNode {
  const { result: workbench, error, cause } = useTaskFor(id, open);
  if (workbench) {
    return (
      <WorkbenchContext value={workbench}>
        <InVariant of="main">
          <SheetPage />
        </InVariant>
      </WorkbenchContext>
    );
  }
  if (error === undefined)
    return <main className="page-message stack muted">Opening the dataset…</main>;
  return (
    <main className="page-message stack">
      <h1>Cannot open this dataset</h1>
      <p role="alert">{error}</p>
      {cause instanceof MissingDataset && (
        <p className="muted">
          A link does not carry its data. To move a dataset, back it up where it was made and
          restore it here. A shared one is in your list, once you have opened its invite link.
        </p>
      )}
      <Link href="/" className="button">
        All datasets
      </Link>
    </main>
  );
}
