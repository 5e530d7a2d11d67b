import { bringBack, type EvalLibrary } from '#workbench/runs/evals';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { DataTable } from '../kit/DataTable';
import { TimeAgo } from '../kit/TimeAgo';
import { useCanEdit } from './team';

export function RecentlyDeleted({ deleted }: Pick<EvalLibrary, 'deleted'>): ReactNode {
  const canEdit = useCanEdit();
  return (
    <section className="stack" aria-label="Recently deleted">
      <h2>Recently deleted</h2>
      <p className="muted">
        A deleted eval or run is kept for a day.{deleted.length === 0 && ' There is none now.'}
      </p>
      {deleted.length > 0 && (
        <DataTable
          label="Recently deleted"
          columns={['Eval or run', 'Deleted', { unseen: 'Actions' }]}
        >
          {deleted.map(({ theEval, run, deletedAt }) => (
            <tr key={(run ?? theEval).id}>
              <th scope="row">
                {run ? `Run ${run.number} of “${theEval.name}”` : `“${theEval.name}” and its runs`}
              </th>
              <td>
                <TimeAgo time={deletedAt} />
              </td>
              <td>
                {canEdit && (
                  <Button small onClick={() => bringBack(run ?? theEval)}>
                    Bring back
                  </Button>
                )}
              </td>
            </tr>
          ))}
        </DataTable>
      )}
    </section>
  );
}
