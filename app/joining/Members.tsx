import type { Share } from '#core/sharing/link/status';
import { revoke } from '#workbench/links/inviting';
import type { ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { EraseButton } from '../kit/EraseButton';
import { useTask } from '../kit/use-task';
import { useWorkbench } from '../sheet/workbench-context';
import { roleNames } from './wording';

export function Members({ share: { me, members } }: { share: Share }): ReactNode {
  const workbench = useWorkbench();
  const revoking = useTask();
  const inOrder = members.toSorted((a, b) => Number(!!a.isRevoked) - Number(!!b.isRevoked));
  return (
    <section className="share-list">
      <h3 className="eyebrow">Members</h3>
      <ul aria-label="Members">
        {inOrder.map(({ id, name, role, isRevoked }) => (
          <li key={id} className="row">
            <bdi className={isRevoked ? 'truncate muted' : 'truncate'}>{name}</bdi>
            <span className="muted spacer">{id === me.id && '(you)'}</span>
            <span className="muted unbroken">{isRevoked ? 'Revoked' : roleNames[role]}</span>
            {me.role === 'owner' && id !== me.id && !isRevoked && (
              <EraseButton
                small
                aria-label={`Revoke ${name}`}
                question={`Revoke “${name}”?`}
                loss="They can no longer send or fetch anything. Their answers stay here, and their browser keeps the copy that it has. An open link still lets them in from another browser, so end the link that they have."
                onErase={() => revoking.start(() => revoke(workbench.id, 'revokeMember', id))}
              >
                Revoke
              </EraseButton>
            )}
          </li>
        ))}
      </ul>
      <Failure label="Not revoked" message={revoking.error} />
    </section>
  );
}
