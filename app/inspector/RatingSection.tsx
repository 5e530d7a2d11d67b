import { writeFeedback } from '#core/commands/ratings';
import type { Case } from '#core/model/dataset';
import {
  isOfEarlierOutput,
  isStale,
  presentRating,
  ratingBy,
  ratingsOf,
  settlement,
} from '#core/model/labels/ratings';
import { hasVariants, variantWith } from '#core/model/variants';
import { settle } from '#core/raters/agreement';
import { nameOf } from '#workbench/editing/rater-names';
import { ThumbsDown, ThumbsUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { useAnswering } from '../questions/use-answering';
import { RatingCard } from '../raters/RatingCard';
import { ratingLabels } from '../sheet/filters/filter-labels';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { rateShownCase } from './inspector-keys';
import { AutoAdvance, Feedback } from './RatingFields';
import { Section } from './Section';

interface CaseProps {
  readonly testCase: Case;
}

const choices = [
  { value: 'good', icon: ThumbsUp, key: 'g' },
  { value: 'bad', icon: ThumbsDown, key: 'b' },
] as const;

const staleFlag = <span className="inspector-flag">Stale</span>;

export function RatingSection({ testCase }: CaseProps): ReactNode {
  const workbench = useWorkbench();
  const answering = useAnswering();
  const variant = useView(
    ({ settings }) => hasVariants(settings) && variantWith(settings, workbench.variant)?.name,
  );
  const rating = ratingBy(testCase, workbench.viewer);
  const stale = rating?.value && isStale(rating, testCase) ? rating.value : undefined;
  const earlierFeedback = rating && isOfEarlierOutput(rating, testCase) && rating.feedback;
  return (
    <Section
      title={variant ? `Your rating of ${variant}` : 'Your rating'}
      className="inspector-rating"
      aside={<AutoAdvance />}
    >
      <div className="row">
        {choices.map(({ value, icon, key }) => (
          <Button
            key={value}
            icon={icon}
            className={`rating-choice ${value} ${stale === value ? 'stale' : ''}`}
            aria-pressed={!stale && rating?.value === value}
            aria-keyshortcuts={key}
            data-advances
            onClick={({ timeStamp }) => rateShownCase(workbench, value, timeStamp)}
          >
            {ratingLabels[value]}
            <kbd aria-hidden>{key}</kbd>
          </Button>
        ))}
      </div>
      {(stale ?? earlierFeedback) && (
        <p className="muted">
          {staleFlag} You{' '}
          {stale ? `rated an earlier output ${stale}` : 'wrote of an earlier output'}
          {earlierFeedback && (
            <>
              : <q dir="auto">{earlierFeedback}</q>
            </>
          )}
          . A new rating or feedback replaces that.
        </p>
      )}
      {answering && <answering.Questions />}
      <Feedback
        key={`${testCase.id} ${workbench.variant}`}
        row={testCase.id}
        text={presentRating(testCase, workbench.viewer)?.feedback}
        write={(draft, text) => writeFeedback(draft, testCase.id, workbench.rater, text)}
      />
    </Section>
  );
}

export function OtherRatings({ testCase }: CaseProps): ReactNode {
  const workbench = useWorkbench();
  const { viewer, rater: me, canEdit } = workbench;
  const settled = ratingBy(testCase, settlement);
  const others = ratingsOf(testCase).filter(
    ({ rater }) => rater !== viewer && rater !== settlement,
  );
  const reopen = (): void => {
    if (workbench.dispatch((draft) => settle(draft, testCase.id, me)))
      workbench.offerUndo('Reopened the case.');
  };
  return (
    <>
      {settled && (
        <Section title="Settlement">
          <RatingCard
            name={settled.raterName ? `Settled by ${settled.raterName}` : 'Settled'}
            rating={settled}
            testCase={testCase}
          >
            {canEdit && (
              <Button small onClick={reopen}>
                Reopen
              </Button>
            )}
          </RatingCard>
        </Section>
      )}
      {others.length > 0 && (
        <Section title="Other ratings">
          {others.map(({ rater, rating }) => (
            <RatingCard
              key={rater}
              name={nameOf(workbench, rater, rating.raterName)}
              rating={rating}
              testCase={testCase}
            />
          ))}
        </Section>
      )}
    </>
  );
}
