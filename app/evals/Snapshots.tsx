import type { Snapshot } from '#core/evals/snapshot';
import { formatCount } from '#core/model/wording';
import {
  releaseSnapshot,
  restoreOnOpening,
  withEvalsWorker,
  type EvalLibrary,
} from '#workbench/runs/evals';
import { notifyFailure } from '#workbench/session/notices';
import { useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { DataTable } from '../kit/DataTable';
import { EraseButton } from '../kit/EraseButton';
import { TimeAgo } from '../kit/TimeAgo';
import { goToSheet } from '../routes';
import { SnapshotDiffDialog } from './SnapshotDiffDialog';
import { useCanEdit } from './team';

const columns = ['Snapshot', 'Taken', 'Cases', 'Runs', { unseen: 'Actions' }];

function view({ datasetId, hash }: Snapshot): void {
  withEvalsWorker((api) => api.openSnapshotSheet(datasetId, hash)).then(goToSheet, notifyFailure);
}

function restore({ datasetId, hash }: Snapshot): void {
  restoreOnOpening(datasetId, hash);
  goToSheet(datasetId);
}

export function Snapshots({ library: { snapshots, runs } }: { library: EvalLibrary }): ReactNode {
  const [compared, setCompared] = useState<Snapshot>();
  const canEdit = useCanEdit();
  return (
    <section className="stack" aria-label="Snapshots">
      <h2>Snapshots</h2>
      <p className="muted">
        Each run keeps the cases as they were. Runs on unchanged cases share one snapshot. Restoring
        one first keeps the present cases as another.
        {snapshots.length === 0 && ' Run an eval to take the first.'}
      </p>
      {snapshots.length > 0 && (
        <DataTable label="Snapshots" columns={columns}>
          {snapshots.map((snapshot) => (
            <tr key={snapshot.hash}>
              <th scope="row" className="mono">
                {snapshot.hash.slice(0, 8)}
              </th>
              <td>
                <TimeAgo time={snapshot.createdAt} />
                {snapshot.keptAt && (
                  <p className="field-note">
                    Kept before a restore, <TimeAgo time={snapshot.keptAt} />
                  </p>
                )}
              </td>
              <td>{formatCount(snapshot.caseCount)}</td>
              <td>
                {runs
                  .filter((run) => run.snapshot === snapshot.hash)
                  .map(({ number }) => number)
                  .reverse()
                  .join(', ')}
              </td>
              <td>
                <div className="row">
                  <Button small onClick={() => view(snapshot)}>
                    View
                  </Button>
                  <Button small onClick={() => setCompared(snapshot)}>
                    Compare with the draft
                  </Button>
                  {canEdit && (
                    <Button small onClick={() => restore(snapshot)}>
                      Restore
                    </Button>
                  )}
                  {canEdit && !runs.some((run) => run.snapshot === snapshot.hash) && (
                    <EraseButton
                      small
                      question="Delete this snapshot?"
                      loss="Cases that only it holds will be erased, with their outputs and ratings."
                      onErase={() => void releaseSnapshot(snapshot).catch(notifyFailure)}
                    >
                      Delete
                    </EraseButton>
                  )}
                </div>
              </td>
            </tr>
          ))}
        </DataTable>
      )}
      {compared && (
        <SnapshotDiffDialog snapshot={compared} onClose={() => setCompared(undefined)} />
      )}
    </section>
  );
}
