import type { CaseId } from '#core/model/dataset';

/**
 * An action that is under way cannot start again, in this tab or another. It holds a Web Lock,
 * which the browser frees with the tab, so a live run can also be told from one that was cut off.
 */
export interface Claim {
  /** Completes "… is already under way". */
  readonly action: string;
  /** Names the lock, where the action's words can change meanwhile. */
  readonly key?: string;
  /** Runs of one case each can go on side by side. Any other excludes them all. */
  readonly ids?: readonly CaseId[];
  /** It calls a model or an endpoint, so a teammate's excludes it too. */
  readonly isPaid?: boolean;
}
