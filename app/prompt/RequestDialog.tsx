import { mapOutput } from '#core/prompt/http';
import { requestWarnings } from '#core/prompt/warnings';
import { askToRun } from '#workbench/runs/run-cells';
import type { ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { Button, SubmitButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { TextField } from '../kit/fields';
import { useFollowingForm } from '../kit/use-following-form';
import { UnsharedNote } from '../links/UnsharedNote';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { VariantNote } from '../variants/VariantNote';
import { objectionToRequest, requestOf, valuesOf } from './request-form';
import { RequestFields } from './RequestFields';
import { RequestTrial } from './RequestTrial';

const sampleSize = 20;

export default function RequestDialog({ onClose }: { onClose: () => void }): ReactNode {
  const workbench = useWorkbench();
  const { columns, cases } = workbench.draft;
  const stored = useView(({ settings }) => settings.request);
  const form = { ...valuesOf(stored), jsonPath: stored?.jsonPath ?? '' };
  const [values, setValues, warning] = useFollowingForm(form, () => form);
  const { jsonPath } = values;
  const request = { ...requestOf(values), jsonPath: jsonPath.trim() || undefined };
  const objection = objectionToRequest(values, columns);
  const save = (): void => {
    workbench.setSetting('request', request);
    onClose();
  };
  const saveAndRun = (): void => {
    if (objection) return;
    save();
    void askToRun(workbench, 'request');
  };
  return (
    <Dialog
      title="Outputs from an HTTP request"
      description="Each case is sent to your application, and its reply is the output."
      width={980}
      onClose={onClose}
      onSubmit={saveAndRun}
      footer={
        <>
          <span className="muted spacer">{values.url && objection}</span>
          <Button disabled={!!objection} onClick={save}>
            Save
          </Button>
          <SubmitButton disabled={!!objection}>Save and make outputs</SubmitButton>
        </>
      }
    >
      <VariantNote />
      <UnsharedNote of="request" />
      <Failure label="Changed elsewhere" message={warning} />
      <div className="request-editor">
        <div className="stack">
          <RequestFields values={values} onChange={(next) => setValues({ ...next, jsonPath })} />
          {requestWarnings(request, columns, cases.slice(0, sampleSize)).map((text) => (
            <div key={text} className="prompt-warning" role="note">
              {text}
            </div>
          ))}
          <TextField
            label="Path of the output"
            hint="Optional: one field of a JSON reply."
            placeholder="$.answer"
            mono
            value={jsonPath}
            onChange={(path) => setValues({ ...values, jsonPath: path })}
          />
        </div>
        <RequestTrial
          request={request}
          objection={objection}
          map={(reply) => mapOutput(request, reply)}
        />
      </div>
    </Dialog>
  );
}
