import { objectionToPromotion, sourceOf, suitsEval } from '#core/evals/versions';
import { isKept } from '#core/model/variants';
import { listSome } from '#core/model/wording';
import { promote, reviseEval } from '#workbench/runs/evals';
import { notifyFailure } from '#workbench/session/notices';
import { useState, type ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { Button, SubmitButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { TextField } from '../kit/fields';
import { goToEvals } from '../routes';
import { useWorkbench } from '../sheet/workbench-context';
import { VariantNote } from '../variants/VariantNote';
import { useEvals } from './use-evals';

export default function PromoteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const workbench = useWorkbench();
  const { library } = useEvals(workbench.id);
  const [name, setName] = useState('');
  const [isBusy, setBusy] = useState(false);
  const objection = objectionToPromotion(workbench.draft);
  const kind = sourceOf(workbench.draft.settings).outputSource?.kind;
  const leftOut = workbench.draft.criteria.flatMap((each) =>
    suitsEval(each) ? [] : `“${each.config.name}”`,
  );
  const namesake = library?.evals.find((each) => each.name === name.trim());
  const isReady = !objection && name.trim() !== '' && !isBusy;
  const submit = (): void => {
    if (!isReady) return;
    setBusy(true);
    (namesake ? reviseEval(namesake.id, workbench) : promote(workbench, name.trim())).then(
      ({ id }) => goToEvals(workbench.id, id),
      (error: unknown) => {
        setBusy(false);
        notifyFailure(error);
      },
    );
  };
  return (
    <Dialog
      title="Promote to an eval"
      description={`An eval keeps a copy of the criteria${kind ? ` and the outputs’ ${kind}` : ''}, to run on this dataset’s cases and compare the runs. The sheet stays as it is.`}
      onClose={onClose}
      onSubmit={submit}
      footer={
        <SubmitButton disabled={!isReady}>{namesake ? 'Update the eval' : 'Promote'}</SubmitButton>
      }
    >
      <VariantNote />
      {isKept(workbench.draft.settings) && (
        <p role="note">
          The eval would have no source to run, as these outputs are kept. To promote another
          variant’s source, make it the main one first.
        </p>
      )}
      <TextField
        label="Name"
        autoFocus
        value={name}
        hint={
          namesake &&
          'This eval exists. It gets these criteria, and a new version if the source differs.'
        }
        onChange={setName}
      />
      {library && library.evals.length > 0 && (
        <div className="row wrapping path-choices">
          <span className="muted">Or update:</span>
          {library.evals.map((each) => (
            <Button key={each.id} small onClick={() => setName(each.name)}>
              {each.name}
            </Button>
          ))}
        </div>
      )}
      {!objection && leftOut.length > 0 && (
        <p className="muted">
          A run has one output for each case, so pairwise criteria stay in the sheet:{' '}
          {listSome(leftOut, 3)}.
        </p>
      )}
      <Failure label="Cannot promote" message={objection} />
    </Dialog>
  );
}
