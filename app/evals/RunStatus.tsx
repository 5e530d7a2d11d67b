import { flakyIn } from '#core/evals/figures';
import type { Run } from '#core/evals/model';
import { counted } from '#core/model/wording';
import { modelsCalled } from '#core/grading/models-called';
import { continueRun, executeRun } from '#workbench/runs/evals';
import { notifyFailure } from '#workbench/session/notices';
import { GitCompareArrows, Play, Shuffle } from 'lucide-react';
import { useEffect, useMemo, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { useTask } from '../kit/use-task';
import { goToComparison, goToSheet } from '../routes';
import { useIsWorking, useWorkbench } from '../sheet/workbench-context';
import { Rate } from './Rate';
import { useCanEdit, useMaking } from './team';

function ResumeAsNew({ run }: { run: Run }): ReactNode {
  const { isRunning, start } = useTask();
  const { settings, criteria } = useWorkbench().draft;
  const called = modelsCalled(settings.models, [settings.prompt], criteria).join(', ');
  const resume = (): void =>
    start((signal) => continueRun(run, signal).then(({ id }) => goToSheet(id), notifyFailure));
  return (
    <>
      {called && (
        <span className="muted truncate" title={called}>
          Calls {called}
        </span>
      )}
      <Button
        look="primary"
        icon={Play}
        data-advances
        disabled={isRunning}
        title="Keeps the results so far, and makes the rest with your own connections."
        onClick={resume}
      >
        Resume as a new run
      </Button>
    </>
  );
}

export function RunStatus({ run, runs }: { run: Run; runs: readonly Run[] }): ReactNode {
  const workbench = useWorkbench();
  const { maker, isLive, isLeft } = useMaking(run);
  const isWorking = useIsWorking() || isLive;
  const canResume = useCanEdit() && !run.figures && !isWorking;
  const { figures, passes, repeats } = run;
  const flaky = useMemo(() => flakyIn(passes, workbench.draft.caseIds), [passes, workbench]);
  useEffect(() => {
    workbench.set({
      flaky: new Map(
        workbench.draft.criteria.map(({ id }, index) => [id, flaky[index] ?? new Set()]),
      ),
    });
  }, [workbench, flaky]);
  const previous = runs.find(
    (each) => each.evalId === run.evalId && each.number < run.number && each.figures,
  );
  const showFlaky = (): void => {
    const ids = flaky.flatMap((each) => [...each]);
    workbench.showOnly('Flaky', ids);
  };
  const progress = `${isWorking ? 'Running' : 'Not finished'}${repeats > 1 ? `, repeat ${passes.length + 1} of ${repeats}` : ''}`;
  return (
    <>
      <span className="truncate spacer" role="status" aria-label="Run">
        <span className="muted">
          {run.importedFrom ?? `v${run.version ?? ''}`} ·{' '}
          {maker && (
            <>
              by <bdi>{maker}</bdi> ·{' '}
            </>
          )}
          read-only ·{' '}
        </span>
        {!figures && progress}
        {figures && (
          <>
            dev <Rate figures={figures.dev} />
          </>
        )}
        {figures && figures.holdout.pass + figures.holdout.fail > 0 && (
          <>
            {' '}
            · holdout <Rate figures={figures.holdout} />
          </>
        )}
      </span>
      {canResume && isLeft && <ResumeAsNew run={run} />}
      {canResume && !maker && (
        <Button look="primary" icon={Play} data-advances onClick={() => void executeRun(workbench)}>
          Resume
        </Button>
      )}
      {!!figures?.flipped && (
        <Button icon={Shuffle} onClick={showFlaky}>
          {counted(figures.flipped, 'flaky case')}
        </Button>
      )}
      {figures && previous && (
        <Button
          icon={GitCompareArrows}
          onClick={() => goToComparison(run.datasetId, previous.id, run.id)}
        >
          Compare with run {previous.number}
        </Button>
      )}
    </>
  );
}
