import { endReview } from '#workbench/editing/review';
import { variantsOf } from '#core/model/variants';
import { lazy, Suspense, type ReactNode } from 'react';
import { AddressWarning } from '../datasets/BrowserWarnings';
import { ImportSummary } from '../files/ImportSummary';
import { Inspector } from '../inspector/Inspector';
import { Guard } from '../kit/Guard';
import { WhenLinked } from '../links/WhenLinked';
import { RequestNotices } from '../prompt/RequestNotices';
import { HeldOutputs } from '../prompt/HeldOutputs';
import { LabelFirstBanner } from '../raters/LabelFirstBanner';
import { WhenSplit } from '../raters/WhenSplit';
import { ReviewMode } from '../review/ReviewMode';
import { useReviewHistory } from '../review/use-review-history';
import { useFollowedConnections } from '../settings/use-connections';
import { WhenShared } from '../sharing/WhenShared';
import { Announcer } from './Announcer';
import { Grid } from './grid/Grid';
import { SaveFailure } from './SaveFailure';
import { SheetDialogs } from './SheetDialogs';
import { StatusBar } from './bars/StatusBar';
import { TitleBar } from './bars/TitleBar';
import { Toolbar } from './bars/Toolbar';
import { usePageShortcuts } from './use-page-shortcuts';
import {
  RoleContext,
  useIsUnpacked,
  useIsWorking,
  useView,
  useWorkbench,
} from './workbench-context';
import { InVariant } from './InVariant';
import './sheet.css';

const CoveragePanel = lazy(() => import('../coverage/CoveragePanel'));

const FailuresPanel = lazy(() => import('../failures/FailuresPanel'));
const FrozenBar = lazy(() => import('../evals/FrozenBar'));
const PromptPanel = lazy(() => import('../prompt/PromptPanel'));
const UnfinishedOffers = lazy(() => import('../prompt/UnfinishedOffers'));

function UnfinishedRun(): ReactNode {
  const mayBeDue = useView(
    ({ settings, columns }) =>
      [settings, ...Object.values(settings.others ?? {})].some((it) => it.prompt ?? it.request) ||
      columns.some(({ retrieval }) => retrieval),
  );
  return <Suspense>{!useIsWorking() && mayBeDue && <UnfinishedOffers />}</Suspense>;
}

interface PanelProps {
  readonly flag: 'isPromptOpen' | 'isCoverageOpen' | 'isFailuresOpen' | 'isInspectorOpen';
  readonly name: string;
  readonly children: ReactNode;
}

function Panel({ flag, name, children }: PanelProps): ReactNode {
  const workbench = useWorkbench();
  const isOpen = useView((state) => state[flag]);
  return (
    isOpen && (
      <Guard name={name} onClose={() => workbench.set({ [flag]: false })}>
        {children}
      </Guard>
    )
  );
}

function Sheet(): ReactNode {
  const { frozen, isReadOnly } = useWorkbench();
  const showsOffers = useIsUnpacked() && !isReadOnly;
  const variants = useView(({ settings }) => variantsOf(settings));
  return (
    <>
      {frozen ? (
        <Guard name="The title bar" fallback={<div className="title-bar" />}>
          <FrozenBar frozen={frozen} />
        </Guard>
      ) : (
        <TitleBar />
      )}
      <Guard name="The toolbar">
        <Toolbar />
      </Guard>
      <AddressWarning />
      <SaveFailure />
      <WhenShared show="ShareBanner" />
      <WhenShared show="KeyBanner" />
      <WhenLinked show="LinkBanner" />
      <LabelFirstBanner />
      <Guard name="The team’s banner">
        <WhenSplit show="WhoAreYou" />
      </Guard>
      <ImportSummary />
      {showsOffers && <UnfinishedRun />}
      {showsOffers &&
        variants.map(({ id }) => (
          <InVariant key={id} of={id}>
            <HeldOutputs />
          </InVariant>
        ))}
      <RequestNotices />
      <div className="sheet-panels">
        <Panel flag="isPromptOpen" name="The prompt panel">
          <InVariant of="focused">
            <PromptPanel />
          </InVariant>
        </Panel>
        <main className="sheet-main">
          <Guard name="The grid">
            <Grid />
          </Guard>
          <Panel flag="isCoverageOpen" name="Coverage">
            <CoveragePanel />
          </Panel>
          <Panel flag="isFailuresOpen" name="The failure modes panel">
            <FailuresPanel />
          </Panel>
        </main>
        <Panel flag="isInspectorOpen" name="The inspector">
          <InVariant of="focused">
            <Inspector />
          </InVariant>
        </Panel>
      </div>
      <Guard name="The status bar">
        <InVariant of="focused">
          <StatusBar />
        </InVariant>
      </Guard>
      <Announcer />
    </>
  );
}

export function SheetPage(): ReactNode {
  useFollowedConnections();
  usePageShortcuts();
  useReviewHistory();
  const workbench = useWorkbench();
  const isReviewing = useView((state) => state.isReviewing);
  // The sheet is not merely covered, so neither a key nor the palette can reach it.
  return (
    <RoleContext value={useView(() => workbench.limitedTo)}>
      <div className="sheet-page">
        {isReviewing ? (
          <Guard name="Review mode" onClose={() => endReview(workbench)}>
            <InVariant of="focused">
              <ReviewMode />
            </InVariant>
          </Guard>
        ) : (
          <Sheet />
        )}
        <SheetDialogs />
      </div>
    </RoleContext>
  );
}
