import { objectionToQuestion, saveQuestion, type NewQuestion } from '#core/commands/questions';
import type { Draft } from '#core/model/draft';
import type { Preference } from '#core/model/labels/questions';
import { atOnce } from '#core/model/lists/steps';
import type { Pair } from '#core/preference/pair';
import type { PeopleStanding } from '#core/preference/people';
import { totalOf } from '#core/preference/standing';
import { canRate, startReview } from '#workbench/editing/review';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { WhenShared } from '../sharing/WhenShared';
import { useWorkbench } from '../sheet/workbench-context';
import { Counts, StandingFigures, type Show } from './StandingFigures';

/** Its name gives neither variant away, since raters read it. */
function questionFor(draft: Draft, [own, rival]: Pair): NewQuestion {
  for (let number = 1; ; number++) {
    const name = number === 1 ? 'Preferred' : `Preferred ${number}`;
    const between = [own.id, rival.id] as const;
    const question = { name, about: 'pair', kind: 'preference', between } as const;
    if (!objectionToQuestion(draft, question)) return question;
  }
}

interface Props {
  readonly pair: Pair;
  readonly question?: Preference;
  readonly standing?: PeopleStanding;
  readonly show: Show;
  readonly onClose: () => void;
}

export function PeopleSection({ pair, question, standing, show, onClose }: Props): ReactNode {
  const workbench = useWorkbench();
  const showOwn: Show = (label, ids) => show(`${question?.name ?? ''}: ${label}`, ids);
  const choose = (): void => {
    const asked =
      question ??
      workbench.dispatch((draft) => atOnce(saveQuestion(draft, questionFor(draft, pair))))
        ?.question;
    if (!asked) return;
    onClose();
    startReview(workbench, asked.id);
  };
  return (
    <section className="preference" aria-label="People">
      <div className="row">
        <h3 className="eyebrow spacer truncate">People{question && ` · ${question.name}`}</h3>
        {canRate(workbench) && (question ?? workbench.canEdit) && (
          <Button onClick={choose}>Choose blind</Button>
        )}
      </div>
      {standing && totalOf(standing) > 0 ? (
        <StandingFigures standing={standing} pair={pair} show={showOwn} />
      ) : (
        <p className="muted">
          Nobody has chosen yet. People see both outputs shuffled, with no names.
        </p>
      )}
      <WhenShared show="BlindNote" />
      {standing && (
        <Counts
          counts={{ 'Raters differ': standing.unsettled, 'Left out as stale': standing.stale }}
          show={showOwn}
        />
      )}
    </section>
  );
}
