import { clipped } from '#core/grading/grader';
import { answerText } from '#core/model/labels/answer-text';
import { firstVariant, hasVariants, variantWith } from '#core/model/variants';
import { addExample } from '#core/tuning/commands';
import { shownBy } from '#core/tuning/examples';
import { agrees, type Compared } from '#core/tuning/figures';
import type { Outcome, Study, Trial } from '#core/tuning/study';
import { nameOf as raterNameOf } from '#workbench/editing/rater-names';
import { useMemo, type ReactNode } from 'react';
import { VerdictBadge } from '../criteria/VerdictBadge';
import { Button } from '../kit/Button';
import { useWorkbench } from '../sheet/workbench-context';

const longestShown = 5000;

function Text({ name, text }: { name: string; text: string }): ReactNode {
  return (
    <div>
      <h4 className="eyebrow">{name}</h4>
      <p className="text-diff" dir="auto" tabIndex={text.length > 200 ? 0 : undefined}>
        {clipped(text, longestShown)}
      </p>
    </div>
  );
}

function Said({
  name,
  trial,
  outcome,
}: {
  name: string;
  trial: Trial;
  outcome: Outcome;
}): ReactNode {
  return (
    <p>
      <strong>{name}</strong>{' '}
      {typeof outcome === 'object' ? (
        <>
          <VerdictBadge verdict={outcome} config={trial.config} /> <bdi>{outcome.reason}</bdi>
        </>
      ) : (
        <span className="muted">{outcome ? 'An example, so not counted' : 'Not graded'}</span>
      )}
    </p>
  );
}

function findingOf(label: Compared): string {
  if (agrees(label, label.outcome) === false)
    return label.shouldPass ? 'False alarm' : 'Missed failure';
  return label.shouldPass ? 'Should pass' : 'Should fail';
}

interface LabelledCardProps {
  readonly study: Study;
  readonly label: Compared;
  readonly trial: Trial;
  /** A version whose verdict is shown too. */
  readonly before: Trial | undefined;
}

export function LabelledCard({ study, label, trial, before }: LabelledCardProps): ReactNode {
  const workbench = useWorkbench();
  const { draft, criterion, standard } = study;
  const { subject, outcome, index } = label;
  const { settings } = draft;
  const isJudge = criterion.config.type === 'judge';
  const { input, output } = useMemo(
    () => shownBy(trial.config, draft.columns)(subject),
    [trial, draft, subject],
  );
  const notes = [
    hasVariants(settings) && variantWith(settings, subject.variant ?? firstVariant)?.name,
    label.isKept && 'an earlier output',
  ].filter(Boolean);
  const canTeach = isJudge && !subject.holdout && outcome !== 'example' && !workbench.frozen;
  const nameOf = ({ number }: Trial): string =>
    study.trials.length > 1 ? `Version ${number}` : criterion.config.name;
  return (
    <li className="tuning-card stack">
      <div className="row">
        <strong>
          {before && (agrees(label, outcome) ? 'Fixed: ' : 'Broken: ')}
          {findingOf(label)}
        </strong>
        <span className="muted truncate spacer">{notes.join(' · ')}</span>
        {canTeach && (
          <Button
            small
            data-advances
            onClick={() => workbench.dispatch((it) => addExample(it, criterion.id, label))}
          >
            Make it an example
          </Button>
        )}
      </div>
      <div className="tuning-pair">
        {input && <Text name="Input" text={input} />}
        <Text name="Output" text={subject.output?.error ?? output} />
      </div>
      <div className="tuning-pair">
        <div>
          {label.opinions.map(({ rater, raterName, value, feedback }) => (
            <p key={rater}>
              <strong>{raterNameOf(workbench, rater, raterName)}</strong>{' '}
              <bdi className="tuning-answer">{answerText(standard.question, value, settings)}</bdi>{' '}
              {feedback ? <bdi>{feedback}</bdi> : <span className="muted">No reason given</span>}
            </p>
          ))}
        </div>
        <div>
          <Said name={nameOf(trial)} trial={trial} outcome={outcome} />
          {before && <Said name={nameOf(before)} trial={before} outcome={before.outcomes[index]} />}
        </div>
      </div>
    </li>
  );
}
