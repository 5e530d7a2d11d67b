import { answersFromColumn } from '#core/commands/column-answers';
import { readersOf } from '#core/commands/columns';
import { folded } from '#core/model/labels/answer-text';
import type { Edit } from '#core/model/change';
import type { Column, ColumnId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { titleOf } from '#core/model/names';
import { messageOf } from '#core/model/problem';
import { questionsOf, tie } from '#core/model/labels/questions';
import type { Steps } from '#core/model/lists/steps';
import { variantWith } from '#core/model/variants';
import { counted, listSome, quoted } from '#core/model/wording';
import { raterNamed, ratersOf } from '#core/raters/naming';
import { useMemo, useState, type ReactNode } from 'react';
import { SubmitButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { Checkbox, SelectField, TextField } from '../kit/fields';
import { InVariant } from '../sheet/InVariant';
import { useDialogEdit } from '../sheet/use-dialog-edit';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { asTags, formFor, likelyMeanings, valuesIn } from './column-form';
import { questionOf, type QuestionForm } from './question-form';
import { QuestionFields } from './QuestionFields';

interface Props {
  readonly column: ColumnId;
  readonly onClose: () => void;
}

const mostMeanings = 8;

function Form({ column, onClose }: { column: Column; onClose: () => void }): ReactNode {
  const workbench = useWorkbench();
  const { draft, rater: me } = workbench;
  const settings = useView((state) => state.settings);
  const values = useMemo(() => valuesIn(draft, column), [draft, column]);
  const readers = readersOf(draft, column);
  const [form, setForm] = useState<QuestionForm>(() => {
    const proposed = formFor(draft, column, values);
    return readers.length > 0 ? { ...proposed, name: `${proposed.name} answer` } : proposed;
  });
  const [choices, setChoices] = useState({
    into: '',
    by: '',
    variant: draft.variant,
    keepsColumn: readers.length > 0,
    meant: new Map<string, string>(),
  });
  const [refusal, setRefusal] = useState<string>();
  const editing = useDialogEdit();
  const choose = (changes: Partial<typeof choices>): void => {
    editing.cancel();
    setChoices({ ...choices, ...changes });
    setRefusal(undefined);
  };
  const change = (changes: Partial<QuestionForm>): void => {
    editing.cancel();
    setForm({
      ...form,
      ...changes,
      ...(changes.kind === 'tags' && { options: asTags(form.options) }),
    });
    setRefusal(undefined);
  };

  const questions = questionsOf(settings);
  const target = questions.find(({ id }) => id === choices.into) ?? questionOf(form);
  const between = target.about === 'pair' ? target.between : undefined;
  const asked = values.slice(0, mostMeanings);
  const meanings = between && new Map([...likelyMeanings(draft, asked, between), ...choices.meant]);
  const named = (id: string): { value: string; label: string } => ({
    value: id,
    label: variantWith(settings, id)?.name ?? 'A deleted variant',
  });

  function submit(): void {
    if (editing.progress) return;
    const name = choices.by.trim();
    const id = name ? raterNamed(name, [[me.id, me.name], ...ratersOf(draft.cases)]) : me.id;
    const rater = id === me.id ? me : { id, name };
    const source = { column, rater, meanings, keepsColumn: choices.keepsColumn };
    let outcome = '';
    let refused: string | undefined;
    function* answering(it: Draft): Steps<Edit> {
      try {
        const edit = yield* answersFromColumn(it, target, source);
        const rest =
          edit.leftOut > 0 ? ` Left out ${counted(edit.leftOut, 'case')} with no output.` : '';
        outcome = `Made ${counted(edit.count, 'answer')} to “${edit.question.name}”.${rest}`;
        return edit;
      } catch (error) {
        refused = messageOf(error);
        return { label: '', assignments: [] };
      }
    }
    editing.perform(workbench.of(choices.variant), 'Making answers', answering, (edit) => {
      setRefusal(refused);
      if (!edit) return;
      onClose();
      workbench.offerUndo(outcome);
    });
  }

  return (
    <Dialog
      title={`Use “${titleOf(column)}” as answers`}
      description="Answers are kept for each rater, and changing one puts no output out of date."
      width={560}
      onClose={onClose}
      onSubmit={submit}
      footer={editing.progress ?? <SubmitButton>Use as answers</SubmitButton>}
    >
      <div className="row">
        {questions.length > 0 && (
          <SelectField
            label="Question"
            value={choices.into}
            options={[
              { value: '', label: 'A new question' },
              ...questions.map(({ id, name }) => ({ value: id, label: name })),
            ]}
            onChange={(into) => choose({ into })}
          />
        )}
        {!choices.into && (
          <TextField
            label="Name"
            autoFocus
            value={form.name}
            onChange={(name) => change({ name })}
          />
        )}
        <TextField
          label="Answered by"
          placeholder="You"
          value={choices.by}
          onChange={(by) => choose({ by })}
        />
      </div>
      {!choices.into && <QuestionFields form={form} onChange={change} />}
      {target.about === 'output' && draft.variants.length > 1 && (
        <SelectField
          label="Whose outputs they judge"
          value={choices.variant}
          options={draft.variants.map(({ variant }) => named(variant))}
          onChange={(variant) => choose({ variant })}
        />
      )}
      {between && (
        <div className="row wrapping">
          {asked.map((value) => (
            <SelectField
              key={value}
              label={`${quoted(value)} means`}
              value={meanings?.get(folded(value)) ?? ''}
              options={[
                { value: '', label: 'Choose…' },
                ...between.map(named),
                { value: tie, label: 'A tie' },
              ]}
              onChange={(meaning) =>
                choose({ meant: new Map(choices.meant).set(folded(value), meaning) })
              }
            />
          ))}
        </div>
      )}
      {readers.length > 0 ? (
        <p className="field-note">The column stays, since it is used by {listSome(readers)}.</p>
      ) : (
        <Checkbox
          label="Keep the column too"
          checked={choices.keepsColumn}
          onChange={(keepsColumn) => choose({ keepsColumn })}
        />
      )}
      {refusal && (
        <div className="field" ref={(element) => element?.scrollIntoView({ block: 'nearest' })}>
          <p className="field-note" role="alert">
            {refusal}
          </p>
        </div>
      )}
    </Dialog>
  );
}

export default function UseAsAnswersDialog({ column: id, onClose }: Props): ReactNode {
  const column = useView(({ columns }) => columns.find((each) => each.id === id));
  if (!column) {
    return (
      <Dialog title="Use a column as answers" onClose={onClose}>
        <p>That column has been deleted.</p>
      </Dialog>
    );
  }
  return (
    <InVariant of="main">
      <Form column={column} onClose={onClose} />
    </InVariant>
  );
}
