import { formatCount } from '#core/model/wording';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { focusSheet } from '../kit/focus';
import { useView, useWorkbench } from '../sheet/workbench-context';
import './gate.css';

export function ChangeCount(): ReactNode {
  const workbench = useWorkbench();
  const since = useView((state) => state.sinceCommit);
  if (!since || since.marks.size + since.deleted === 0) return null;
  const { marks, deleted } = since;
  function show(): void {
    if (marks.size === 0)
      return workbench.notify({ text: 'Deleted cases are not in the sheet. git diff shows them.' });
    workbench.showOnly('Changed since the last commit', marks.keys());
    focusSheet();
  }
  return (
    <Button look="quiet" small className="help change-count" onClick={show}>
      <span className="truncate">
        {' '}
        {formatCount(marks.size + deleted)} changed since the last commit
        {deleted > 0 && ` (${formatCount(deleted)} deleted)`}
      </span>{' '}
    </Button>
  );
}
