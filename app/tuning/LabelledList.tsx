import type { CaseId } from '#core/model/dataset';
import { ratingQuestion } from '#core/model/labels/questions';
import { formatCount } from '#core/model/wording';
import { agrees, comparedIn, flipsIn, isDecided, type Compared } from '#core/tuning/figures';
import { needsGrading, type Study, type Trial } from '#core/tuning/study';
import { useMemo, useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { LabelledCard } from './LabelledCard';

const names = {
  disagreements: 'Disagreements',
  missed: 'Missed failures',
  alarms: 'False alarms',
  flipped: 'Flipped',
  all: 'All dev',
  holdout: 'Holdout disagreements',
};
export type Showing = keyof typeof names;

const pageSize = 20;

function listsOf(study: Study, trial: Trial, before?: Trial): Record<Showing, Compared[]> {
  const disagrees = (each: Compared): boolean => agrees(each, each.outcome) === false;
  const all = comparedIn(study, trial, 'dev');
  const disagreements = all.filter(disagrees);
  const { fixed = [], broken = [] } = before ? flipsIn(study, [before, trial], 'dev') : {};
  const flipped = new Set([...fixed, ...broken]);
  return {
    disagreements,
    missed: disagreements.filter(({ shouldPass }) => !shouldPass),
    alarms: disagreements.filter(({ shouldPass }) => shouldPass),
    flipped: all.filter(({ index }) => flipped.has(index)),
    all,
    holdout: comparedIn(study, trial, 'holdout').filter(disagrees),
  };
}

function NoLabels({ standard: { question } }: Pick<Study, 'standard'>): ReactNode {
  return question === ratingQuestion ? (
    <p>
      No output is labelled yet. Rate some in the sheet with <kbd>g</kbd> and <kbd>b</kbd>, then
      come back.
    </p>
  ) : (
    <p>Nobody has answered “{question.name}” yet. Answer it for some outputs, then come back.</p>
  );
}

interface LabelledListProps {
  readonly study: Study;
  readonly trial: Trial;
  /** The version that flips are counted against. */
  readonly before: Trial | undefined;
  readonly showing: Showing;
  readonly onChoose: (showing: Showing) => void;
  readonly onShow: (label: string, ids: CaseId[]) => void;
}

export function LabelledList(props: LabelledListProps): ReactNode {
  const { study, trial, before, showing, onChoose, onShow } = props;
  const [limit, setLimit] = useState(pageSize);
  const lists = useMemo(() => listsOf(study, trial, before), [study, trial, before]);
  const earlier = useMemo(
    () =>
      before &&
      listsOf(study, before).disagreements.filter((it) => needsGrading(trial.outcomes[it.index])),
    [study, trial, before],
  );
  if (study.labels.length === 0) return <NoLabels standard={study.standard} />;

  const isGraded = trial.outcomes.some(isDecided);
  // An edit must not take away the disagreements that the user is working through.
  const carried = !isGraded && showing === 'disagreements' && earlier?.length ? before : undefined;
  const shown = (carried && earlier) ?? lists[showing];
  const offered = (Object.keys(names) as Showing[]).filter(
    (each) => each === showing || each === 'disagreements' || lists[each].length > 0,
  );
  const ids = (): CaseId[] => shown.map(({ subject }) => subject.id);
  return (
    <>
      <div className="row wrapping tuning-lists" role="group" aria-label="Show">
        {offered.map((each) => (
          <Button
            key={each}
            small
            look="quiet"
            aria-pressed={each === showing}
            onClick={() => onChoose(each)}
          >
            {names[each]}{' '}
            <strong>{formatCount((each === showing ? shown : lists[each]).length)}</strong>
          </Button>
        ))}
        <span className="spacer" />
        {shown.length > 0 && (
          <Button small onClick={() => onShow(names[showing], ids())}>
            Show in the sheet
          </Button>
        )}
      </div>
      {carried && (
        <p className="muted">
          Version {trial.number} has graded nothing yet. These are version {carried.number}’s.
        </p>
      )}
      {showing === 'holdout' && (
        <p className="muted">
          If you change the rubric to fit these, the holdout is no longer a fair test of it.
        </p>
      )}
      {shown.length === 0 ? (
        <p className="muted">
          {isGraded
            ? 'There are none among the graded dev outputs. Label more to test it further.'
            : 'No labelled output has a pass or a fail yet. Press “Grade the labelled”.'}
        </p>
      ) : (
        <ul className="tuning-cases" aria-label={names[showing]}>
          {shown.slice(0, limit).map((each) => (
            <LabelledCard
              key={each.index}
              study={study}
              label={each}
              trial={carried ?? trial}
              before={showing === 'flipped' ? before : undefined}
            />
          ))}
          {shown.length > limit && (
            <li>
              <Button onClick={() => setLimit(limit + pageSize)}>Show more</Button>
            </li>
          )}
        </ul>
      )}
    </>
  );
}
