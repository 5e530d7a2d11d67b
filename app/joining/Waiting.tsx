import type { ReactNode } from 'react';
import { Button } from '../kit/Button';

interface Props {
  readonly label: string;
  /** From 0 to 1. Before the first step and after the last, nobody knows how long it will be. */
  readonly done?: number;
  readonly onCancel: () => void;
}

export function Waiting({ label, done = 0, onCancel }: Props): ReactNode {
  return (
    <div className="row waiting">
      <span className="muted">{label}…</span>
      <progress aria-label={label} value={done > 0 && done < 1 ? done : undefined} />
      <Button small onClick={onCancel}>
        Cancel
      </Button>
    </div>
  );
}
