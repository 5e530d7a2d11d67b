import { Tooltip } from 'radix-ui';
import { lazy, type ReactNode } from 'react';
import { Route, Router, Switch } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import { DatasetList } from './datasets/DatasetList';
import { Guard } from './kit/Guard';
import { LayersBeforeEscape } from './kit/LayersBeforeEscape';
import { Toast } from './kit/Toast';
import { CommandPalette } from './palette/CommandPalette';
import { comparisonRoute, evalsRoute, folderRoute, joinRoute, sheetRoute } from './routes';
import { BackgroundWork } from './sheet/bars/Jobs';
import { SheetLoader } from './sheet/SheetLoader';

const ComparisonPage = lazy(() => import('./evals/compare/ComparisonPage'));
const EvalsPage = lazy(() => import('./evals/EvalsPage'));
const FolderPage = lazy(() => import('./links/FolderPage'));
const JoinPage = lazy(() => import('./joining/JoinPage'));

export function App(): ReactNode {
  // A crash on one page must not follow the user to another dataset or back to the list.
  const path = useHashLocation()[0].split('/', 4).join('/');
  return (
    <Tooltip.Provider delayDuration={400}>
      <Router hook={useHashLocation}>
        <Guard key={path} name="This page">
          <Switch>
            <Route path={sheetRoute}>{({ id }) => <SheetLoader key={id} id={id} />}</Route>
            <Route path={evalsRoute}>
              {({ id, part }) => <EvalsPage key={id} id={id} part={part} />}
            </Route>
            <Route path={comparisonRoute}>
              {(runs) => <ComparisonPage key={runs.id} {...runs} />}
            </Route>
            <Route path={folderRoute} component={FolderPage} />
            <Route path={joinRoute} component={JoinPage} />
            <Route component={DatasetList} />
          </Switch>
        </Guard>
        <BackgroundWork />
      </Router>
      <CommandPalette />
      <Toast />
      <LayersBeforeEscape />
    </Tooltip.Provider>
  );
}
