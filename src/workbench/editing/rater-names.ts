import type { RaterId } from '#core/model/dataset';
import { raterLabel } from '#core/raters/names';
import type { Workbench } from '#workbench/session/workbench';

/** What to call a rater on screen. `signed` is the name on their answer. */
export function nameOf({ state, viewer }: Workbench, rater: RaterId, signed?: string): string {
  return raterLabel(rater, state.teamNames?.of(rater, signed) ?? signed, viewer);
}
