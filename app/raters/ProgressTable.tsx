import { formatCount, formatPercent } from '#core/model/wording';
import type { ReactNode } from 'react';
import { DataTable } from '../kit/DataTable';

export function ProgressTable({ children }: { readonly children: ReactNode }): ReactNode {
  return (
    <DataTable
      label="Progress by person"
      className="team-table"
      columns={['Person', 'Cases', 'Done', 'Left', 'Progress', { unseen: 'Actions' }]}
    >
      {children}
    </DataTable>
  );
}

export function Counts({
  done,
  all,
  label,
}: {
  done: number;
  all: number;
  label: string;
}): ReactNode {
  return (
    <>
      <td>{formatCount(all)}</td>
      <td>{formatCount(done)}</td>
      <td>{formatCount(all - done)}</td>
      <td className="team-bar">
        <progress aria-label={`Progress of ${label}`} value={done} max={all || 1} />{' '}
        {formatPercent(done / (all || 1))}
      </td>
    </>
  );
}
