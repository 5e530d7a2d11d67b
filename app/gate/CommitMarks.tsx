import type { Case, CaseId, Column } from '#core/model/dataset';
import type { ReactNode } from 'react';
import { onDemand } from '../kit/on-demand';
import { useView } from '../sheet/workbench-context';

const committed = onDemand(() => import('./CommittedCell'));

export function CommittedText(props: { testCase: Case; column: Column }): ReactNode {
  const isEdited = useView((state) => state.sinceCommit?.marks.get(props.testCase.id) === 'edited');
  const parts = committed.useModule(isEdited);
  return parts && <parts.CommittedCell {...props} />;
}

export function CommitMark({ id }: { readonly id: CaseId }): ReactNode {
  const mark = useView((state) => state.sinceCommit?.marks.get(id));
  if (!mark) return null;
  const label = `${mark === 'new' ? 'New' : 'Edited'} since the last commit`;
  return <span role="img" className={`commit-mark ${mark}`} aria-label={label} title={label} />;
}
