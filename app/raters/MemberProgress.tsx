import { hasData } from '#core/model/dataset';
import { personKey } from '#core/model/labels/people';
import type { Roster } from '#core/sharing/people/roster';
import type { TeamProgress } from '#core/team/progress';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { useWorkbench } from '../sheet/workbench-context';
import { Counts, ProgressTable } from './ProgressTable';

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
      <ProgressTable>
        {roster.people.map(rowOf)}
        <tr className="team-total">
          <th>Team</th>
          <Counts done={size - open.length} all={size} label="the team" />
          {showLeft('the team', open.length > 0, () => open)}
        </tr>
      </ProgressTable>
      <p className="muted">
        The cases are not split, so the team has done a case once anybody has.
      </p>
    </>
  );
}
