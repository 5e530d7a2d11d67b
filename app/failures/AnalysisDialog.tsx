import { assignModes, mostProposalBatches, proposeModes, type Analyst } from '#core/failures/ask';
import { evidenceOf, inBatches } from '#core/failures/evidence';
import {
  confirmAnalysis,
  countOverwritten,
  failuresIn,
  fewestFailures,
  objectionToMode,
  type Analysis,
} from '#core/failures/modes';
import { Problem } from '#core/model/problem';
import { counted } from '#core/model/wording';
import { assistantModelOf } from '#workbench/runs/failure-modes';
import { withServices } from '#workbench/runs/services';
import type { AnalysisIntent } from '#workbench/session/state';
import { Sparkles } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { Banner } from '../kit/Banner';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { Checkbox } from '../kit/fields';
import { ModelPicker } from '../settings/ModelPicker';
import { useChangedTerms } from '../sharing/use-changed-terms';
import { useDialogEdit } from '../sheet/use-dialog-edit';
import { useWorkbench, useView } from '../sheet/workbench-context';
import { VariantNote } from '../variants/VariantNote';
import { Board } from './Board';
import { ModeEditor } from './ModeEditor';
import { useAnalysisSteps, type Step } from './use-analysis-steps';
import { useTask } from '../kit/use-task';
import './failures.css';

const titles = {
  first: 'Analyze failures',
  new: 'Classify new failures',
  all: 'Review all failures',
  edit: 'Edit the failure modes',
};

