import { setRetrieval } from '#core/commands/prompt';
import { hasData, type Column, type ColumnId } from '#core/model/dataset';
import { titleOf } from '#core/model/names';
import type { Retrieval } from '#core/model/prompt';
import { counted } from '#core/model/wording';
import { mapRetrieved } from '#core/prompt/http';
import { fetchColumn } from '#workbench/runs/retrieval';
import { useState, type ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { RadioGroup, TextField } from '../kit/fields';
import { useFollowingForm } from '../kit/use-following-form';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { objectionToRequest, requestOf, valuesOf, type RequestValues } from './request-form';
import { RequestFields } from './RequestFields';
import { RequestTrial } from './RequestTrial';

const types = [
  { value: 'typed', label: 'Typed or pasted' },
  { value: 'retrieved', label: 'Fetched over HTTP' },
] as const;
const mappingFields = [
  { field: 'items', label: 'Items path', placeholder: '$.results' },
  { field: 'text', label: 'Text field', placeholder: 'content' },
  { field: 'score', label: 'Score field', placeholder: 'Optional' },
  { field: 'source', label: 'Source field', placeholder: 'Optional' },
] as const;

interface Form extends RequestValues {
  readonly type: 'typed' | 'retrieved';
  readonly mapping: Omit<Retrieval, 'request'>;
}

function formOf({ retrieval }: Column): Form {
  const { request, ...mapping } = retrieval ?? {};
  return { ...valuesOf(request), type: retrieval ? 'retrieved' : 'typed', mapping };
}

function Editor({ column, onClose }: { column: Column; onClose: () => void }): ReactNode {
  const workbench = useWorkbench();
  const { columns, cases } = workbench.draft;
  const [values, setValues, warning] = useFollowingForm(formOf(column), () => formOf(column));
  const { type, mapping } = values;
  const change = (changes: Partial<Form>): void => setValues({ ...values, ...changes });
  const retrieval: Retrieval = { ...mapping, request: requestOf(values), dynamic: undefined };
  const objection = objectionToRequest(
    values,
    columns.filter(({ id }) => id !== column.id),
  );
  const [ids] = useState(() => cases.filter(hasData).map(({ id }) => id));
  const save = (saved?: Retrieval) => () => {
    workbench.dispatch(() => setRetrieval(column, saved));
    onClose();
  };
  const precompute = (): void => {
    onClose();
    void fetchColumn(workbench, column, retrieval, ids);
  };
  const retrievedFooter = (
    <>
      <span className="muted spacer">
        {(values.url && objection) ||
          `Precomputing makes ${counted(ids.length, 'request')} now and replaces the column’s cells.`}
      </span>
      <Button disabled={!!objection} onClick={save({ ...retrieval, dynamic: true })}>
        Refresh on every run
      </Button>
      <Button look="primary" disabled={!!objection} onClick={precompute}>
        Precompute all
      </Button>
    </>
  );
  return (
    <Dialog
      title={`Type of the column “${titleOf(column)}”`}
      width={type === 'typed' ? 480 : 980}
      onClose={onClose}
      onSubmit={() => undefined}
      footer={
        type === 'typed' ? (
          <Button look="primary" onClick={save()}>
            Save
          </Button>
        ) : (
          retrievedFooter
        )
      }
    >
      <Failure label="Changed elsewhere" message={warning} />
      <RadioGroup
        label="Its cells are"
        value={type}
        options={types}
        onChange={(chosen) => change({ type: chosen })}
      />
      {type === 'retrieved' && (
        <div className="request-editor">
          <div className="stack">
            <RequestFields values={values} onChange={change} />
            <div className="prompt-parameters">
              {mappingFields.map(({ field, ...text }) => (
                <TextField
                  key={field}
                  {...text}
                  mono
                  value={mapping[field] ?? ''}
                  onChange={(path) =>
                    change({ mapping: { ...mapping, [field]: path || undefined } })
                  }
                />
              ))}
            </div>
          </div>
          <RequestTrial
            request={retrieval.request}
            objection={objection}
            map={(reply) => mapRetrieved(retrieval, reply)}
          />
        </div>
      )}
    </Dialog>
  );
}

export default function ColumnTypeDialog({
  id,
  onClose,
}: {
  id: ColumnId;
  onClose: () => void;
}): ReactNode {
  const workbench = useWorkbench();
  const column = useView(() => workbench.draft.column(id));
  return column && <Editor column={column} onClose={onClose} />;
}
