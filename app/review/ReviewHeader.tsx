import { formatCount } from '#core/model/wording';
import { canRate } from '#workbench/editing/review';
import { rowIndexOf } from '#workbench/session/selection';
import { ArrowDown, ArrowLeft, ArrowUp, BookOpen } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { AddressWarning } from '../datasets/BrowserWarnings';
import { stepCase } from '../inspector/inspector-keys';
import { Button, CloseButton, IconButton } from '../kit/Button';
import { WhenLinked } from '../links/WhenLinked';
import { useAnswering } from '../questions/use-answering';
import { LabelFirstBanner } from '../raters/LabelFirstBanner';
import { WhenShared } from '../sharing/WhenShared';
import { WhenSplit } from '../raters/WhenSplit';
import { SaveFailure } from '../sheet/SaveFailure';
import { SaveStatus } from '../sheet/bars/SaveStatus';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { leaveReview } from './review-keys';
import { useProgress } from './use-progress';

function Position(): ReactNode {
  const index = useView(({ viewIds, active }) => rowIndexOf(viewIds, active.row));
  const inView = useView(({ viewIds }) => viewIds.length);
  const isFiltered = useView(({ viewIds, caseCount }) => viewIds.length < caseCount);
  return (
    <h1 aria-live="polite" aria-atomic>
      {index < inView ? `Case ${formatCount(index + 1)} ` : inView > 0 ? 'The end' : 'No case'}
      {index < inView && (
        <span className="muted">
          of {formatCount(inView)}
          {isFiltered && <span className="when-roomy"> in view</span>}
        </span>
      )}
    </h1>
  );
}

function RatedSoFar(): ReactNode {
  const { asked, done, isOfRatings } = useProgress();
  if (asked === 0) return null;
  return (
    <>
      <progress aria-label="Rated" value={done} max={asked} />
      <span className="muted unbroken when-roomy">
        {formatCount(done)} {isOfRatings ? 'rated' : 'done'}
      </span>
    </>
  );
}

interface ReviewHeaderProps {
  readonly showsGuidelines: boolean;
  readonly onGuidelines: () => void;
}

export function ReviewHeader({ showsGuidelines, onGuidelines }: ReviewHeaderProps): ReactNode {
  const workbench = useWorkbench();
  const name = useView((state) => state.settings.name);
  const isRating = useView(() => canRate(workbench));
  const isHidingOutputs = useView((state) => state.labelFirst === 'expected');
  const hasGuidelines = useView(({ settings }) => !!settings.guidelines);
  const answering = useAnswering();
  const leave = (): void => leaveReview(workbench);
  useEffect(() => {
    document.title = `Review · ${name} · Goldsheet`;
  }, [name]);
  return (
    <>
      <header className="review-header row">
        <Button
          look="quiet"
          icon={ArrowLeft}
          className="review-back"
          aria-label={`Back to ${name}`}
          onClick={leave}
        >
          <bdi className="truncate when-roomy">{name}</bdi>
        </Button>
        <span className="toolbar-divider when-roomy" />
        <Position />
        {isRating && <RatedSoFar />}
        {isRating && <WhenSplit show="MyCases" />}
        <span className="spacer" />
        <WhenShared show="AlsoOnThisCase" />
        {answering && !isHidingOutputs && <answering.VariantPicker />}
        <WhenShared show="LostEditsButton" />
        <WhenLinked show="FolderStatus" />
        <SaveStatus />
        <WhenShared show="SyncStatus" />
        {isRating && (hasGuidelines || workbench.canEdit) && (
          <Button
            look="quiet"
            icon={BookOpen}
            aria-label="Guidelines"
            aria-expanded={showsGuidelines}
            onClick={onGuidelines}
          >
            <span className="when-roomy">Guidelines</span>
          </Button>
        )}
        <IconButton
          look="outline"
          icon={ArrowUp}
          label="Previous case"
          onClick={() => stepCase(workbench, -1)}
        />
        <IconButton
          look="outline"
          icon={ArrowDown}
          label="Next case"
          className="when-roomy"
          onClick={() => stepCase(workbench, 1)}
        />
        <CloseButton onClick={leave} />
      </header>
      <AddressWarning />
      <SaveFailure />
      <WhenShared show="ShareBanner" />
      <WhenLinked show="StoppedBanner" />
      <LabelFirstBanner />
    </>
  );
}
