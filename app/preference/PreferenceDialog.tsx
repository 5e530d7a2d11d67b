import { rivalOf } from '#core/grading/rival';
import type { CriterionId } from '#core/model/dataset';
import { questionWith, type QuestionId } from '#core/model/labels/questions';
import { variantsOf } from '#core/model/variants';
import {
  judgesOn,
  pairAround,
  pairAskedBy,
  questionsOn,
  standingWith,
  type Pair,
} from '#core/preference/pair';
import { peopleStanding } from '#core/preference/people';
import type { Workbench } from '#workbench/session/workbench';
import { useMemo, useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { SelectField } from '../kit/fields';
import { useSettledRevision, useView, useWorkbench } from '../sheet/workbench-context';
import { JudgeSection } from './JudgeSection';
import { PeopleSection } from './PeopleSection';
import './preference.css';
import type { Show } from './StandingFigures';

/** With neither a question nor a criterion, it opens on the main variant and another. */
interface Props {
  readonly question?: QuestionId;
  readonly criterion?: CriterionId;
  readonly onClose: () => void;
}

function Figures({ pair, question: asked, onClose }: Props & { pair: Pair }): ReactNode {
  const workbench = useWorkbench();
  const revision = useSettledRevision();
  const [chosen, setChosen] = useState(asked);
  const [own, rival] = pair;
  const questions = questionsOn(workbench.draft, pair);
  const question = questions.find(({ id }) => id === chosen) ?? questions[0];
  const { people, judges } = useMemo(
    () => ({
      people: question && peopleStanding(workbench.sheet.draft.cases, question, own.id),
      judges: judgesOn(workbench.draft, pair).map((judge) => ({
        judge,
        standing: standingWith(workbench, judge, pair),
      })),
    }),
    // eslint-disable-next-line react-hooks/exhaustive-deps -- the draft changes in place
    [workbench, pair, question, revision],
  );
  const show: Show = (label, ids) => {
    workbench.setQuery({ search: '' });
    workbench.showOnly(label, ids);
    onClose();
  };
  const askJudge = (): void =>
    workbench.of(own.id).set({ dialog: { kind: 'criterion', against: rival.name } });
  const shared = { pair, show, onClose };
  return (
    <>
      {question && questions.length > 1 && (
        <SelectField
          label="Question"
          value={question.id}
          options={questions.map(({ id, name }) => ({ value: id, label: name }))}
          onChange={setChosen}
        />
      )}
      <PeopleSection question={question} standing={people} {...shared} />
      {judges.map((each) => (
        <JudgeSection key={each.judge.criterion.id} {...each} people={people} {...shared} />
      ))}
      {judges.length === 0 && (
        <section className="preference" aria-label="Judge">
          <div className="row">
            <h3 className="eyebrow spacer">Judge</h3>
            {!workbench.isReadOnly && <Button onClick={askJudge}>Ask a judge</Button>}
          </div>
          <p className="muted">A model can compare every case by your rubric, in both orders.</p>
        </section>
      )}
    </>
  );
}

function firstPair({ draft, variant }: Workbench, opened: Props): Pair | undefined {
  const question = questionWith(draft.settings, opened.question ?? '');
  if (question?.kind === 'preference') return pairAskedBy(draft, question);
  const config = draft.criterion(opened.criterion ?? '')?.config;
  const rival = config && rivalOf(config, draft.settings);
  return config && !rival ? undefined : pairAround(draft, variant, rival);
}

export default function PreferenceDialog(props: Props): ReactNode {
  const workbench = useWorkbench();
  const variants = useView(({ settings }) => variantsOf(settings));
  const [ids, setIds] = useState(() => firstPair(workbench, props)?.map(({ id }) => id) ?? []);
  const [own, rival] = ids.map((id) => variants.find((each) => each.id === id));
  const pair = useMemo(() => own && rival && ([own, rival] as const), [own, rival]);
  const picker = (label: string, side: 0 | 1): ReactNode => (
    <SelectField
      label={label}
      value={ids[side] ?? ''}
      options={variants.map(({ id, name }) => ({ value: id, label: name }))}
      onChange={(id) => setIds(id === ids[1 - side] ? ids.toReversed() : ids.with(side, id))}
    />
  );
  return (
    <Dialog
      title="Win rates"
      description={
        pair &&
        `“${pair[0].name}” against “${pair[1].name}”. A case has one vote, and a tie is half a win.`
      }
      width={600}
      onClose={props.onClose}
    >
      {pair && variants.length > 2 && (
        <div className="row">
          {picker('Variant', 0)}
          {picker('Against', 1)}
        </div>
      )}
      {pair ? (
        <Figures pair={pair} question={props.question} onClose={props.onClose} />
      ) : (
        <p>
          One of the two variants was deleted. Undo that, or edit the{' '}
          {props.criterion ? 'criterion' : 'question'} to compare two that exist.
        </p>
      )}
    </Dialog>
  );
}
