import { hasData } from '#core/model/dataset';
import { personKey } from '#core/model/people';
import { formatCount, formatPercent, listSome } from '#core/model/wording';
import type { Roster } from '#core/sharing/roster';
import type { TeamProgress } from '#core/team/progress';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { DataTable } from '../kit/DataTable';
import { useWorkbench } from '../sheet/workbench-context';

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

export function Namesakes({ roster: { namesakes } }: { readonly roster: Roster }): ReactNode {
  return (
    namesakes.length > 0 && (
      <p className="muted">
        Members with the same name count as one person here: {listSome(namesakes)}.
      </p>
    )
  );
}

interface Props {
  readonly team: TeamProgress;
  readonly roster: Roster;
  readonly onClose: () => void;
}

/** Of a shared dataset that is not split, where any case is anybody's. */
export function MemberProgress({ team, roster, onClose }: Props): ReactNode {
  const workbench = useWorkbench();
  const { finished, open, size } = team;
  const showLeft = (label: string, isLeft: boolean, ids: () => readonly string[]): ReactNode => (
    <td className="team-actions">
      <Button
        small
        look="quiet"
        aria-label={`Show what is left to ${label}`}
        disabled={!isLeft}
        onClick={() => {
          onClose();
          workbench.showOnly(`Left to ${label}`, ids());
        }}
      >
        Show what is left
      </Button>
    </td>
  );
  const rowOf = (name: string): ReactNode => {
    const done = finished.get(personKey(name)) ?? [];
    const left = (): string[] => {
      const ids = new Set(done);
      return workbench.draft.cases
        .filter((it) => hasData(it) && !ids.has(it.id))
        .map(({ id }) => id);
    };
    return (
      <tr key={name}>
        <th>
          <bdi>{name}</bdi>
          {personKey(name) === personKey(roster.me.name ?? '') && (
            <span className="muted"> (you)</span>
          )}
        </th>
        <Counts done={done.length} all={size} label={name} />
        {showLeft(name, done.length < size, left)}
      </tr>
    );
  };
  return (
    <>
      <DataTable
        label="Progress by person"
        className="team-table"
        columns={['Person', 'Cases', 'Done', 'Left', 'Progress', { unseen: 'Actions' }]}
      >
        {roster.people.map(rowOf)}
        <tr className="team-total">
          <th>Team</th>
          <Counts done={size - open.length} all={size} label="the team" />
          {showLeft('the team', open.length > 0, () => open)}
        </tr>
      </DataTable>
      <p className="muted">
        The cases are not split, so the team has done a case once anybody has.
      </p>
      <Namesakes roster={roster} />
    </>
  );
}
