import type { Eval, Version } from '#core/evals/model';
import { paidCallsPerCase } from '#core/grading/descriptors';
import { counted } from '#core/model/wording';
import { askingPoints } from '#core/prompt/render';
import { modelsCalled } from '#core/grading/models-called';
import { startRun } from '#workbench/runs/evals';
import { Play } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { SubmitButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { SelectField } from '../kit/fields';
import { goToSheet } from '../routes';
import { ChangedTerms } from '../sharing/ChangedTerms';
import { useTask } from '../kit/use-task';

function repeatOptions(usual: number): { value: string; label: string }[] {
  return [...new Set([1, 2, 3, 5, 10, usual])]
    .sort((a, b) => a - b)
    .map((count) => ({ value: String(count), label: count === 1 ? 'Once' : `${count} times` }));
}

interface RunDialogProps {
  readonly theEval: Eval;
  readonly version: Version;
  readonly caseCount: number;
  readonly usualRepeats: number;
  readonly onClose: () => void;
}

export function RunDialog({
  theEval,
  version,
  caseCount,
  usualRepeats,
  onClose,
}: RunDialogProps): ReactNode {
  const [chosen, setChosen] = useState<string>();
  const repeats = chosen ?? String(usualRepeats);
  const { isRunning, error, start } = useTask();
  const { prompt, request, outputSource } = version.source;
  const times = caseCount * Number(repeats);
  const perCase = theEval.criteria.reduce(
    (sum, { config }) => sum + paidCallsPerCase(config),
    prompt ? askingPoints(prompt.messages, prompt.turnByTurn).length : 0,
  );
  // A teammate can add cases or change the eval's judges while this is open.
  const judges = theEval.criteria.filter(({ config }) => paidCallsPerCase(config) > 0);
  const terms = { caseCount, judges: JSON.stringify(judges.map(({ config }) => config)) };
  const [checked, setChecked] = useState(terms);
  const changed = [
    ...(caseCount > checked.caseCount && (perCase > 0 || request) ? ['the number of cases'] : []),
    ...(terms.judges === checked.judges ? [] : ['the judges']),
  ];
  const called = modelsCalled(theEval.models, [prompt], judges);
  const run = (): void => {
    if (isRunning || changed.length > 0) return;
    start(async (signal) => {
      const { id } = await startRun(theEval, version, Number(repeats), signal);
      goToSheet(id);
    });
  };
  return (
    <Dialog
      title={`Run version ${version.number}`}
      description="The run keeps the cases, the version and the criteria as they are now."
      onClose={onClose}
      onSubmit={run}
      isPaid
      footer={
        <SubmitButton icon={Play} autoFocus>
          {isRunning ? 'Taking a snapshot…' : 'Start the run'}
        </SubmitButton>
      }
    >
      <SelectField
        label="Repeats"
        hint="A case passes only if every repeat does. One that both passes and fails is marked as flaky."
        value={repeats}
        options={repeatOptions(usualRepeats)}
        onChange={setChosen}
      />
      <p role="status">
        {counted(caseCount, 'case')}, holdout included:{' '}
        {perCase > 0 ? `up to ${counted(perCase * times, 'paid call')}` : 'no paid calls'}
        {outputSource?.kind === 'command' && `, and ${counted(times, 'run')} of the command`}
        {request && `, and ${counted(times, 'request')} to ${new URL(request.url).host}`}.
      </p>
      {called.length > 0 && (
        <p className="muted">It calls {new Intl.ListFormat('en').format(called)}.</p>
      )}
      <ChangedTerms changed={changed} onChecked={() => setChecked(terms)} />
      <Failure label="Cannot run" message={error} />
    </Dialog>
  );
}
