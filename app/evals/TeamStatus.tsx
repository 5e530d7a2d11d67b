import { limitIn } from '#core/sharing/link/role';
import type { ReactNode } from 'react';
import { limits } from '../sharing/role-words';
import { SyncStatusOf } from '../sharing/SyncStatus';
import type { Team } from './team';

export default function TeamStatus({ team: { share, sync } }: { team: Team }): ReactNode {
  const role = limitIn(share);
  return (
    <>
      <span className="spacer" />
      {role && (
        <span className="muted" title={limits[role].reason}>
          {limits[role].name}
        </span>
      )}
      <SyncStatusOf sync={sync} />
    </>
  );
}
