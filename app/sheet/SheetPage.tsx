import { lazy, Suspense, type ReactNode } from 'react';
import { ImportSummary } from '../files/ImportSummary';
import { Inspector } from '../inspector/Inspector';
import { UnfinishedRun } from '../prompt/UnfinishedRun';
import { LabelFirstBanner } from '../raters/LabelFirstBanner';
import { Grid } from './grid/Grid';
import { SaveFailure } from './SaveFailure';
import { SheetDialogs } from './SheetDialogs';
import { StatusBar } from './StatusBar';
import { TitleBar } from './TitleBar';
import { Toolbar } from './Toolbar';
import { usePageShortcuts } from './use-page-shortcuts';
import { useView, useWorkbench } from './workbench-context';
import './sheet.css';

const CoveragePanel = lazy(async () => ({
  default: (await import('../coverage/CoveragePanel')).CoveragePanel,
}));

const FailuresPanel = lazy(() => import('../failures/FailuresPanel'));
const FrozenBar = lazy(() => import('../evals/FrozenBar'));
const PromptPanel = lazy(() => import('../prompt/PromptPanel'));

export function SheetPage(): ReactNode {
  usePageShortcuts();
  const { frozen, isReadOnly } = useWorkbench();
  const isInspectorOpen = useView((state) => state.isInspectorOpen);
  const isCoverageOpen = useView((state) => state.isCoverageOpen);
  const isFailuresOpen = useView((state) => state.isFailuresOpen);
  const isPromptOpen = useView((state) => state.isPromptOpen);
  return (
    <div className="sheet-page">
      {frozen ? (
        <Suspense fallback={<div className="title-bar" />}>
          <FrozenBar frozen={frozen} />
        </Suspense>
      ) : (
        <TitleBar />
      )}
      <Toolbar />
      <SaveFailure />
      <LabelFirstBanner />
      <ImportSummary />
      {!isReadOnly && <UnfinishedRun />}
      <div className="sheet-panels">
        <Suspense>{isPromptOpen && <PromptPanel />}</Suspense>
        <main className="sheet-main">
          <Grid />
          <Suspense>{isCoverageOpen && <CoveragePanel />}</Suspense>
          <Suspense>{isFailuresOpen && <FailuresPanel />}</Suspense>
        </main>
        {isInspectorOpen && <Inspector />}
      </div>
      <StatusBar />
      <SheetDialogs />
    </div>
  );
}
