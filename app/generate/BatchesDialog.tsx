import { deletingCases } from '#core/commands/cases';
import { batchesIn, describeStamp, type Batch } from '#core/generation/batches';
import { counted, formatCount } from '#core/model/wording';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { useWorkbench } from '../sheet/workbench-context';

function BatchList({ onDone }: { onDone: () => void }): ReactNode {
  const workbench = useWorkbench();
  const batches = batchesIn(workbench.draft.cases);
  const show = ({ stamp, ids }: Batch): void => {
    workbench.showOnly(`Generated: ${stamp.focus ?? describeStamp(stamp)}`, ids);
    onDone();
  };
  const remove = (ids: Batch['ids'], notice: string): void => {
    void workbench.perform(
      'Deleting cases',
      (draft) => deletingCases(draft, ids),
      (edit) => edit && workbench.offerUndo(notice),
    );
    onDone();
  };
  if (batches.length === 0)
    return <p className="muted">No generated cases yet. Each batch that you add is listed here.</p>;
  return batches.map((batch) => {
    const { stamp, ids, unedited } = batch;
    const edited = ids.length - unedited.length;
    const size =
      counted(ids.length, 'case') + (edited > 0 ? `, ${formatCount(edited)} edited` : '');
    return (
      <div key={stamp.batch} className="field" role="group" aria-label={stamp.focus ?? 'No focus'}>
        <div className="row wrapping">
          <strong className="spacer unbroken">{size}</strong>
          <Button small onClick={() => show(batch)}>
            Show
          </Button>
          {edited > 0 && unedited.length > 0 && (
            <Button
              small
              onClick={() =>
                remove(unedited, `Deleted ${counted(unedited.length, 'unedited case')}.`)
              }
            >
              Delete unedited
            </Button>
          )}
          <Button small onClick={() => remove(ids, `Deleted a batch of ${size}.`)}>
            Delete batch
          </Button>
        </div>
        <p dir="auto">{stamp.focus ?? 'No focus'}</p>
        <p className="field-note">
          {stamp.model} · {describeStamp(stamp)}
        </p>
      </div>
    );
  });
}

export default function BatchesDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog title="Generated batches" onClose={onClose}>
      <BatchList onDone={onClose} />
    </Dialog>
  );
}
