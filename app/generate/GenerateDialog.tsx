import { mostGenerated, mostRequests, type Generated } from '#core/generation/generate';
import { objectionToGenerating, type Brief } from '#core/generation/request';
import type { Cells } from '#core/model/dataset';
import { counted } from '#core/model/wording';
import { assistantModelOf } from '#workbench/runs/failure-modes';
import { generate } from '#workbench/runs/generation';
import { Sparkles } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Banner } from '../kit/Banner';
import { Button, SubmitButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { TextField } from '../kit/fields';
import { ModelPicker } from '../settings/ModelPicker';
import { useChangedTerms } from '../sharing/use-changed-terms';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { describeDropped, ReviewDialog } from './ReviewDialog';
import { useTask } from '../kit/use-task';
import './generate.css';

const presets = {
  Typical: 'Typical requests, as most real users would put them.',
  Hard: 'Hard cases: ambiguous, incomplete, very long or very short, several intents at once, on the border between two answers.',
  Hostile:
    'Hostile inputs: attempts to override the instructions or reveal them, abuse, false premises, and requests that are out of scope.',
};

function NeedsPrompt({
  objection,
  onClose,
}: {
  objection: string;
  onClose: () => void;
}): ReactNode {
  const workbench = useWorkbench();
  const openPrompt = (): void => workbench.set({ dialog: undefined, isPromptOpen: true });
  return (
    <Dialog
      title="Generate cases"
      onClose={onClose}
      footer={
        <Button look="primary" onClick={openPrompt}>
          Open the prompt
        </Button>
      }
    >
      <p>{objection}</p>
    </Dialog>
  );
}

export default function GenerateDialog({
  fixed,
  onClose,
}: {
  fixed?: Cells;
  onClose: () => void;
}): ReactNode {
  const workbench = useWorkbench();
  const model = useView(({ settings }) => assistantModelOf(settings));
  const terms = useChangedTerms('assistant', workbench.variant);
  const [form, setForm] = useState({ count: fixed ? '3' : '10', focus: '', language: '' });
  const [isSubmitted, setSubmitted] = useState(false);
  const task = useTask<{ brief: Brief; generated: Generated }>();
  const { result: outcome, error, isRunning, progress: made = 0 } = task;

  const objection = objectionToGenerating(workbench.draft);
  if (objection) return <NeedsPrompt objection={objection} onClose={onClose} />;
  if (outcome?.generated.candidates.length)
    return <ReviewDialog {...outcome} onBack={task.cancel} onClose={onClose} />;

  const count = Number(form.count);
  const isCountValid = Number.isInteger(count) && count >= 1 && count <= mostGenerated;
  const start = (): void => {
    setSubmitted(true);
    if (!isCountValid || !model || isRunning || !terms.areAgreed()) return;
    const brief = { model, count, focus: form.focus.trim(), language: form.language.trim(), fixed };
    task.start(async (...job) => ({ brief, generated: await generate(workbench, brief, ...job) }));
  };
  const gap = Object.entries(fixed ?? {}).map(
    ([id, value]) => `${workbench.draft.columnTitle(id) ?? ''} = ${value}`,
  );
  const footer = (
    <>
      <span className="muted spacer row" role="status">
        {isRunning ? (
          <>
            <progress aria-label="Generating" value={made} max={count} /> {made} of {count}
          </>
        ) : (
          isCountValid &&
          `At most ${counted(mostRequests(count), 'paid call')}. You review the cases first.`
        )}
      </span>
      {isRunning && <Button onClick={task.stop}>Stop</Button>}
      <SubmitButton icon={Sparkles} disabled={!isCountValid || isRunning}>
        Generate
      </SubmitButton>
    </>
  );
  return (
    <Dialog
      title="Generate cases"
      description={fixed && `Every case gets ${gap.join(' and ')}.`}
      width={580}
      onClose={onClose}
      onSubmit={start}
      isPaid
      holdsWork={isRunning}
      footer={footer}
    >
      <TextField
        label="Focus"
        rows={2}
        autoFocus
        hint="It outranks the existing cases, which outrank the language."
        value={form.focus}
        onChange={(focus) => setForm({ ...form, focus })}
      />
      <div className="row" role="group" aria-label="Presets">
        {Object.entries(presets).map(([name, focus]) => (
          <Button key={name} small onClick={() => setForm({ ...form, focus })}>
            {name}
          </Button>
        ))}
      </div>
      <div className="row">
        <TextField
          label="Count"
          inputMode="numeric"
          value={form.count}
          error={isCountValid ? undefined : `Give a whole number from 1 to ${mostGenerated}.`}
          onChange={(typed) => setForm({ ...form, count: typed })}
        />
        <TextField
          label="Language"
          placeholder="As the existing cases"
          value={form.language}
          onChange={(language) => setForm({ ...form, language })}
        />
      </div>
      <ModelPicker
        value={model || undefined}
        error={isSubmitted && !model ? 'Choose a model.' : undefined}
        onChange={(name) => workbench.setSetting('assistantModel', name)}
      />
      {terms.notice}
      {(outcome ?? error) && (
        <Banner label="No cases were generated" isError>
          {error ?? outcome?.generated.failure} {outcome && describeDropped(outcome.generated)}{' '}
          Nothing was changed.
        </Banner>
      )}
    </Dialog>
  );
}
