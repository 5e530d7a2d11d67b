import { canRate, pairAsked } from '#workbench/editing/asking';
import { notify } from '#workbench/session/notices';
import { ghostRow } from '#workbench/session/state';
import {
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
  type MouseEvent,
  type ReactNode,
} from 'react';
import { onCaseBlur } from '../inspector/inspector-keys';
import { RatingSection } from '../inspector/RatingSection';
import { onDemand } from '../kit/on-demand';
import { useAnswering, useNeedsAnswering } from '../questions/use-answering';
import { useCase, useView, useWorkbench } from '../sheet/workbench-context';
import { onReviewKey } from './review-keys';
import './review.css';

const { useModule: useParts } = onDemand(() => import('./parts'));

/** The cursor moves on by itself, and the next key would rate a case that nobody has read. */
function useDeletionNotice(): void {
  const workbench = useWorkbench();
  useEffect(
    () =>
      workbench.store.subscribe(({ active }, { active: { row } }) => {
        if (row !== active.row && row !== ghostRow && !workbench.draft.case(row))
          notify({ text: 'The case that you were reading has been deleted.' });
      }),
    [workbench],
  );
}

/** After a click on Good, Enter must mean the next case and not Good again. */
function returnKeyboard({ detail, currentTarget }: MouseEvent<HTMLElement>): void {
  const focused = document.activeElement;
  const isControl = focused?.matches('button, summary, [type=checkbox]');
  if (
    detail > 0 &&
    isControl &&
    currentTarget.contains(focused) &&
    !focused?.closest('.transcript')
  )
    currentTarget.focus({ preventScroll: true });
}

/**
 * One case on the whole screen. This frame and the rating are in the first bundle, so that keys
 * typed right after opening find them. The rest is fetched then.
 */
export function ReviewMode(): ReactNode {
  const workbench = useWorkbench();
  const id = useView((state) => state.active.row);
  const isRating = useView(() => canRate(workbench));
  const testCase = useCase(id);
  const [showsGuidelines, setShowsGuidelines] = useState(false);
  const screen = useRef<HTMLElement>(null);
  const parts = useParts();
  const answering = useAnswering();
  const isArriving = (useNeedsAnswering() && !answering) || !parts;
  const pair = useView(() => pairAsked(workbench));
  useDeletionNotice();
  useLayoutEffect(() => screen.current?.focus({ preventScroll: true }), []);
  useLayoutEffect(() => {
    // What had the focus may have gone with the last case.
    if (document.activeElement === document.body) screen.current?.focus({ preventScroll: true });
  });

  return (
    <main
      ref={screen}
      className="review"
      aria-label="Review mode"
      tabIndex={-1}
      data-sheet-focus
      data-inspector-focus
      onKeyDown={(event) => onReviewKey(workbench, event, answering?.answerKeys(workbench, event))}
      onBlur={onCaseBlur}
      onClick={returnKeyboard}
    >
      {parts ? (
        <parts.ReviewHeader
          showsGuidelines={showsGuidelines}
          onGuidelines={() => setShowsGuidelines(!showsGuidelines)}
        />
      ) : (
        <header className="review-header" />
      )}
      <div className="review-body">
        {parts ? (
          <parts.CasePanes testCase={testCase} pair={pair} />
        ) : (
          <p className="page-message stack muted spacer">Opening the case…</p>
        )}
        <section
          className="review-rating"
          aria-label="Rating"
          aria-busy={isArriving}
          hidden={!testCase && !showsGuidelines}
        >
          {testCase && isRating && !pair && <RatingSection testCase={testCase} />}
          {testCase && answering && pair && (
            <answering.BlindRating testCase={testCase} pair={pair} />
          )}
          {answering && !isRating && <answering.Questions />}
          {parts && (
            <parts.BesideRating
              testCase={testCase}
              isRating={isRating}
              isBlind={!!pair}
              showsGuidelines={showsGuidelines}
            />
          )}
        </section>
      </div>
    </main>
  );
}