export default function AnalysisDialog({
  intent,
  onClose,
}: {
  intent: AnalysisIntent;
  onClose: () => void;
}): ReactNode {
  const workbench = useWorkbench();
  const work = useAnalysisSteps(intent);
  const { analysis } = work;
  /** How many labels saving would replace, while the user is asked about it. */
  const [overwritten, setOverwritten] = useState(0);
  const step = overwritten > 0 ? 'overwrite' : work.step;
  const model = useView(({ settings }) => assistantModelOf(settings));
  const { isRunning, progress, error, start, stop } = useTask<
    unknown,
    { done: number; total: number }
  >();
  const [withHoldout, setWithHoldout] = useState(false);
  const all = useMemo(() => failuresIn(workbench.draft, workbench.viewer), [workbench]);
  const shown = useMemo(
    () =>
      all
        .filter(({ holdout }) => withHoldout || !holdout)
        .map((each) => evidenceOf(workbench, each)),
    [workbench, all, withHoldout],
  );
  const toAssign =
    intent === 'all' || intent === 'first'
      ? shown
      : shown.filter(({ id }) => !analysis.labels.get(id));
  const calls = inBatches(toAssign).length;
  const atStart = intent === 'new' ? toAssign : shown;
  const isTooFew = intent !== 'new' && shown.length < fewestFailures;
  const areModesSound = analysis.modes.every((mode) => !objectionToMode(mode, analysis.modes));

  const terms = useChangedTerms('assistant', workbench.variant);
  const goTo = (next: Step) => () => work.goTo(next);
  const editing = useDialogEdit();
  const setAnalysis = (changed: Analysis): void => {
    editing.cancel();
    work.change(() => changed);
  };
  const ask = (task: (analyst: Analyst) => Promise<void>): void =>
    start(async (signal, report) => {
      if (!model) throw new Problem('Choose a model first.');
      const onProgress = (done: number, total: number): void => report({ done, total });
      return withServices(workbench, signal, (services) => task({ services, model, onProgress }));
    });
  const propose = (): void =>
    ask(async (analyst) => work.takeProposals(await proposeModes(analyst, shown)));
  const assign = (): void =>
    ask((analyst) =>
      assignModes(analyst, analysis.modes, toAssign, (labels) => {
        work.change((present) => ({ ...present, labels: new Map([...present.labels, ...labels]) }));
        work.goTo('board');
      }),
    );
  const write = (): void =>
    editing.perform(
      workbench,
      'Saving the failure modes',
      (draft) => confirmAnalysis(draft, analysis),
      (edit) => {
        workbench.set({ dialog: undefined, isFailuresOpen: true });
        if (edit) workbench.offerUndo('Saved the failure modes and their cases.');
      },
    );
  const confirmWork = (): void => {
    const replaced = countOverwritten(workbench.draft, analysis);
    if (replaced > 0) setOverwritten(replaced);
    else write();
  };

  const withModel = (label: string, run: () => void, isReady: boolean): ReactNode => (
    <Button
      look="primary"
      icon={Sparkles}
      disabled={!isReady}
      onClick={() => terms.areAgreed() && run()}
    >
      {label}
    </Button>
  );
  const assignButtons = (
    <>
      <Button disabled={!areModesSound} onClick={goTo('board')}>
        Assign by hand
      </Button>
      {withModel(
        `Assign with the model (${counted(calls, 'paid call')})`,
        assign,
        areModesSound && analysis.modes.length > 0 && calls > 0,
      )}
    </>
  );
  const batches = inBatches(shown).length;
  const proposalCalls = Math.min(batches, mostProposalBatches) + (batches > 1 ? 1 : 0);
  const footers: Record<typeof step, ReactNode> = {
    start:
      intent === 'new' ? (
        assignButtons
      ) : (
        <>
          <Button disabled={isTooFew && intent !== 'edit'} onClick={() => work.open('own')}>
            {intent === 'first' ? 'Write modes by hand' : 'Keep the modes'}
          </Button>
          {work.hasProposals && (
            <Button onClick={() => work.open('proposed')}>See the proposals</Button>
          )}
          {withModel(`Propose modes (${counted(proposalCalls, 'paid call')})`, propose, !isTooFew)}
        </>
      ),
    modes: (
      <>
        <Button onClick={goTo('start')}>Back</Button>
        <span className="spacer" />
        <Button disabled={!areModesSound || !work.isChanged} onClick={confirmWork}>
          Save the modes
        </Button>
        {assignButtons}
      </>
    ),
    board: (
      <>
        <Button onClick={goTo('modes')}>Edit modes</Button>
        <Button look="primary" onClick={confirmWork}>
          Confirm
        </Button>
      </>
    ),
    overwrite: (
      <>
        <Button onClick={() => setOverwritten(0)}>Back</Button>
        <Button look="primary" onClick={write}>
          Overwrite {counted(overwritten, 'label')}
        </Button>
      </>
    ),
  };
  const busy = isRunning && (
    <>
      <progress
        aria-label="Asking the model"
        value={progress?.total ? progress.done : undefined}
        max={progress?.total || undefined}
      />
      <Button onClick={stop}>Stop</Button>
    </>
  );
  return (
    <Dialog
      title={titles[intent]}
      description="Nothing is written until you confirm."
      width={{ start: 600, overwrite: 600, modes: 980, board: 1320 }[step]}
      onClose={onClose}
      onSubmit={() => undefined}
      holdsWork={work.isChanged || isRunning}
      footer={busy ?? editing.progress ?? footers[step]}
    >
      <VariantNote />
      {step !== 'board' && terms.notice}
      {error && (
        <Banner label="The model could not be used" isError>
          {error} Nothing was written; you can go on by hand.
        </Banner>
      )}
      {step === 'start' && (
        <>
          <p>
            {counted(atStart.length, 'case')} rated bad
            {intent === 'new' && ' with no mode yet; the others keep theirs'}.{' '}
            {isTooFew
              ? `Analysis needs at least ${fewestFailures}: in the inspector, say what is wrong with f, then rate with b.`
              : `${counted(atStart.filter(({ feedback }) => feedback).length, 'has', 'have')} feedback, which weighs most.`}
            {intent !== 'new' &&
              batches > mostProposalBatches &&
              ' Modes are proposed from a part of them; all are then assigned.'}
          </p>
          {all.some(({ holdout }) => holdout) && (
            <Checkbox
              label="Include holdout cases"
              checked={withHoldout}
              onChange={setWithHoldout}
            />
          )}
          {!isTooFew && (
            <ModelPicker
              value={model || undefined}
              onChange={(name) => workbench.setSetting('assistantModel', name)}
            />
          )}
        </>
      )}
      {step === 'modes' && <ModeEditor analysis={analysis} onChange={setAnalysis} />}
      {step === 'board' && <Board analysis={analysis} failures={shown} onChange={setAnalysis} />}
      {step === 'overwrite' && (
        <p role="alert">
          This replaces the failure mode of {counted(overwritten, 'case')}. Undo brings the old ones
          back.
        </p>
      )}
    </Dialog>
  );
}
