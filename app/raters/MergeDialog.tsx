import type { Incoming } from '#core/commands/incoming/incoming';
import { remediesFor } from '#core/formats/import-options';
import { outlineOf } from '#core/formats/outline/outline';
import type { AncestorChoice } from '#core/hand-over/closest';
import { counted } from '#core/model/wording';
import type { IncomingRequest } from '#core/raters/read-incoming';
import { readAncestor, readFileToMerge } from '#workbench/files/merge-file';
import { useState, type ReactNode } from 'react';
import { AncestorField } from '../files/AncestorField';
import { Failure } from '../kit/Banner';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { Field, SelectField } from '../kit/fields';
import { useWorkbench } from '../sheet/workbench-context';
import { MergePreview } from './MergePreview';
import { RaterQuestions } from './RaterQuestions';
import { useTaskFor } from '../kit/use-task';
import './raters.css';

interface AgainstProps {
  readonly request: IncomingRequest;
  readonly incoming: Incoming;
  readonly proposed: AncestorChoice;
  readonly onClose: () => void;
}

function AgainstAncestor({ request, incoming, proposed, onClose }: AgainstProps): ReactNode {
  const { id } = useWorkbench();
  const [ancestors, setAncestors] = useState(proposed);
  const { chosen } = ancestors;
  const {
    result: base,
    error,
    progress,
  } = useTaskFor(chosen, (name, signal, report: (share: number) => void) =>
    readAncestor(id, name, signal, report),
  );
  const hint = chosen
    ? 'What the file has changed since then comes in, and what you have changed stays.'
    : 'With no earlier state to tell who changed what, you choose wherever both have something.';
  return (
    <>
      {ancestors.candidates.length > 0 && (
        <AncestorField ancestors={ancestors} hint={hint} onChange={setAncestors} />
      )}
      {chosen && !base && !error && <progress aria-label="Comparing" value={progress} />}
      <Failure label="Cannot merge" message={error} />
      {(base ?? !chosen) && (
        <MergePreview
          key={chosen}
          incoming={incoming}
          base={base}
          file={{ request, isOwnFile: incoming.isOwnFile, ancestor: chosen }}
          onClose={onClose}
        />
      )}
    </>
  );
}

export default function MergeDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const workbench = useWorkbench();
  const { draft } = workbench;
  const [request, setRequest] = useState<IncomingRequest>();
  const {
    result: incoming,
    error,
    cause,
    progress,
  } = useTaskFor(request, (given, signal, report: (share: number) => void) =>
    readFileToMerge(workbench, given, signal, report),
  );
  return (
    <Dialog
      title="Merge a file"
      description="Bring in a colleague’s cases, ratings and answers. Nothing changes until you choose Merge."
      width={820}
      onClose={onClose}
      // Enter in a field must not merge, and a stray click must not lose the choices.
      onSubmit={() => undefined}
      holdsWork={incoming !== undefined}
    >
      <Field label="File" hint="A CSV, JSONL or golden JSON export, or a backup.">
        {(control) => (
          <input
            {...control}
            type="file"
            onChange={({ target }) => {
              const file = target.files?.[0];
              const options = { outline: outlineOf(draft.settings, draft.columns) };
              setRequest(file && { file, name: draft.settings.name, options });
            }}
          />
        )}
      </Field>
      {request && !incoming && !error && (
        <progress aria-label="Reading the file" value={progress} />
      )}
      {request && error && (
        <div className="merge-warning stack">
          <p role="alert">{error}</p>
          <div className="row">
            {remediesFor(cause).map(({ label, options }) => (
              <Button
                key={label}
                small
                onClick={() =>
                  setRequest({ ...request, options: { ...request.options, ...options } })
                }
              >
                {label}
              </Button>
            ))}
          </div>
        </div>
      )}
      {request && incoming?.datasets && incoming.datasets.length > 1 && (
        <SelectField
          label="Dataset in the backup"
          value={String(incoming.dataset)}
          options={incoming.datasets.map(({ name, caseCount }, index) => ({
            value: String(index),
            label: `${name} (${counted(caseCount, 'case')})`,
          }))}
          onChange={(index) => setRequest({ ...request, dataset: Number(index) })}
        />
      )}
      {request && incoming && (
        <RaterQuestions incoming={incoming}>
          {(named: Incoming) => (
            <AgainstAncestor
              request={request}
              incoming={named}
              proposed={incoming.ancestors}
              onClose={onClose}
            />
          )}
        </RaterQuestions>
      )}
    </Dialog>
  );
}
