import { deleteCriterion, saveCriterion } from '#core/commands/criteria';
import { criterionTypeNames, descriptorOf, typeLabel } from '#core/grading/descriptors';
import type { CriterionId } from '#core/model/dataset';
import { titleOf } from '#core/model/names';
import { hasVariants, keyIn } from '#core/model/variants';
import { Trash2 } from 'lucide-react';
import { Fragment, useRef, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { Failure } from '../kit/Banner';
import { Button, SubmitButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { SelectField, TextField } from '../kit/fields';
import { useWorkbench } from '../sheet/workbench-context';
import { Amount, Toggle } from './controls';
import './criterion-dialog.css';
import { CriterionPreview } from './CriterionPreview';
import { ExpectedFields } from './ExpectedFields';
import { ExtractFields } from './ExtractFields';
import { typeForms } from './type-forms';
import { useCriterionForm } from './use-criterion-form';

interface Props {
  readonly id?: CriterionId;
  readonly against?: string;
  readonly onClose: () => void;
}

export default function CriterionDialog({ id, against, onClose }: Props): ReactNode {
  const workbench = useWorkbench();
  const form = useCriterionForm(workbench.draft, id, against);
  const fields = useRef<HTMLDivElement>(null);
  const { values } = form;
  const typeForm = typeForms[values.type];
  const criterion = workbench.draft.criterion(id ?? '');
  const offersPairwise =
    hasVariants(workbench.draft.settings) ||
    [values.type, criterion?.config.type].includes('pairwise');
  const typeOptions = criterionTypeNames
    .filter((type) => type !== 'pairwise' || offersPairwise)
    .map((value) => ({ value, label: typeLabel(value) }));

  const save = async (): Promise<void> => {
    const config = await form.submit();
    // The check took a moment, in which the dialog may have been closed, or saved by another click.
    if (!fields.current) return;
    if (config) {
      workbench.dispatch((draft) => saveCriterion(draft, config, id));
      const column = keyIn(id ?? workbench.draft.criteria.at(-1)?.id ?? '', workbench.variant);
      workbench.moveCursor({ ...workbench.state.active, column });
      return flushSync(onClose);
    }
    const invalid = fields.current.querySelector<HTMLElement>('[aria-invalid]');
    invalid?.closest('details')?.setAttribute('open', '');
    invalid?.focus();
  };
  const remove = (): void => {
    if (criterion && workbench.dispatch(() => deleteCriterion(criterion))) {
      workbench.offerUndo(`Deleted the criterion “${criterion.config.name}”.`);
    }
    onClose();
  };

  return (
    <Dialog
      title={id ? 'Edit criterion' : 'New criterion'}
      width={920}
      onClose={onClose}
      onSubmit={() => void save()}
      footer={
        <>
          {criterion && (
            <Button look="danger" icon={Trash2} onClick={remove}>
              Delete
            </Button>
          )}
          <span className="spacer" />
          <Button onClick={onClose}>Cancel</Button>
          <SubmitButton>Save</SubmitButton>
        </>
      }
    >
      <Failure label="Changed elsewhere" message={form.warning} />
      <div className="criterion-editor">
        <div className="stack" ref={fields}>
          {criterion?.inferred && (
            <p className="muted" role="note">
              <strong>Inferred</strong> from an imported file, so it may grade differently than the
              original did. Check it, then save it to remove this mark.
            </p>
          )}
          <div className="row">
            <TextField
              label="Name"
              placeholder={form.defaultName}
              value={values.name}
              error={form.errorAt('name')}
              onChange={(name) => form.change({ name })}
            />
            <SelectField
              label="Type"
              hint={typeForm.summary}
              value={values.type}
              options={typeOptions}
              onChange={form.changeType}
            />
          </div>
          <ExtractFields
            subject="Output"
            extract={values.extract}
            error={form.errorAt('extract')}
            onChange={(extract) => form.change({ extract })}
          />
          <Fragment key={values.type}>
            {descriptorOf(form.values).expects && <ExpectedFields form={form} />}
            {typeForm.fields(form)}
          </Fragment>
          <Toggle form={form} field="negate" label="Negate: pass when the check fails" />
          <SelectField
            label="Cases to grade"
            value={typeof values.onlyIf === 'string' ? values.onlyIf : ''}
            options={[
              { value: '', label: 'All' },
              ...workbench.draft.columns.map((column) => ({
                value: column.name,
                label: `Those with text in ${titleOf(column)}`,
              })),
            ]}
            onChange={(column) => form.change({ onlyIf: column || undefined })}
          />
          <details
            open={(criterion?.config.minPassRate ?? criterion?.config.minMeanScore) !== undefined}
          >
            <summary>Limits for CI</summary>
            <div className="row">
              <Amount
                form={form}
                field="minPassRate"
                label="Lowest pass rate"
                hint="From 0 to 1."
              />
              <Amount
                form={form}
                field="minMeanScore"
                label="Lowest mean score"
                hint="From 0 to 1."
              />
            </div>
          </details>
        </div>
        <CriterionPreview config={form.config} />
      </div>
    </Dialog>
  );
}
