import type { SinceCommit } from '#core/folder/since-commit';
import { formatCount } from '#core/model/wording';
import { deletedCases } from '#workbench/links/gate';
import type { ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { Dialog } from '../kit/Dialog';
import { useTaskFor } from '../kit/use-task';
import { useWorkbench } from '../sheet/workbench-context';

interface Props {
  readonly since: SinceCommit;
  readonly onClose: () => void;
}

export function DeletedDialog({ since, onClose }: Props): ReactNode {
  const workbench = useWorkbench();
  const { result: texts, error } = useTaskFor(since, () => deletedCases(workbench));
  return (
    <Dialog
      title="Deleted since the last commit"
      description="git diff shows them in full."
      width={600}
      onClose={onClose}
    >
      <Failure label="Cannot list them" message={error} />
      {texts && (
        <ul className="gate-cases" tabIndex={0} aria-label="Deleted cases">
          {texts.map((text, index) => (
            <li key={index} className="truncate" dir="auto" title={text}>
              {text || <span className="muted">No input</span>}
            </li>
          ))}
          {since.deleted > texts.length && (
            <li className="muted">and {formatCount(since.deleted - texts.length)} more</li>
          )}
        </ul>
      )}
    </Dialog>
  );
}
