import { counted } from '#core/model/wording';
import { deleteForGood, takeFromTrash, type ListedDataset } from '#workbench/session/datasets';
import { notifyFailure } from '#workbench/session/notices';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { EraseButton } from '../kit/EraseButton';
import { TimeAgo } from '../kit/TimeAgo';

function TrashedRow({ dataset }: { dataset: ListedDataset }): ReactNode {
  const { id, name, caseCount, deletedAt = 0, suite, server } = dataset;
  const files = suite ? ' That is only in this browser: its files stay in the folder.' : '';
  const team = server ? ' The team keeps it, without any edits that you have not sent.' : '';
  return (
    <li className="row">
      <strong className="truncate">{name}</strong>
      <span className="muted spacer">
        {counted(caseCount, 'case')}, deleted <TimeAgo time={deletedAt} />
      </span>
      <Button
        small
        aria-label={`Restore ${name}`}
        onClick={() => void takeFromTrash(id).catch(notifyFailure)}
      >
        Restore
      </Button>
      <EraseButton
        small
        look="danger"
        aria-label={`Delete for good: ${name}`}
        question={`Delete “${name}” for good?`}
        loss={`Its ${counted(caseCount, 'case')} will be erased, with its ratings, evals and runs.${files}${team}`}
        onErase={() => void deleteForGood(dataset).catch(notifyFailure)}
      >
        Delete for good
      </EraseButton>
    </li>
  );
}

export function Trash({ datasets }: { datasets: readonly ListedDataset[] }): ReactNode {
  if (datasets.length === 0) return null;
  return (
    <details className="trash">
      <summary>Trash ({datasets.length})</summary>
      <p className="muted">Datasets wait here until you delete them for good, which has no undo.</p>
      <ul aria-label="Trash">
        {datasets.map((dataset) => (
          <TrashedRow key={dataset.id} dataset={dataset} />
        ))}
      </ul>
    </details>
  );
}
