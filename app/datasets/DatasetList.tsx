import { backUpEverything, offerRestore, restoreOffer } from '#workbench/files/backup';
import {
  countTeams,
  watchLibrary,
  type ListedDataset,
  type Reading,
} from '#workbench/session/datasets';
import { runAppJob } from '#workbench/session/jobs';
import { Download, Table2, Upload } from 'lucide-react';
import { lazy, Suspense, useEffect, useState, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { NewDatasetButton } from '../files/NewDatasetButton';
import { Banner } from '../kit/Banner';
import { Button } from '../kit/Button';
import { onDemand } from '../kit/on-demand';
import { useTaskFor } from '../kit/use-task';
import { useIsServed } from '../links/use-served';
import { joinByPasting } from '../routes';
import { SettingsButton } from '../settings/SettingsButton';
import { useAppJob } from '../sheet/bars/Jobs';
import { AddressWarning, EvictionWarning } from './BrowserWarnings';
import { DatasetTable } from './DatasetTable';
import { Samples } from './Samples';
import { StorageStatus } from './StorageStatus';
import { Trash } from './Trash';
import './datasets.css';

const RestoreDialog = lazy(() => import('./RestoreDialog'));
const TeamDatasets = lazy(() => import('../joining/TeamDatasets'));
const servedSuites = onDemand(() => import('../links/ServedSuites'));

function RestoreButton(): ReactNode {
  return (
    <Button icon={Upload} onClick={() => offerRestore()}>
      Restore
    </Button>
  );
}

const withdraw = (): void => restoreOffer.setState({ offer: undefined });

function RestoreOffer(): ReactNode {
  const offer = useStore(restoreOffer, (state) => state.offer);
  return <Suspense>{offer && <RestoreDialog file={offer.file} onClose={withdraw} />}</Suspense>;
}

function BackUpAllButton(): ReactNode {
  const label = 'Backing up everything';
  const running = useAppJob(label);
  return (
    <Button icon={Download} onClick={() => running ?? void runAppJob(label, backUpEverything)}>
      Back up everything
    </Button>
  );
}

function NoDatasets(): ReactNode {
  return (
    <section className="empty-list stack" aria-label="No datasets yet">
      <h2>No datasets yet</h2>
      <p className="muted">
        Choose “New dataset” to import a file or paste from a spreadsheet, or look around in a
        sample first.
      </p>
      <Samples />
      <div className="row">
        <p className="muted spacer">
          Expected to find your datasets? They belong to this browser profile and to this exact
          address, <strong>{location.origin}</strong>. Another port or host name has its own, and
          clearing the site’s data removes them. Open the address you used before, or restore a
          backup.
        </p>
        <RestoreButton />
      </div>
    </section>
  );
}

export function DatasetList(): ReactNode {
  const [{ value: all, failure }, setLibrary] = useState<Reading<ListedDataset[]>>({});
  useEffect(() => {
    document.title = 'Goldsheet';
    return watchLibrary(setLibrary);
  }, []);
  useEffect(() => {
    addEventListener('paste', joinByPasting);
    return () => removeEventListener('paste', joinByPasting);
  }, []);
  const hasTeams = !!useTaskFor(true, countTeams).result;
  const isServed = useIsServed();
  const served = servedSuites.useModule(isServed === true);
  const datasets = all?.filter(({ deletedAt }) => deletedAt === undefined);
  return (
    <>
      <header className="list-bar row">
        <Table2 className="logo" />
        <strong>Goldsheet</strong>
        <span className="muted">Test cases for LLM applications, kept in this browser</span>
        <span className="spacer" />
        <SettingsButton />
      </header>
      {failure !== undefined && (
        <Banner label="Storage error" isError>
          The browser’s storage cannot be read. {failure}
        </Banner>
      )}
      <AddressWarning />
      <EvictionWarning />
      <RestoreOffer />
      <main className="dataset-list stack">
        <div className="row">
          <h1>Datasets</h1>
          <span className="spacer" />
          {all && all.length > 0 && <BackUpAllButton />}
          {(all ?? failure) !== undefined && (isServed || datasets?.length !== 0) && (
            <RestoreButton />
          )}
          <NewDatasetButton />
        </div>
        {datasets && served && <served.ServedSuites datasets={datasets} />}
        {datasets && datasets.length > 0 && !served && <DatasetTable datasets={datasets} />}
        <Suspense>{hasTeams && <TeamDatasets />}</Suspense>
        {datasets?.length === 0 && isServed === false && <NoDatasets />}
        {all && <Trash datasets={all.filter(({ deletedAt }) => deletedAt !== undefined)} />}
        {datasets && datasets.length > 0 && <StorageStatus datasets={datasets} />}
      </main>
    </>
  );
}
