import type { CriterionConfig } from '#core/grading/criterion';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { percentage } from '../kit/notations';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { GateFields, RunFields } from './GateFields';
import { GateResult } from './GateResult';

function describeMinimums({ minPassRate, minMeanScore }: CriterionConfig): string {
  const parts = [
    minPassRate !== undefined && `pass rate ${percentage.write(minPassRate)}%`,
    minMeanScore !== undefined && `mean score ${minMeanScore}`,
  ].filter(Boolean);
  return parts.length > 0 ? `Lowest ${parts.join(', lowest ')}` : 'No minimum';
}

function CriterionMinimums(): ReactNode {
  const workbench = useWorkbench();
  const criteria = useView((state) => state.criteria);
  if (criteria.length === 0) return null;
  return (
    <section aria-label="Each criterion’s own minimums">
      <h3 className="eyebrow">Each criterion’s own minimums</h3>
      <ul>
        {criteria.map(({ id, config }) => (
          <li key={id} className="row">
            <bdi className="truncate">{config.name}</bdi>
            <span className="spacer muted">{describeMinimums(config)}</span>
            <Button
              look="quiet"
              small
              aria-label={`Edit ${config.name}`}
              onClick={() => workbench.set({ dialog: { kind: 'criterion', id } })}
            >
              Edit
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export default function GateDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const link = useView((state) => state.link);
  return (
    <Dialog
      title="Gate"
      description="What CI allows before it fails a run."
      width={link ? 1040 : 600}
      onClose={onClose}
    >
      <div className="gate-columns">
        {link && <GateResult link={link} />}
        <div className="stack">
          <section className="stack" aria-label="Rules">
            <p className="muted">
              Unless you limit broken cases or a drop, no case that passed in the baseline may
              break. With no rule and no baseline, every case must pass.
            </p>
            <GateFields />
            <RunFields />
          </section>
          <CriterionMinimums />
        </div>
      </div>
    </Dialog>
  );
}
