import { withEvalsWorker, type EvalLibrary } from '#workbench/runs/evals';
import { notifyFailure } from '#workbench/session/notices';
import { useEffect, type ReactNode } from 'react';
import { Link } from 'wouter';
import { evalsPath, sheetPath } from '../routes';
import { EvalsFrame } from './EvalsFrame';
import { EvalView } from './EvalView';
import { RecentlyDeleted } from './RecentlyDeleted';
import { RunTable } from './RunTable';
import { Snapshots } from './Snapshots';
import { useCanEdit } from './team';
import { useEvals } from './use-evals';

interface Props {
  readonly id: string;
  /** An eval's id, `runs`, `snapshots` or `deleted`. */
  readonly part?: string;
}

function NoEvals({ id }: Props): ReactNode {
  return (
    <div className="page-message stack">
      <h2>No evals yet</h2>
      <p className="muted">
        An eval keeps each version of a prompt and each run, so you can see what a change fixed and
        broke.{' '}
        {useCanEdit() ? 'Press Promote in the sheet to make one.' : 'An editor can make one.'}
      </p>
      <Link href={sheetPath(id)} className="button">
        Back to the sheet
      </Link>
    </div>
  );
}

function Content({ id, part = '', library }: Props & { library: EvalLibrary }): ReactNode {
  const { evals, runs, snapshots, deleted } = library;
  const theEval = evals.find((each) => each.id === part) ?? evals.at(-1);
  const shown = ['runs', 'snapshots', 'deleted'].includes(part) ? part : theEval?.id;
  const tab = (key: string, label: string): ReactNode => (
    <Link
      key={key}
      href={evalsPath(id, key)}
      className="truncate"
      aria-current={key === shown ? 'page' : undefined}
    >
      {label}
    </Link>
  );
  return (
    <div className="sheet-panels">
      {evals.length + snapshots.length + deleted.length > 0 && (
        <nav className="evals-nav" aria-label="Evals">
          {evals.map((each) => tab(each.id, each.name))}
          {theEval && <hr />}
          {theEval && tab('runs', 'All runs')}
          {tab('snapshots', 'Snapshots')}
          {deleted.length > 0 && tab('deleted', 'Recently deleted')}
        </nav>
      )}
      <main className="evals-main stack">
        {shown === undefined && <NoEvals id={id} />}
        {shown === 'runs' && <RunTable title="All runs" runs={runs} evals={evals} namesEvals />}
        {shown === 'snapshots' && <Snapshots library={library} />}
        {shown === 'deleted' && <RecentlyDeleted deleted={deleted} />}
        {theEval && shown === theEval.id && (
          <EvalView key={theEval.id} theEval={theEval} library={library} />
        )}
      </main>
    </div>
  );
}

export default function EvalsPage({ id, part }: Props): ReactNode {
  const { library, failure } = useEvals(id);
  useEffect(
    () => void withEvalsWorker((api) => api.eraseDeletedEvals(id)).catch(notifyFailure),
    [id],
  );
  return (
    <EvalsFrame datasetId={id} library={library}>
      {library && <Content id={id} part={part} library={library} />}
      {failure && (
        <main className="page-message stack" role="alert">
          {failure}
        </main>
      )}
    </EvalsFrame>
  );
}
