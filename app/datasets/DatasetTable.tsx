import { describeStamp } from '#core/generation/batches';
import { clipped } from '#core/grading/grader';
import { passRate } from '#core/grading/tally';
import { formatCount, formatPercent } from '#core/model/wording';
import { deleteDataset, duplicateDataset, type ListedDataset } from '#workbench/session/datasets';
import { notifyFailure } from '#workbench/session/notices';
import { Copy, Ellipsis, FolderSync, Trash2, UserPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { IconButton } from '../kit/Button';
import { Menu, MenuItem } from '../kit/Menu';
import { TimeAgo } from '../kit/TimeAgo';
import { shortPath } from '../links/short-path';
import { sheetPath } from '../routes';

function PassRates({ results }: Pick<ListedDataset, 'results'>): ReactNode {
  const graded = results.filter(({ pass, fail, error }) => pass + fail + error > 0);
  if (graded.length === 0) {
    return <span className="muted">{results.length > 0 ? 'Not evaluated' : 'No criteria'}</span>;
  }
  return (
    <ul className="pass-rates row">
      {graded.map((result, index) => {
        const rate = passRate(result);
        return (
          <li key={index} className="truncate">
            <span className="muted">{result.name}</span>{' '}
            <strong>{rate === undefined ? '—' : formatPercent(rate)}</strong>
            {result.error > 0 && <span className="muted"> (incomplete)</span>}
          </li>
        );
      })}
    </ul>
  );
}

function DatasetRow({ dataset }: { dataset: ListedDataset }): ReactNode {
  const { generated, suite, server } = dataset;
  return (
    <tr>
      <th scope="row">
        <Link href={sheetPath(dataset.id)} className="dataset-link truncate">
          {dataset.name}
        </Link>
        <p className="muted truncate">{dataset.description}</p>
        {suite && (
          <p className="field-note row linked-mark" title={suite}>
            <FolderSync />
            <span className="truncate">
              Linked to <bdi>{shortPath(suite)}</bdi>
            </span>
          </p>
        )}
        {server && (
          <p className="field-note row linked-mark">
            <UserPlus />
            <span className="truncate">Shared on {new URL(server).host}</span>
          </p>
        )}
        {generated && (
          <p className="field-note truncate">
            {formatCount(generated.count)} generated with AI · latest:{' '}
            {[
              generated.latest.focus && clipped(generated.latest.focus, 30),
              describeStamp(generated.latest),
            ]
              .filter(Boolean)
              .join(' · ')}
          </p>
        )}
      </th>
      <td className="number">{formatCount(dataset.caseCount)}</td>
      <td>
        <PassRates results={dataset.results} />
      </td>
      <td className="muted">
        <TimeAgo time={dataset.editedAt} />
      </td>
      <td className="dataset-actions">
        <Menu
          align="end"
          trigger={<IconButton icon={Ellipsis} label={`Actions for ${dataset.name}`} />}
        >
          <MenuItem icon={Copy} onSelect={() => void duplicateDataset(dataset)}>
            Duplicate
          </MenuItem>
          <MenuItem icon={Trash2} onSelect={() => void deleteDataset(dataset).catch(notifyFailure)}>
            Delete
          </MenuItem>
        </Menu>
      </td>
    </tr>
  );
}

interface TableProps {
  readonly label?: string;
  readonly datasets: readonly ListedDataset[];
  /** Further rows. */
  readonly children?: ReactNode;
}

export function DatasetTable({ label = 'Datasets', datasets, children }: TableProps): ReactNode {
  return (
    <table className="dataset-table" aria-label={label}>
      <thead className="eyebrow">
        <tr>
          <th scope="col">Name</th>
          <th scope="col" className="number" style={{ width: 90 }}>
            Cases
          </th>
          <th scope="col">Pass rates</th>
          <th scope="col" style={{ width: 130 }}>
            Last edit
          </th>
          <th scope="col" style={{ width: 46 }}>
            <span className="visually-hidden">Actions</span>
          </th>
        </tr>
      </thead>
      <tbody>
        {datasets.map((dataset) => (
          <DatasetRow key={dataset.id} dataset={dataset} />
        ))}
        {children}
      </tbody>
    </table>
  );
}
