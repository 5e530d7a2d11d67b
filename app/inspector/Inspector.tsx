import { formatCount } from '#core/model/wording';
import { startReview } from '#workbench/editing/review';
import { rowIndexOf } from '#workbench/session/selection';
import { ArrowDown, ArrowUp, Maximize2 } from 'lucide-react';
import { useLayoutEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { MarksSection } from '../holdout/MarkControls';
import { CloseButton, IconButton } from '../kit/Button';
import { onDemand } from '../kit/on-demand';
import { useAnswering } from '../questions/use-answering';
import { useCase, useView, useWorkbench } from '../sheet/workbench-context';
import { CaseFields } from './CaseFields';
import { ExpectedSection } from './ExpectedSection';
import { Guidelines } from './Guidelines';
import { closeInspector, onCaseBlur, onCaseKey, stepCase } from './inspector-keys';
import { InspectorEdge } from './InspectorEdge';
import { OutputSection } from './OutputSection';
import { pagingKeys } from './paging';
import { OtherRatings, RatingSection } from './RatingSection';
import { RepeatsSection, VerdictsSection } from './VerdictsSection';
import './inspector.css';

const { useModule: useProvenance } = onDemand(() => import('./ProvenanceSection'));

/** It is in the first bundle, so that keys typed right after Space find it. */
export function Inspector(): ReactNode {
  const workbench = useWorkbench();
  const id = useView((state) => state.active.row);
  const viewIds = useView((state) => state.viewIds);
  const labelFirst = useView((state) => state.labelFirst);
  const hasCriteria = useView((state) => state.criteria.length > 0);
  const showsOutput = labelFirst !== 'expected';
  const testCase = useCase(id);
  const answering = useAnswering();
  const provenance = useProvenance();
  const panel = useRef<HTMLElement>(null);
  const exchange = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => panel.current?.focus({ preventScroll: true }), []);
  useLayoutEffect(() => {
    panel.current?.scrollTo(0, 0);
    exchange.current?.scrollTo(0, 0);
  }, [id]);

  const width = useView((state) => state.preferences.inspectorWidth);
  const review = (): void => startReview(workbench);
  const close = (): void => closeInspector(workbench);
  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const { target, currentTarget } = event;
    // A conversation scrolls by itself, and is read without leaving the keys that rate.
    const chats = [...currentTarget.querySelectorAll('.transcript.from-end')];
    const panes = [...chats, exchange.current ?? currentTarget, currentTarget];
    const paging = target === currentTarget && chats.length > 0 && pagingKeys(panes);
    onCaseKey(
      workbench,
      event,
      { ...paging, Enter: review, Escape: close },
      answering?.answerKeys(workbench, event),
    );
  }

  return (
    <>
      <InspectorEdge panel={panel} />
      <aside
        style={{ width }}
        ref={panel}
        className="inspector"
        aria-label="Case"
        tabIndex={-1}
        data-inspector-focus
        onKeyDown={onKeyDown}
        onBlur={onCaseBlur}
      >
        <header className="row">
          <h2 className="spacer" aria-live="polite" aria-atomic>
            {testCase ? `Case ${formatCount(rowIndexOf(viewIds, id) + 1)} ` : 'No case'}
            {testCase && <span className="muted">of {formatCount(viewIds.length)}</span>}
          </h2>
          <IconButton
            icon={ArrowUp}
            label="Previous case"
            onClick={() => stepCase(workbench, -1)}
          />
          <IconButton icon={ArrowDown} label="Next case" onClick={() => stepCase(workbench, 1)} />
          <IconButton
            icon={Maximize2}
            label="Open in review mode"
            aria-keyshortcuts="Enter"
            onClick={review}
          />
          <CloseButton onClick={close} />
        </header>
        {testCase ? (
          <>
            {answering && showsOutput && <answering.VariantPicker />}
            <div className="inspector-exchange" ref={exchange}>
              <CaseFields testCase={testCase} />
              {showsOutput && <OutputSection testCase={testCase} />}
            </div>
            {workbench.canAnswer && showsOutput && <RatingSection testCase={testCase} />}
            {answering && !showsOutput && <answering.Questions />}
            {!workbench.frozen && showsOutput && <Guidelines />}
            <OtherRatings testCase={testCase} />
            {answering && <answering.OtherAnswers testCase={testCase} />}
            {!labelFirst && (hasCriteria || !workbench.limitedTo) && <VerdictsSection id={id} />}
            {!labelFirst && testCase.repeats && <RepeatsSection repeats={testCase.repeats} />}
            {!labelFirst && <ExpectedSection testCase={testCase} />}
            <CaseFields testCase={testCase} hidden />
            {workbench.canEdit && <MarksSection testCase={testCase} />}
            {provenance && <provenance.ProvenanceSection testCase={testCase} />}
          </>
        ) : (
          <p className="muted">
            Choose a case in the sheet{workbench.canEdit && ', or type in its last row to add one'}.
          </p>
        )}
      </aside>
    </>
  );
}
