import { watchGate } from '#workbench/links/gate';
import { useEffect, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { outcomes, useGateCheck } from './use-gate-check';
import './gate.css';

export function GateChip(): ReactNode {
  const workbench = useWorkbench();
  useEffect(() => watchGate(workbench), [workbench]);
  const outcome = useGateCheck()?.outcome ?? 'checking';
  const isHidden = useView((state) => !!state.labelFirst);
  if (isHidden) return null;
  const { icon, words } = outcomes[outcome];
  // Not read aloud, as every edit changes it twice.
  return (
    <div role="status" aria-label="Gate status" aria-live="off">
      <Button
        look="quiet"
        icon={icon}
        className="gate-chip"
        data-outcome={outcome}
        title={words}
        onClick={() => workbench.set({ dialog: { kind: 'gate' } })}
      >
        {words}
      </Button>
    </div>
  );
}
