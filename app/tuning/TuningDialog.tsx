import type { Criterion, CriterionId } from '#core/model/dataset';
import { trialBefore } from '#core/tuning/figures';
import type { Proposal } from '#core/tuning/proposal';
import type { Study } from '#core/tuning/study';
import { readStudy } from '#workbench/runs/tuning';
import { Undo2 } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { SelectField } from '../kit/fields';
import { useTask, type TaskState } from '../kit/use-task';
import { SheetJobs } from '../sheet/bars/Jobs';
import { useSettledRevision, useView, useWorkbench } from '../sheet/workbench-context';
import { CorrectedRate } from './CorrectedRate';
import { Examples } from './Examples';
import { GradeLabelled } from './GradeButton';
import { LabelledList, type Showing } from './LabelledList';
import { LeftOut } from './LeftOut';
import { MeasuredBy } from './MeasuredBy';
import { ProposalPanel } from './ProposalPanel';
import { RubricField } from './RubricField';
import { EarlierVersion, Versions } from './Versions';
import './tuning.css';

const noJudge = 'This dataset has no judge to tune. Add one with the + after the last column.';

/** The last study stays on show while the next is read. */
function useStudy(criterion: Criterion | undefined): TaskState<Study, number> {
  const workbench = useWorkbench();
  const revision = useSettledRevision();
  const task = useTask<Study>(criterion?.id);
  const result = task.result ?? task.earlier;
  const read = useEffectEvent(() => {
    if (!criterion) return;
    task.start((signal, report) =>
      readStudy(workbench, criterion, signal, result ? undefined : report),
    );
  });
  useEffect(() => read(), [criterion, revision]);
  return { ...task, result };
}

interface EvidenceProps {
  readonly study: Study;
  readonly onShow: (label: string, ids: string[]) => void;
}

function Evidence({ study, onShow }: EvidenceProps): ReactNode {
  const { current, standard, trials, labels } = study;
  // A choice lasts until the judge is edited, when its new version is the one to look at.
  const [view, setView] = useState<{ of: number; number: number; showing: Showing }>();
  const chosen = view?.of === current.number ? view : undefined;
  const trial = trials.find(({ number }) => number === chosen?.number) ?? current;
  const show = (number: number, showing: Showing = 'disagreements'): void =>
    setView({ of: current.number, number, showing });
  if (standard.objection) return <p role="alert">{standard.objection}</p>;
  return (
    <>
      {(labels.length > 0 || trials.length > 1) && (
        <Versions study={study} selected={trial} onSelect={show} />
      )}
      {trial !== current && <EarlierVersion study={study} trial={trial} />}
      <LeftOut study={study} trial={trial} onShow={onShow} />
      <LabelledList
        study={study}
        trial={trial}
        before={trialBefore(study, trial)}
        showing={chosen?.showing ?? 'disagreements'}
        onChoose={(showing) => show(trial.number, showing)}
        onShow={onShow}
      />
    </>
  );
}

interface TuningDialogProps {
  readonly id?: CriterionId;
  readonly onClose: () => void;
}

export default function TuningDialog({ id, onClose }: TuningDialogProps): ReactNode {
  const workbench = useWorkbench();
  // A pairwise judge is measured against preferences, in a dialog of its own.
  const criteria = useView((state) => state.criteria).filter((it) => it.config.type !== 'pairwise');
  // Earlier steps would be undone out of sight, and the next edit here would end their redo.
  const [depth] = useState(workbench.sheet.undoDepth);
  const undoLabel = useView((it) => (workbench.sheet.undoDepth > depth ? it.undoLabel : undefined));
  const [chosen, setChosen] = useState(id);
  const criterion =
    criteria.find((each) => each.id === chosen) ??
    criteria.find(({ config }) => config.type === 'judge') ??
    criteria[0];
  const { result: study, progress, error } = useStudy(criterion);
  const proposal = useTask<Proposal>(criterion?.id);
  const [typed, setTyped] = useState<{ text: string; objection?: string }>();
  const holdsWork = !!(proposal.isRunning ?? proposal.result ?? typed?.objection);
  if (!criterion) {
    return (
      <Dialog title="Tune a judge" onClose={onClose}>
        <p>{noJudge}</p>
      </Dialog>
    );
  }

  const { config } = criterion;
  const judge = config.type === 'judge' ? config : undefined;
  const showInSheet = (label: string, ids: string[]): void => {
    workbench.showOnly(label, ids);
    workbench.setQuery({ search: '' });
    if (holdsWork) workbench.notify({ text: 'The sheet behind this dialog shows those cases.' });
    else onClose();
  };
  return (
    <Dialog
      title={judge ? 'Tune a judge' : 'Compare with ratings'}
      width={1240}
      holdsWork={holdsWork}
      onClose={onClose}
    >
      <div className="tuning">
        <div className="tuning-side stack">
          <div className="row">
            <fieldset disabled={holdsWork} className="spacer">
              <SelectField
                label="Criterion"
                value={criterion.id}
                options={criteria.map((each) => ({ value: each.id, label: each.config.name }))}
                onChange={setChosen}
              />
            </fieldset>
            {!workbench.frozen && (
              <Button
                look="quiet"
                icon={Undo2}
                disabled={!undoLabel}
                title={undoLabel && `Undo “${undoLabel}”`}
                onClick={() => workbench.undo()}
              >
                Undo
              </Button>
            )}
          </div>
          {!workbench.frozen && !criteria.some((each) => each.config.type === 'judge') && (
            <p className="muted">{noJudge}</p>
          )}
          <MeasuredBy criterion={criterion} />
          {judge && <RubricField key={criterion.id} {...{ criterion, judge, typed, setTyped }} />}
          <div className="row wrapping">
            {study && !typed?.objection && (
              <GradeLabelled study={study} criterion={criterion} rubric={typed?.text} />
            )}
            <SheetJobs id={workbench.id} />
          </div>
          {judge && study && !workbench.frozen && (
            <ProposalPanel {...{ study, judge }} task={proposal} isBlocked={!!typed?.objection} />
          )}
          {judge && <Examples id={criterion.id} judge={judge} />}
          {study && <CorrectedRate study={study} />}
        </div>
        <div className="tuning-main stack">
          <Failure label="The figures could not be worked out" message={error} />
          {study && <Evidence key={criterion.id} study={study} onShow={showInSheet} />}
          {!study && !error && <progress aria-label="Reading the labels" value={progress} />}
        </div>
      </div>
    </Dialog>
  );
}
