import { isCutOff, type Share } from '#core/sharing/link/status';
import { shareOf } from '#workbench/links/inviting';
import { deleteFromServer, stopSharing } from '#workbench/links/leaving';
import { notifyFailure } from '#workbench/session/notices';
import type { ReactNode } from 'react';
import { EraseButton } from '../kit/EraseButton';
import { useShared } from '../sharing/use-shared';
import { useWorkbench } from '../sheet/workbench-context';
import { DeleteFromServer } from './DeleteFromServer';

function lossOf(share: Share, isSynced: boolean): string {
  const kept = 'This copy stays in this browser with all your edits, and follows the team no more.';
  if (isCutOff(share) || !share.isSeeded) return kept;
  const unsent = isSynced
    ? ''
    : 'It is not synced: your latest edits may not have reached the others, and then never will. ';
  return `${unsent}${kept} The others go on as before, and the list still offers you their dataset.`;
}

export function LeaveButtons({ share, onLeft }: { share: Share; onLeft: () => void }): ReactNode {
  const workbench = useWorkbench();
  const { id, sheet } = workbench;
  const isSynced = useShared(({ sync }) => sync.phase === 'synced');
  const leave = (leaving: Promise<void>, text: string): void => {
    onLeft();
    leaving.then(
      () => workbench.notify({ text }),
      (error: unknown) => notifyFailure(error, sheet),
    );
  };
  return (
    <>
      <EraseButton
        question={`Stop sharing “${sheet.name}” here?`}
        loss={lossOf(share, isSynced)}
        onErase={() => leave(stopSharing(id), 'This copy is now only in this browser.')}
      >
        Stop sharing here
      </EraseButton>
      {share.me.role === 'owner' && !isCutOff(share) && (
        <DeleteFromServer
          name={sheet.name}
          isHeld
          onErase={() =>
            leave(
              shareOf(id).then((access) => deleteFromServer(access, share.dataset)),
              'Deleted from the team server. This copy is now only in this browser.',
            )
          }
        />
      )}
    </>
  );
}
