import { counted, formatCount } from '#core/model/wording';
import { useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { focusSheet } from '../kit/focus';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { DeletedDialog } from './DeletedDialog';
import './gate.css';

export function ChangeCount(): ReactNode {
  const workbench = useWorkbench();
  const since = useView((state) => state.sinceCommit);
  const [isListing, setListing] = useState(false);
  if (isListing && !since?.deleted) setListing(false);
  if (!since || since.marks.size + since.deleted === 0) return null;
  const { marks, deleted } = since;
  function show(): void {
    if (marks.size === 0) return setListing(true);
    workbench.showOnly('Changed since the last commit', marks.keys());
    focusSheet();
    if (deleted === 0) return;
    workbench.notify({
      text: `The sheet cannot show ${counted(deleted, 'deleted case')}.`,
      actions: [{ label: 'List deleted cases', run: () => setListing(true) }],
    });
  }
  return (
    <>
      <Button look="quiet" small className="help change-count" onClick={show}>
        <span className="truncate">
          {formatCount(marks.size + deleted)} changed since the last commit
          {deleted > 0 && ` (${formatCount(deleted)} deleted)`}
        </span>
      </Button>
      {isListing && <DeletedDialog since={since} onClose={() => setListing(false)} />}
    </>
  );
}
