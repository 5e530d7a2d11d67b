import { toggleRating } from '#core/commands/ratings';
import type { Edit } from '#core/model/change';
import type { CaseId, RatingValue } from '#core/model/dataset';
import { isRatedBy, settlement } from '#core/model/labels/ratings';
import { notify, notifyFailure } from '#workbench/session/notices';
import type { Workbench } from '#workbench/session/workbench';
import { advanceIfDone, allRated, isDoneHere, nextOpen } from './asking';

/**
 * Rates the cases, or clears the rating if they all have it already. In a panel, auto-advance waits
 * for the case's questions too.
 */
export function rate(
  workbench: Workbench,
  ids: readonly CaseId[],
  value: RatingValue,
  { isInPanel = false, takenBack }: { isInPanel?: boolean; takenBack?: AbortSignal } = {},
): void {
  if (workbench.labelFirst === 'expected')
    return notify({ text: 'Outputs are hidden. Choose “Show everything” to rate them.' });
  if (!ids.some((id) => workbench.draft.case(id)?.output)) {
    return notify({
      text: `There is no output to rate.${workbench.limitedTo ? '' : ' Choose “Use as outputs” in a column’s menu to fill them.'}`,
    });
  }
  const wasDone = isInPanel && ids.every((id) => isDoneHere(workbench, id));
  const goOn = (edit: Edit | undefined): void => {
    const only = ids.length === 1 ? workbench.draft.case(ids[0] as CaseId) : undefined;
    if (!edit || !only) return;
    if (!workbench.labelFirst && isRatedBy(only, settlement))
      notify({
        text: 'Your rating is saved. The sheet shows the case’s settlement until you reopen it.',
      });
    if (isInPanel) advanceIfDone(workbench, only.id, wasDone);
    else if (workbench.state.preferences.autoAdvance && isRatedBy(only, workbench.viewer))
      advanceFrom(workbench, only.id);
  };
  const { rater } = workbench;
  void workbench.perform('Rating', (draft) => toggleRating(draft, ids, rater, value), goOn, {
    signal: takenBack,
  });
}

function advanceFrom(workbench: Workbench, id: CaseId): void {
  const { draft, viewer, state } = workbench;
  const row = nextOpen(workbench, id, (each) => {
    const next = draft.case(each);
    return !!next?.output && !isRatedBy(next, viewer);
  });
  if (row !== undefined) workbench.moveCursor({ ...state.active, row });
  else notify({ text: allRated });
}

/** Makes the cases' outputs their expected values, as one undo step. */
export function acceptOutputs(
  workbench: Workbench,
  ids: readonly CaseId[],
  takenBack?: AbortSignal,
): void {
  if (workbench.labelFirst)
    return notify({ text: 'You are labelling first. Choose “Show everything” to accept outputs.' });
  import('./acceptance')
    .then(({ accept }) => (takenBack?.aborted ? undefined : accept(workbench, ids, takenBack)))
    .catch(notifyFailure);
}
