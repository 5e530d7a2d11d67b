import type { Carried } from '#core/commands/incoming/carry-answers';
import {
  deleteQuestion,
  describeMisfits,
  objectionToQuestion,
  saveQuestion,
} from '#core/commands/questions';
import type { Draft } from '#core/model/draft';
import { questionsOf, type QuestionId } from '#core/model/labels/questions';
import { counted } from '#core/model/wording';
import { useMemo, useState, type ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { Button, SubmitButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { Checkbox, TextField } from '../kit/fields';
import { useFollowingForm } from '../kit/use-following-form';
import { useDialogEdit } from '../sheet/use-dialog-edit';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { formOf, questionOf, renamedIn } from './question-form';
import { QuestionFields } from './QuestionFields';

interface Props {
  readonly id?: QuestionId;
  readonly onClose: () => void;
}

interface Refusal {
  readonly text: string;
  /** How many answers saving would clear. */
  readonly misfits?: number;
}

const insteadOfChanging =
  'This edit would change some of them. You can still add options or widen a scale, or add a new question.';

export default function QuestionDialog({ id, onClose }: Props): ReactNode {
  const workbench = useWorkbench();
  const { draft } = workbench;
  const stored = useView(({ settings }) => questionsOf(settings).find((each) => each.id === id));
  const [form, setForm, warning] = useFollowingForm(
    useMemo(() => stored && formOf(draft, stored), [draft, stored]),
    () => formOf(draft),
  );
  const [refusal, setRefusal] = useState<Refusal>();
  /** How many answers the user has agreed to clear. */
  const [agreed, setAgreed] = useState(0);
  const editing = useDialogEdit();
  const change = (changes: Partial<typeof form>): void => {
    editing.cancel();
    setForm({ ...form, ...changes });
    setRefusal(undefined);
    setAgreed(0);
  };

  function save(): void {
    if (editing.progress) return;
    const asked = questionOf(form, stored?.width);
    const objection = objectionToQuestion(draft, asked, id);
    if (objection) return setRefusal({ text: objection });
    const revision = { renamed: renamedIn(form), clearsMisfits: true };
    let refused: Refusal | undefined;
    function* saving(it: Draft): ReturnType<typeof saveQuestion> {
      const edit = yield* saveQuestion(it, asked, id, revision);
      refused = refusalOf(edit);
      return refused ? { ...edit, assignments: [] } : edit;
    }
    editing.perform(workbench, 'Saving the question', saving, (edit) => {
      setRefusal(refused);
      if (!edit) return;
      onClose();
      const { question, misfits } = edit;
      const { name, about, kind } = question;
      const where = about === 'pair' ? 'review mode' : 'the inspector or review mode';
      const how = kind === 'text' ? 'Type the answers' : 'Answer it with number keys';
      if (!stored) workbench.offerUndo(`Added “${name}”. ${how} in ${where}.`);
      else if (misfits.length > 0)
        workbench.offerUndo(`Saved “${name}” and cleared ${counted(misfits.length, 'answer')}.`);
    });
  }

  function refusalOf({ assignments, misfits }: Carried): Refusal | undefined {
    // Before the offer to clear answers, which could not be kept.
    const forbidden = workbench.sheet.objections.team?.(
      assignments.filter(({ to }) => to !== 'question'),
    );
    if (forbidden) return { text: `${forbidden} ${insteadOfChanging}` };
    if (misfits.length <= agreed) return undefined;
    return { text: describeMisfits(misfits), misfits: misfits.length };
  }

  function remove(): void {
    if (!stored) return;
    editing.perform(
      workbench,
      'Deleting the question',
      (it) => deleteQuestion(it, stored),
      (edit) => {
        if (!edit) return;
        onClose();
        workbench.offerUndo(`Deleted “${stored.name}” and its answers.`);
      },
    );
  }

  return (
    <Dialog
      title={id ? 'Edit the question' : 'Add a question'}
      description="It is a column that each rater answers for themselves, beside good and bad."
      width={560}
      onClose={onClose}
      onSubmit={save}
      footer={
        editing.progress ?? (
          <>
            {stored && (
              <Button look="danger" onClick={remove}>
                Delete question
              </Button>
            )}
            <span className="spacer" />
            <SubmitButton>{id ? 'Save' : 'Add question'}</SubmitButton>
          </>
        )
      }
    >
      <Failure label="Changed elsewhere" message={warning} />
      <TextField
        label="Name"
        placeholder="Tone"
        autoFocus
        value={form.name}
        onChange={(name) => change({ name })}
      />
      <QuestionFields form={form} onChange={change} />
      <TextField
        label="Guidance"
        hint="Optional. Raters read it under the name."
        rows={1}
        value={form.guidance}
        onChange={(guidance) => change({ guidance })}
      />
      {refusal && (
        <div className="field" ref={(element) => element?.scrollIntoView({ block: 'nearest' })}>
          <p className="field-note" role="alert">
            {refusal.text}
          </p>
          {refusal.misfits && (
            <Checkbox
              label={`Clear ${counted(refusal.misfits, 'answer')} and save anyway`}
              checked={agreed === refusal.misfits}
              onChange={(isOn) => setAgreed(isOn ? (refusal.misfits ?? 0) : 0)}
            />
          )}
        </div>
      )}
    </Dialog>
  );
}
