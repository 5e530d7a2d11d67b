import { CaseCounts } from '#core/model/case-counts';
import { hasQuestions, pairAsked, stageHere } from '#workbench/editing/asking';
import { useMemo } from 'react';
import { useSettledRevision, useView, useWorkbench } from '../sheet/workbench-context';

interface Progress {
  /** The cases in view that ask anything. */
  readonly asked: number;
  /** By this user. */
  readonly done: number;
  /** Whether there is nothing to give but good or bad. */
  readonly isOfRatings: boolean;
}

export function useProgress(): Progress {
  const workbench = useWorkbench();
  const viewIds = useView((state) => state.viewIds);
  const pair = useView(() => pairAsked(workbench));
  const revision = useSettledRevision();
  const { state, viewer, labelFirst, canAnswer } = workbench;
  const counts = useMemo(
    () => new CaseCounts(({ id }) => [stageHere(workbench, id)]),
    // eslint-disable-next-line react-hooks/exhaustive-deps -- `stageHere` reads them
    [workbench, state.settings, pair, viewer, labelFirst, canAnswer],
  );
  return useMemo(() => {
    const { draft } = workbench;
    counts.count(viewIds === draft.caseIds ? draft.cases : draft.casesWith(viewIds));
    const done = counts.of('done');
    return { asked: done + counts.of('open'), done, isOfRatings: !hasQuestions(workbench) };
    // eslint-disable-next-line react-hooks/exhaustive-deps -- the draft changes in place
  }, [workbench, viewIds, counts, revision]);
}
