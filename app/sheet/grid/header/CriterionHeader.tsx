import { costsTokens, showsScore } from '#core/grading/descriptors';
import { meanScore, passRate, type Tally } from '#core/grading/tally';
import type { Criterion } from '#core/model/dataset';
import { counted, formatCount, formatPercent } from '#core/model/wording';
import { evaluate } from '#workbench/runs/evaluate';
import { CircleDollarSign, Pencil, Play, RotateCw, Scale, Zap } from 'lucide-react';
import { lazy, Suspense, type ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { IconMark } from '../../../kit/IconMark';
import { MenuItem } from '../../../kit/Menu';
import { useView, useWorkbench } from '../../workbench-context';
import { ColumnMenu } from './ColumnMenu';
import type { Slot } from '../use-layout';

const PreferenceFigure = lazy(() => import('../../../preference/PreferenceFigure'));

function describeInFull({ pass, fail, error, skip }: Tally): string {
  const counts = `${formatCount(pass)} passed, ${formatCount(fail)} failed, ${formatCount(skip)} skipped`;
  return error > 0 ? `${counts}. Incomplete: ${counted(error, 'error')}` : counts;
}

function Results({ criterion }: { criterion: Criterion }): ReactNode {
  const { verdicts } = useWorkbench();
  const tally = useView(useShallow(() => verdicts.tally(criterion.id)));
  const rate = passRate(tally);
  const mean = showsScore(criterion.config) ? meanScore(tally) : undefined;
  // Counting verdicts in and out again can leave a sum a hair below zero.
  const meanNote = mean === undefined ? '' : ` · mean ${Math.abs(mean).toFixed(2)}`;
  return (
    <span className="header-note truncate" title={describeInFull(tally) + meanNote}>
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
      {meanNote}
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
  const isPaid = costsTokens(criterion.config);
  const isPairwise = criterion.config.type === 'pairwise';
  const cost = isPaid ? 'Costs tokens' : 'Free';
  const edit = (): void => workbench.set({ dialog: { kind: 'criterion', id: criterion.id } });
  const title = (
    <button type="button" className="header-lines criterion-button" tabIndex={-1} onClick={edit}>
      <span className="header-name row">
        <span className="truncate">{criterion.config.name}</span>
        {criterion.inferred && (
          <span className="header-note header-badge" title="Guessed from an imported file">
            Inferred
          </span>
        )}
        <IconMark className="cost row" icon={isPaid ? CircleDollarSign : Zap} label={cost} />
      </span>
      {isPairwise ? (
        <Suspense>
          <PreferenceFigure of={criterion} />
        </Suspense>
      ) : (
        <Results criterion={criterion} />
      )}
    </button>
  );
  return (
    <ColumnMenu slot={slot} title={title}>
      <MenuItem icon={Pencil} onSelect={edit}>
        Edit or delete
      </MenuItem>
      <MenuItem
        icon={Play}
        onSelect={() => void evaluate(workbench, { criterionIds: [criterion.id] })}
      >
        Grade all outputs
      </MenuItem>
      {isPaid && (
        <MenuItem
          icon={RotateCw}
          onSelect={() =>
            void evaluate(workbench, { criterionIds: [criterion.id], onlyMissing: true })
          }
        >
          Grade missing and errors
        </MenuItem>
      )}
      {isPairwise ? (
        <MenuItem
          icon={Scale}
          onSelect={() =>
            workbench.set({ dialog: { kind: 'preference', criterion: criterion.id } })
          }
        >
          Win rates
        </MenuItem>
      ) : (
        <MenuItem
          icon={Scale}
          onSelect={() => workbench.set({ dialog: { kind: 'tuning', id: criterion.id } })}
        >
          {criterion.config.type === 'judge' ? 'Tune this judge' : 'Compare with ratings'}
        </MenuItem>
      )}
    </ColumnMenu>
  );
}
