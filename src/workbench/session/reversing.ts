import { mostAtOnce } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { atOnce } from '#core/model/lists/steps';
import type { Direction, Reversal } from '#core/model/edits/undo';
import { changedCell } from './cursor';
import { reverse } from './large-edits';
import type { Notice } from './notices';
import type { Sheet } from './sheet';
import type { CellAddress, ViewState } from './state';
import { finishSteps } from './steps';
import type { Typing } from './typing';

interface Reverser {
  readonly sheet: Sheet;
  readonly draft: Draft;
  readonly state: ViewState;
  readonly typing: Typing;
  moveCursor(cell: CellAddress): void;
  showCell(cell: CellAddress): void;
  notify(notice: Notice): void;
}

/** Moves the cursor to what an undo or a redo changed, and says what cannot be seen there. */
export function reverseAndShow(workbench: Reverser, direction: Direction): void {
  const { active } = workbench.state;
  reverse(workbench.sheet, direction, async (step) => {
    if (!step) return;
    const isLarge = step.assignments.length > mostAtOnce;
    const search = changedCell(step.assignments, workbench.state, workbench.draft);
    const { cell, isOutOfSight } = isLarge ? await finishSteps(search) : atOnce(search);
    // The user has had time to go on, and the next key must land where they are.
    const stays =
      isOutOfSight ?? (isLarge && (workbench.state.active !== active || workbench.typing.field));
    if (cell && !stays) workbench.moveCursor(cell);
    const notice = reversalNotice(
      direction === 'undo' ? 'Undid' : 'Redid',
      step,
      cell && isOutOfSight ? () => workbench.showCell(cell) : undefined,
    );
    if (notice) workbench.notify(notice);
  });
}

/** What the user cannot see of an undo or a redo. `show` is set if it changed a cell out of sight. */
function reversalNotice(
  verb: 'Undid' | 'Redid',
  { label, assignments, isPartial }: Reversal,
  show: (() => void) | undefined,
): Notice | undefined {
  const actions = show && [{ label: 'Show it', run: show }];
  if (isPartial && assignments.length === 0)
    return { text: `Skipped “${label}”: another change has been made there since, and stays.` };
  if (isPartial)
    return { text: `${verb} “${label}”, apart from what has been changed since.`, actions };
  return show && { text: `${verb} “${label}” in a cell that is not on show.`, actions };
}
