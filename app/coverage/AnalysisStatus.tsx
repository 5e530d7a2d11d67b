import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import type { AnalysisState } from './use-analysis';

interface AnalysisStatusProps {
  /** What is being done: "Looking for duplicates". */
  readonly label: string;
  readonly state: AnalysisState<unknown>;
}

/** Progress with Cancel, or why there is no result. */
export function AnalysisStatus({ label, state }: AnalysisStatusProps): ReactNode {
  const { progress, failure, isCancelled, setCancelled } = state;
  if (failure !== undefined) return <span role="alert">{failure}</span>;
  if (progress === undefined && !isCancelled) return null;
  return (
    <span className="row">
      {isCancelled ? (
        <span className="muted">Cancelled</span>
      ) : (
        <progress aria-label={label} title={label} value={progress || undefined} />
      )}
      <Button look="quiet" small onClick={() => setCancelled(!isCancelled)}>
        {isCancelled ? 'Start again' : 'Cancel'}
      </Button>
    </span>
  );
}
