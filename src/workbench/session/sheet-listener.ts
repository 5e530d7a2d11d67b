import type { Assignment } from '#core/model/change';
import type { Draft } from '#core/model/draft';

export interface SheetListener {
  /** The last moment to store text that is still being typed. */
  beforeEdit?(): void;
  /** This tab changed the draft. With no assignments, only the undo history has changed. */
  onEdited?(assignments: readonly Assignment[]): void;
  /** Another tab changed it. `earlier` is given when the whole draft had to be read again. */
  onEditedElsewhere?(assignments: readonly Assignment[], earlier?: Draft): void;
  onVerdicts?(): void;
  /** The draft is no longer packed. */
  onUnpacked?(): void;
  /** `saving` or `saveFailure` may have changed. */
  onSaving?(): void;
  /** A large edit is starting. */
  onTurn?(): void;
  onClosed?(): void;
}
