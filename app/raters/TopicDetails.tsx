import { formatCount, formatPercent } from '#core/model/wording';
import type { RaterNames } from '#core/raters/names';
import type { Topic } from '#core/raters/survey';
import { nameOf } from '#workbench/editing/rater-names';
import type { ReactNode } from 'react';
import { DataTable } from '../kit/DataTable';
import { useWorkbench } from '../sheet/workbench-context';
import { fewCases, formatAlpha, meaningOf } from './alpha-words';

/** The agreement on one question for each pair of raters, and for each tag. */
export function TopicDetails({ topic, names }: { topic: Topic; names: RaterNames }): ReactNode {
  const workbench = useWorkbench();
  const { viewer } = workbench;
  const { pairs, alphaByTag, shared: answered } = topic.tally;
  if (pairs.length === 0) return null;
  const hasKappa = !['tags', 'text'].includes(topic.question.kind);
  const columns = ['Raters', 'Both answered', 'Agreed', 'Agreement'];
  return (
    <>
      <DataTable
        label="Pairs of raters"
        columns={hasKappa ? [...columns, 'Cohen’s kappa'] : columns}
      >
        {pairs.map(({ raters, shared, agreed, kappa }) => (
          <tr key={JSON.stringify(raters)}>
            <td>
              {(raters[1] === viewer ? raters.toReversed() : raters)
                .map((id) => nameOf(workbench, id, names.get(id)))
                .join(' and ')}
            </td>
            <td>{formatCount(shared)}</td>
            <td>{formatCount(agreed)}</td>
            <td>{formatPercent(agreed / shared)}</td>
            {hasKappa && <td>{kappa?.toFixed(2) ?? 'Undefined: one label only'}</td>}
          </tr>
        ))}
      </DataTable>
      {pairs.some(({ shared }) => shared < fewCases) && (
        <p className="muted">With fewer than {fewCases} cases in common, a figure says little.</p>
      )}
      {alphaByTag.length > 0 && (
        <DataTable label="Agreement by tag" columns={['Tag', 'Alpha', 'Meaning']}>
          {alphaByTag.map(({ tag, alpha }) => (
            <tr key={tag}>
              <th dir="auto">{tag}</th>
              <td>{formatAlpha(alpha)}</td>
              <td>{meaningOf(alpha, answered)}</td>
            </tr>
          ))}
        </DataTable>
      )}
    </>
  );
}
