import type { Frozen } from '#core/evals/model';
import { useEffect, type ReactNode } from 'react';
import { Link } from 'wouter';
import { ExportMenu } from '../files/ExportMenu';
import { HomeLink } from '../kit/HomeLink';
import { evalsPath, sheetPath } from '../routes';
import { WhenShared } from '../sharing/WhenShared';
import { SaveStatus } from '../sheet/bars/SaveStatus';
import { useWorkbench } from '../sheet/workbench-context';
import { RunStatus } from './RunStatus';
import { TeamContext, useTeamOf } from './team';
import { useEvals } from './use-evals';
import { VersionActions } from './VersionActions';
import './evals.css';

/** The title bar of a sheet over a snapshot. */
export default function FrozenBar({
  frozen: { kind, datasetId, evalId, snapshot },
}: {
  frozen: Frozen;
}): ReactNode {
  const workbench = useWorkbench();
  const { library } = useEvals(datasetId);
  const team = useTeamOf(datasetId, library);
  const theEval = library?.evals.find(({ id }) => id === evalId);
  const run = library?.runs.find(({ id }) => id === workbench.id);
  const title = {
    run: `Run ${run?.number ?? ''}`,
    version: 'Next version',
    snapshot: `Snapshot ${snapshot.slice(0, 8)}`,
  }[kind];
  useEffect(() => {
    document.title = `${title} · Goldsheet`;
  }, [title]);
  return (
    <header className="title-bar trail row">
      <HomeLink />
      <Link href={sheetPath(datasetId)} className="breadcrumb truncate">
        {library?.datasetName ?? 'Dataset'}
      </Link>
      <Link href={evalsPath(datasetId, evalId ?? 'snapshots')} className="breadcrumb truncate">
        {theEval?.name ?? 'Evals'}
      </Link>
      <h1>{title}</h1>
      {run && library && (
        <TeamContext value={team}>
          <RunStatus run={run} runs={library.runs} />
        </TeamContext>
      )}
      {kind === 'snapshot' && <span className="muted">Read-only</span>}
      {!run && kind !== 'version' && <span className="spacer" />}
      {kind === 'version' && theEval && <VersionActions theEval={theEval} />}
      <SaveStatus />
      <WhenShared show="SyncStatus" />
      {kind !== 'version' && <ExportMenu />}
    </header>
  );
}
