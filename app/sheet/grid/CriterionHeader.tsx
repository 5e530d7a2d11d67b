import type { Criterion } from '#core/dataset/model';
import { passRate, type Tally } from '#core/grading/tally';
import { costsTokens } from '#core/grading/traits';
import { counted, formatCount, formatPercent } from '#core/wording';
import { CircleDollarSign, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { useView, useWorkbench } from '../workbench-context';
import type { Slot } from './use-layout';

function describeInFull({ pass, fail, error, skip }: Tally): string {
  const counts = `${formatCount(pass)} passed, ${formatCount(fail)} failed, ${formatCount(skip)} skipped`;
  return error > 0 ? `${counts}. Incomplete: ${counted(error, 'error')}` : counts;
}

function Results({ criterion }: { criterion: Criterion }): ReactNode {
  const { verdicts } = useWorkbench();
  const tally = useView(useShallow(() => verdicts.tally(criterion.id)));
  const rate = passRate(tally);
  return (
    <span className="header-note truncate" title={describeInFull(tally)}>
      {rate === undefined ? (
        '—'
      ) : (
        <>
          <strong>{formatPercent(rate)}</strong> · {formatCount(tally.pass)} of{' '}
          {formatCount(tally.pass + tally.fail)}
        </>
      )}
      {tally.error > 0 && (
        <span className="incomplete">
          {' '}
          · {formatCount(tally.error)} !<span className="visually-hidden"> incomplete</span>
        </span>
      )}
    </span>
  );
}

export function CriterionHeader({
  slot,
  criterion,
}: {
  slot: Slot;
  criterion: Criterion;
}): ReactNode {
  const workbench = useWorkbench();
  const hasCursor = useView((state) => state.active.column === slot.key);
  const isPaid = costsTokens(criterion.config);
  const cost = isPaid ? 'Costs tokens' : 'Free';
  return (
    <button
      type="button"
      className="header-lines criterion-button"
      data-header-button={slot.index}
      tabIndex={hasCursor ? 0 : -1}
      onClick={() => workbench.set({ dialog: { kind: 'criterion', id: criterion.id } })}
    >
      <span className="header-name row">
        <span className="truncate">{criterion.config.name}</span>
        <span className="cost row" role="img" aria-label={cost} title={cost}>
          {isPaid ? <CircleDollarSign /> : <Zap />}
        </span>
      </span>
      <Results criterion={criterion} />
    </button>
  );
}
