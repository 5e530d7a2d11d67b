import { questionWith } from '#core/model/labels/questions';
import { notify } from '#workbench/session/notices';
import { rowIndexOf } from '#workbench/session/selection';
import { ghostRow } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';
import { goOnWith, nextOpen, unfinishedElsewhere } from './asking';

// Review mode shows the cursor's case. Past the last one, on the ghost row, it sums up.

export { canRate } from './asking';

/** It asks this preference, else the one in whose column the cursor is, else what it last did. */
export function startReview(workbench: Workbench, preference?: string): void {
  workbench.typing.finish();
  // The last notice may quote a result.
  notify(undefined);
  const { active, viewIds, settings } = workbench.state;
  const asked = questionWith(settings, preference ?? active.column);
  if (asked?.about === 'pair') workbench.set({ preference: asked.id });
  if (active.row === ghostRow) workbench.showCase(viewIds[0] ?? ghostRow);
  workbench.set({ isReviewing: true, isInspectorOpen: false, extent: undefined });
}

export function endReview(workbench: Workbench): void {
  const { active, viewIds } = workbench.state;
  workbench.showCase(active.row === ghostRow ? (viewIds.at(-1) ?? ghostRow) : active.row);
  workbench.set({ isReviewing: false });
}

export function stepThroughView(workbench: Workbench, step: 1 | -1): void {
  const { viewIds, active, isReviewing } = workbench.state;
  const position = rowIndexOf(viewIds, active.row) + step;
  const row = isReviewing && position === viewIds.length ? ghostRow : viewIds[position];
  if (row !== undefined) workbench.showCase(row);
}

/**
 * Goes to the next case with something left to answer, or to the end if there is no other.
 * From the end, it goes on to a variant that is not done.
 */
export function skipCase(workbench: Workbench): void {
  const { row } = workbench.state.active;
  const open = nextOpen(workbench, row);
  const next = open === undefined && row === ghostRow && unfinishedElsewhere(workbench);
  if (next) goOnWith(workbench, next);
  else workbench.showCase(open ?? ghostRow);
}
