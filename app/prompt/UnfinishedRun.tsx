import { verdictState } from '#core/dataset/filters';
import { counted } from '#core/wording';
import { isRunningAnywhere, markDue } from '#workbench/output-due';
import { useEffect, useState, type ReactNode } from 'react';
import { Banner } from '../kit/Banner';
import { Button } from '../kit/Button';
import { focusSheet } from '../kit/focus';
import { useSettledRevision, useView, useWorkbench } from '../sheet/workbench-context';

const checkEveryMs = 1000;

function Offer({ due }: { due: readonly string[] }): ReactNode {
  const workbench = useWorkbench();
  const [isCutOff, setCutOff] = useState(false);
  useEffect(() => {
    const check = (): void =>
      void isRunningAnywhere(workbench.id).then((isRunning) => setCutOff(!isRunning));
    check();
    const timer = setInterval(check, checkEveryMs);
    return () => clearInterval(timer);
  }, [workbench]);
  if (!isCutOff) return null;

  const resume = async (): Promise<void> => {
    focusSheet();
    const { runOutputs } = await import('#workbench/output-run');
    const { cases, settings } = workbench.draft;
    // Outputs made before the break have not been graded either.
    const graded = cases.filter(
      ({ id, output, outputDue, holdout }) =>
        outputDue ?? (output && !holdout && verdictState(workbench, id) === 'ungraded'),
    );
    await runOutputs(
      workbench,
      settings.outputSource?.kind === 'request' ? 'request' : 'prompt',
      due,
      graded.map(({ id }) => id),
    );
  };
  return (
    <Banner
      label="Unfinished run"
      actions={
        <Button small look="primary" onClick={() => void resume()}>
          Resume
        </Button>
      }
      onDismiss={() => workbench.dispatch((draft) => markDue(draft, due, false))}
    >
      A run stopped with {counted(due.length, 'case')} to go. What it finished is kept.
    </Banner>
  );
}

function DueCases(): ReactNode {
  const { draft } = useWorkbench();
  useSettledRevision();
  const due = draft.cases.filter(({ outputDue }) => outputDue).map(({ id }) => id);
  return due.length > 0 && <Offer due={due} />;
}

export function UnfinishedRun(): ReactNode {
  const mayBeDue = useView(
    ({ jobs, settings: { outputSource } }) =>
      jobs.length === 0 && !!outputSource && outputSource.kind !== 'column',
  );
  return mayBeDue && <DueCases />;
}
