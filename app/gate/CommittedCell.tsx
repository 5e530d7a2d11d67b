import { cellOf, type Case, type Column } from '#core/model/dataset';
import { committedCells } from '#workbench/links/gate';
import { useMemo, type ReactNode } from 'react';
import { useTaskFor } from '../kit/use-task';
import { useView, useWorkbench } from '../sheet/workbench-context';
import './gate.css';

const longestShown = 10_000;

/** Of a case that is marked as edited. It shows nothing for a cell that is as it was. */
export function CommittedCell({ testCase, column }: { testCase: Case; column: Column }): ReactNode {
  const workbench = useWorkbench();
  const commit = useView(({ link }) => link?.folder?.commit);
  const { id } = testCase;
  const asked = useMemo(() => ({ id, commit }), [id, commit]);
  const { result: cells } = useTaskFor(asked, () => committedCells(workbench, id));
  const text = cells && (cells[column.id] ?? '');
  if (text === undefined || text === cellOf(testCase, column.id) || column.retrieval?.dynamic)
    return null;
  return (
    <p
      role="note"
      className="committed-cell field-note"
      tabIndex={text.length > 200 ? 0 : undefined}
    >
      {text === '' ? 'Empty in the last commit' : 'Last commit: '}
      <bdi>{text.length > longestShown ? `${text.slice(0, longestShown)}…` : text}</bdi>
    </p>
  );
}
