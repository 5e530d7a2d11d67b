import { answersGiven } from '#core/model/labels/answers';
import type { Case } from '#core/model/dataset';
import { questionsOf } from '#core/model/labels/questions';
import { ratingsOf } from '#core/model/labels/ratings';
import { skipCase } from '#workbench/editing/review';
import type { ReactNode } from 'react';
import { Fold } from '../conversation/Fold';
import { Guidelines } from '../inspector/Guidelines';
import { stepCase } from '../inspector/inspector-keys';
import { OtherRatings } from '../inspector/RatingSection';
import { RepeatsSection, VerdictsSection } from '../inspector/VerdictsSection';
import { Button } from '../kit/Button';
import { useAnswering } from '../questions/use-answering';
import { useView, useWorkbench } from '../sheet/workbench-context';

/** What the criteria and other people made of the output. It would sway a rater, so it is folded. */
function Opinions({ testCase }: { readonly testCase: Case }): ReactNode {
  const { canAnswer, viewer } = useWorkbench();
  const hasCriteria = useView((state) => state.criteria.length > 0);
  const questions = useView(({ settings }) => questionsOf(settings));
  const answering = useAnswering();
  const hasOthers = [
    ...ratingsOf(testCase),
    ...questions.flatMap((question) => answersGiven(testCase, question)),
  ].some(({ rater }) => rater !== viewer);
  const opinions = (
    <div className="stack">
      {hasCriteria && <VerdictsSection id={testCase.id} />}
      {hasCriteria && testCase.repeats && <RepeatsSection repeats={testCase.repeats} />}
      <OtherRatings testCase={testCase} />
      {answering && <answering.OtherAnswers testCase={testCase} />}
    </div>
  );
  if (!canAnswer) return opinions;
  if (!hasCriteria && !hasOthers) return null;
  return (
    <Fold key={testCase.id} isInTranscript={false} line="Verdicts and other ratings">
      {opinions}
    </Fold>
  );
}

interface BesideRatingProps {
  readonly testCase: Case | undefined;
  readonly isRating: boolean;
  readonly isBlind: boolean;
  readonly showsGuidelines: boolean;
}

/** The rest of the right-hand pane. */
export function BesideRating({
  testCase,
  isRating,
  isBlind,
  showsGuidelines,
}: BesideRatingProps): ReactNode {
  const workbench = useWorkbench();
  return (
    <>
      {workbench.frozen && (
        <p className="muted">These cases are frozen. Rate outputs in the dataset.</p>
      )}
      {workbench.limitedTo === 'viewer' && (
        <p className="muted">You can view this dataset, but not rate it.</p>
      )}
      {isRating && showsGuidelines && <Guidelines />}
      {testCase && !isBlind && <Opinions testCase={testCase} />}
      {testCase && (
        <footer className="row">
          {isRating && (
            <Button
              title="Go to the next case that you have not finished (Shift+Enter)"
              aria-keyshortcuts="Shift+Enter"
              data-advances
              onClick={() => skipCase(workbench)}
            >
              Skip
            </Button>
          )}
          <Button
            look="primary"
            aria-keyshortcuts="Enter"
            data-advances
            onClick={() => stepCase(workbench, 1)}
          >
            Next case <kbd aria-hidden>Enter</kbd>
          </Button>
        </footer>
      )}
    </>
  );
}
