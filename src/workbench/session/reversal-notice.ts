import type { Reversal } from '#core/model/undo';
import type { Notice } from './notices';

/** What the user cannot see of an undo or a redo. `show` is set if it changed a cell out of sight. */
export function reversalNotice(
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
