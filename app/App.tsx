import { Tooltip } from 'radix-ui';
import { lazy, Suspense, type ReactNode } from 'react';
import { Route, Router, Switch } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import { DatasetList } from './datasets/DatasetList';
import { Toast } from './kit/Toast';
import { evalsRoute, sheetRoute } from './routes';
import { SheetLoader } from './sheet/SheetLoader';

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
          <Route component={DatasetList} />
        </Switch>
      </Router>
      <Toast />
    </Tooltip.Provider>
  );
}
