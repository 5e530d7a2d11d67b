import { countProgress, type TeamProgress } from '#core/team/progress';
import { totalling, type TeamTotals } from '#core/team/totals';
import { labellerOf } from '#workbench/editing/team';
import { finishSteps } from '#workbench/session/steps';
import { useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react';
import { useTask } from '../kit/use-task';
import { useSettledRevision, useView, useWorkbench } from '../sheet/workbench-context';

interface Count<Result> {
  /** While it is counted again, the one before. */
  readonly result?: Result;
  readonly isRunning?: boolean;
  readonly error?: string;
}

/**
 * A pass over every case that lets the page paint, made again whenever `key` changes. One that is
 * under way ends first, or a team that never pauses would never see a result.
 */
export function useCount<Result>(
  key: unknown,
  count: () => Generator<undefined, Result>,
): Count<Result> {
  const { start, result, earlier, isRunning, error } = useTask<Result>();
  const [wanted, setWanted] = useState(key);
  if (wanted !== key && !isRunning) setWanted(key);
  const restart = useEffectEvent(() => start((signal) => finishSteps(count(), signal)));
  useEffect(() => restart(), [wanted]);
  return { result: result ?? earlier, isRunning, error };
}

/** Counted from the cases whenever edits pause, whoever made them. */
export function useTeam(): Count<TeamProgress> {
  const workbench = useWorkbench();
  const me = useView(() => labellerOf(workbench));
  const revision = useSettledRevision('progressRevision');
  const key = useMemo(() => [me, revision], [me, revision]);
  return useCount(key, () => countProgress(workbench.draft, me));
}

/** So few changed cases are counted while rendering, and are painted with the other figures. */
const mostCountedAtOnce = 200;

function resultWithin<Result>(
  most: number,
  steps: Generator<undefined, Result>,
): Result | undefined {
  for (let taken = 0; taken <= most; taken++) {
    const step = steps.next();
    if (step.done) return step.value;
  }
  return undefined;
}

export function useTeamTotals(): TeamTotals | undefined {
  const workbench = useWorkbench();
  const me = useView(() => labellerOf(workbench));
  const revision = useSettledRevision('progressRevision');
  const { settings } = workbench.draft.of();
  // eslint-disable-next-line react-hooks/exhaustive-deps -- the draft changes in place
  const count = useMemo(() => totalling(workbench, me), [workbench, me, settings]);
  // eslint-disable-next-line react-hooks/exhaustive-deps -- the draft changes in place
  const atOnce = useMemo(() => resultWithin(mostCountedAtOnce, count()), [count, revision]);
  const [last, setLast] = useState(atOnce);
  if (atOnce && atOnce !== last) setLast(atOnce);
  const key = useMemo(() => !atOnce && [count, revision], [atOnce, count, revision]);
  useCount(key, function* () {
    if (key) setLast(yield* count());
  });
  return last;
}

/** In place of a count that has no result. */
export function Counting({ error }: { readonly error?: string }): ReactNode {
  return error ? <p role="alert">{error}</p> : <progress aria-label="Counting" />;
}
