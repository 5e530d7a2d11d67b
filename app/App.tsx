import { Tooltip } from 'radix-ui';
import { lazy, Suspense, type ReactNode } from 'react';
import { Route, Router, Switch } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import { DatasetList } from './datasets/DatasetList';
import { Toast } from './kit/Toast';
import { comparisonRoute, evalsRoute, sheetRoute } from './routes';
import { SheetLoader } from './sheet/SheetLoader';

const ComparisonPage = lazy(() => import('./evals/compare/ComparisonPage'));
const EvalsPage = lazy(() => import('./evals/EvalsPage'));

export function App(): ReactNode {
  return (
    <Tooltip.Provider delayDuration={400}>
      <Router hook={useHashLocation}>
        <Switch>
          <Route path={sheetRoute}>{({ id }) => <SheetLoader key={id} id={id} />}</Route>
          <Route path={evalsRoute}>
            {({ id, part }) => (
              <Suspense>
                <EvalsPage key={id} id={id} part={part} />
              </Suspense>
            )}
          </Route>
          <Route path={comparisonRoute}>
            {(runs) => (
              <Suspense>
                <ComparisonPage key={runs.id} {...runs} />
              </Suspense>
            )}
          </Route>
          <Route component={DatasetList} />
        </Switch>
      </Router>
      <Toast />
    </Tooltip.Provider>
  );
}
