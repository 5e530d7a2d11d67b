import type { Conflict, MergeSide } from '#core/merge/sides';
import type { CaseId } from '#core/model/dataset';
import { askLink } from '#workbench/links/link';
import type { ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { focusSheet } from '../kit/focus';
import { useTask } from '../kit/use-task';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { ConflictList } from './ConflictList';
import { StoppedBanner } from './LinkBanner';

export default function ConflictsDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const workbench = useWorkbench();
  const link = useView((state) => state.link);
  const { start, error } = useTask();
  const count = link?.conflictCount ?? 0;
  const isStopped = link?.phase === 'paused' || link?.phase === 'offline';
  const choose = (side: MergeSide, keys?: readonly string[]): void =>
    start(() => askLink(workbench, { kind: 'choose', side, keys }));
  const goTo = (row: CaseId, { column = workbench.state.active.column }: Conflict): void => {
    onClose();
    workbench.showCell({ row, column });
    // After the dialog has given the focus back to its opener.
    setTimeout(focusSheet);
  };
  return (
    <Dialog
      title="Conflicts with the folder"
      description="The sheet and the folder changed the same thing. Each keeps its own until you choose."
      width={900}
      onClose={onClose}
      footer={<Button onClick={onClose}>{count > 0 ? 'Decide later' : 'Done'}</Button>}
    >
      {link && <StoppedBanner link={link} />}
      <Failure label="Not settled" message={error} />
      {link && count > 0 ? (
        <fieldset className="conflict-choices" disabled={isStopped}>
          <ConflictList
            conflicts={link.conflicts}
            count={count}
            other="folder"
            onChoose={choose}
            onGoTo={goTo}
          />
        </fieldset>
      ) : (
        <p role="status">No conflicts are left.</p>
      )}
    </Dialog>
  );
}
