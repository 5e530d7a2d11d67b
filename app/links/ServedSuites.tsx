import type { ServedFolder } from '#core/folder/protocol';
import { watchServedFolder } from '#workbench/links/served';
import type { ListedDataset, Reading } from '#workbench/session/datasets';
import { FolderOpen } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { DatasetTable } from '../datasets/DatasetTable';
import { Samples } from '../datasets/Samples';
import { Failure } from '../kit/Banner';
import { folderPath } from '../routes';
import './links.css';

interface Props {
  readonly folder: ServedFolder;
  /** Those that are linked to its suites. */
  readonly datasets: readonly ListedDataset[];
}

/** Each suite once: as its dataset if it has been opened in this browser, else as a link. */
function Suites({ folder, datasets }: Props): ReactNode {
  const unopened = folder.suites.filter(({ key }) => !datasets.some(({ suite }) => suite === key));
  return (
    <section className="stack" aria-label="Served folder">
      <h2 className="list-heading row">
        <FolderOpen />
        <bdi className="folder-path">{folder.path}</bdi>
      </h2>
      {folder.suites.length === 0 ? (
        <p className="empty-list muted">
          This folder has no suite yet. Open a dataset or make a new one, then choose{' '}
          <strong>Export › Save to folder…</strong> Or add a <code>suite.yaml</code> to the folder,
          and it will show here.
        </p>
      ) : (
        <DatasetTable label="Suites" datasets={datasets}>
          {unopened.map(({ key, name, path }) => (
            <tr key={key}>
              <th scope="row">
                <Link href={folderPath(path)} className="dataset-link truncate">
                  {name}
                </Link>
                <p className="field-note truncate">{path}</p>
              </th>
              <td />
              <td className="muted">Not opened in this browser yet</td>
              <td />
              <td />
            </tr>
          ))}
        </DatasetTable>
      )}
    </section>
  );
}

/** Shown on coming back to the list, so that its rows do not move under the pointer. */
let lastReading: Reading<ServedFolder> | undefined;

/** The list of datasets while a folder is served: its suites first, then the others. */
export function ServedSuites({ datasets }: Pick<Props, 'datasets'>): ReactNode {
  const [reading, setReading] = useState(lastReading);
  useEffect(() => {
    const watching = new AbortController();
    void watchServedFolder(watching.signal, (next) => setReading((lastReading = next)));
    return () => watching.abort();
  }, []);
  const folder = reading?.value;
  const keys = new Set(folder?.suites.map(({ key }) => key));
  const isInFolder = ({ suite }: ListedDataset): boolean => keys.has(suite ?? '');
  const others = datasets.filter((dataset) => !isInFolder(dataset));
  return (
    <>
      {!reading && <p className="muted">Looking for suites in the served folder…</p>}
      <Failure label="The folder cannot be listed" message={reading?.failure} />
      {folder && <Suites folder={folder} datasets={datasets.filter(isInFolder)} />}
      {folder && others.length > 0 && <h2 className="list-heading">Other datasets</h2>}
      {others.length > 0 && <DatasetTable datasets={others} />}
      {reading && keys.size + others.length === 0 && <Samples />}
    </>
  );
}
