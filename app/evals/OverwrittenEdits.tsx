import type { OverwrittenEvalEdit } from '#core/sharing/evals/overwritten';
import type { Share } from '#core/sharing/link/status';
import { memberName } from '#core/sharing/losses/lost-edits';
import { dismissOverwritten, watchOverwritten } from '#workbench/links/lost-edit-actions';
import { notifyFailure } from '#workbench/session/notices';
import { useEffect, useState, type ReactNode } from 'react';
import { Banner } from '../kit/Banner';

interface Props {
  readonly datasetId: string;
  readonly share: Share;
}

export default function OverwrittenEdits({ datasetId, share }: Props): ReactNode {
  const [edits, setEdits] = useState<readonly OverwrittenEvalEdit[]>([]);
  useEffect(() => watchOverwritten(datasetId, setEdits), [datasetId]);
  return edits.map(({ key, what, value, lostTo }) => (
    <Banner
      key={key}
      label="Overwritten edit"
      onDismiss={() => void dismissOverwritten(datasetId, key).catch(notifyFailure)}
    >
      <strong>Your edit was overwritten.</strong> <bdi>{memberName(share, lostTo)}</bdi> changed{' '}
      {what} without seeing it.{' '}
      {value === undefined ? (
        'You had removed it.'
      ) : (
        <>
          Yours was: <bdi className="verbatim">{value}</bdi>
        </>
      )}
    </Banner>
  ));
}
