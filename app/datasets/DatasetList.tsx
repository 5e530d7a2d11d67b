import { watchLibrary, type Library } from '#workbench/library';
import { Table2 } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { NewDatasetButton } from '../files/NewDatasetButton';
import { Banner } from '../kit/Banner';
import { DatasetTable } from './DatasetTable';
import { Samples } from './Samples';
import './datasets.css';

export function DatasetList(): ReactNode {
  const [library, setLibrary] = useState<Library>();
  useEffect(() => {
    document.title = 'Goldsheet';
    return watchLibrary(setLibrary);
  }, []);
  const all = library && 'datasets' in library ? library.datasets : undefined;
  const datasets = all?.filter(({ deletedAt }) => deletedAt === undefined);
  return (
    <>
      <header className="list-bar row">
        <Table2 className="logo" />
        <strong>Goldsheet</strong>
        <span className="muted">Test cases for LLM applications, kept in this browser</span>
      </header>
      {library && 'failure' in library && (
        <Banner label="Storage error" isError>
          The browser’s storage cannot be read. {library.failure}
        </Banner>
      )}
      <main className="dataset-list stack">
        <div className="row">
          <h1>Datasets</h1>
          <span className="spacer" />
          <NewDatasetButton />
        </div>
        {datasets && datasets.length > 0 && <DatasetTable datasets={datasets} />}
        {datasets?.length === 0 && (
          <section className="empty-list stack" aria-label="No datasets yet">
            <h2>No datasets yet</h2>
            <p className="muted">
              Choose “New dataset” to import a file or paste from a spreadsheet, or look around in a
              sample first.
            </p>
            <Samples />
          </section>
        )}
      </main>
    </>
  );
}
