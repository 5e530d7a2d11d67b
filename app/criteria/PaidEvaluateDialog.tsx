import { costsTokens, descriptorOf } from '#core/grading/descriptors';
import { keyIn, variantsOf } from '#core/model/variants';
import { counted, formatCount } from '#core/model/wording';
import { evaluate } from '#workbench/runs/evaluate';
import {
  casesIn,
  criteriaIn,
  holdoutLeftOut,
  paidCallsFor,
  paidWorkIn,
  variantsIn,
} from '#workbench/runs/evaluate-scope';
import type { Scope } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';
import { useMemo, useState, type ReactNode } from 'react';
import { Button, SubmitButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { Checkbox, SelectField } from '../kit/fields';
import { useChangedTerms } from '../sharing/use-changed-terms';
import { useWorkbench } from '../sheet/workbench-context';
import './criterion-dialog.css';

interface Props {
  readonly scope: Scope;
  readonly onClose: () => void;
}

/** With each case and criterion named, so that what a teammate adds later is no part of it. */
function spelledOut(workbench: Workbench, scope: Scope): Scope {
  const cases = variantsIn(workbench, scope).flatMap((own) => casesIn(own, scope));
  return {
    caseIds: [...new Set(cases.map(({ id }) => id))],
    criterionIds: criteriaIn(workbench, scope).map(({ id }) => id),
  };
}

export default function PaidEvaluateDialog({ scope: asked, onClose }: Props): ReactNode {
  const workbench = useWorkbench();
  const variants = variantsOf(workbench.draft.settings);
  const [scope, setScope] = useState(asked);
  const [only = '', second] = scope.variants ?? [workbench.variant];
  const [withHoldout, setWithHoldout] = useState(asked.withHoldout ?? false);
  const { revision, notice, areAgreed, noteChange, noteStart } = useChangedTerms('grading');
  const { all, missing, held, shown } = useMemo(
    () => ({
      all: paidWorkIn(workbench, { ...scope, withHoldout, onlyMissing: false }),
      missing: paidWorkIn(workbench, { ...scope, withHoldout, onlyMissing: true }),
      held: holdoutLeftOut(workbench, { ...scope, withHoldout: false }).length,
      shown: workbench.state.share && {
        revision,
        scope: spelledOut(workbench, { ...scope, withHoldout }),
      },
    }),
    [workbench, scope, withHoldout, revision],
  );
  const canSpare = paidCallsFor(missing) < paidCallsFor(all);
  const [onlyMissing, setOnlyMissing] = useState(
    scope.onlyMissing ?? (canSpare && paidCallsFor(missing) > 0),
  );
  const work = onlyMissing ? missing : all;
  const free = criteriaIn(workbench, scope).filter(({ config }) => !costsTokens(config));
  const start = (changes: Scope): void => {
    const agreed = { ...scope, ...shown?.scope, ...changes, withHoldout, confirmed: true };
    const calls = shown ? paidCallsFor(paidWorkIn(workbench, agreed)) : 0;
    if (calls > paidCallsFor(work)) noteChange('the number of calls');
    if (calls > 0 && !areAgreed()) return;
    const paidIn = (within: Scope): number =>
      criteriaIn(workbench, within).filter(({ config }) => costsTokens(config)).length;
    if (calls > 0 && paidIn(agreed) === paidIn({})) noteStart();
    onClose();
    void evaluate(workbench, agreed);
  };
  return (
    <Dialog
      title="Evaluate with a model"
      onClose={onClose}
      onSubmit={() => start({ onlyMissing })}
      isPaid
      footer={
        <>
          {free.length > 0 && (
            <Button onClick={() => start({ criterionIds: free.map(({ id }) => id) })}>
              Only the free criteria
            </Button>
          )}
          <span className="spacer" />
          <Button onClick={onClose}>Cancel</Button>
          <SubmitButton autoFocus>Evaluate</SubmitButton>
        </>
      }
    >
      {variants.length > 1 && (
        <SelectField
          label="Variants"
          value={second ? '' : only}
          options={[
            { value: '', label: `All ${variants.length}` },
            ...variants.map(({ id, name }) => ({ value: id, label: name })),
          ]}
          onChange={(chosen) =>
            setScope({ ...scope, variants: chosen ? [chosen] : variants.map(({ id }) => id) })
          }
        />
      )}
      {notice}
      <p aria-live="polite">
        This makes up to <strong>{counted(paidCallsFor(work), 'paid call')}</strong>. The outputs
        stay as they are.
      </p>
      <ul className="paid-calls">
        {work.map((each) => {
          const { id, config } = each.criterion;
          const count = paidCallsFor([each]);
          return (
            <li key={keyIn(id, each.variant)} className="row">
              {second && (
                <strong className="truncate">
                  {variants.find((it) => it.id === each.variant)?.name}
                </strong>
              )}
              <span className="truncate">{config.name}</span>
              <span className="truncate spacer muted">{'model' in config && config.model}</span>
              {descriptorOf(config).casesPerCall !== 1
                ? `${formatCount(count)}, in batches`
                : formatCount(count)}
            </li>
          );
        })}
      </ul>
      {canSpare && (
        <Checkbox
          label="Only the cases that lack a verdict or have an error"
          checked={onlyMissing}
          onChange={setOnlyMissing}
        />
      )}
      {held > 0 && (
        <Checkbox
          label={`Include ${counted(held, 'holdout case')}`}
          checked={withHoldout}
          onChange={setWithHoldout}
        />
      )}
    </Dialog>
  );
}
