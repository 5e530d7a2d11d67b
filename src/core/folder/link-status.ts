import type { Conflict, IdKind, MergeSide } from '#core/merge/sides';
import type { FolderState } from './protocol';

/** What every tab shows of a link. It is sent often, so it stays small. */
export interface LinkStatus {
  /** The suite's key. */
  readonly suite: string;
  readonly phase: 'reading' | 'writing' | 'idle' | 'offline' | 'paused';
  /** Why it is paused, with the file and the line. */
  readonly problem?: string;
  /** Why some of the sheet's edits cannot be written yet. The others are. */
  readonly held?: string;
  /** Why the cases cannot be edited. */
  readonly readOnly?: string;
  readonly ids?: IdKind;
  /** As it was last seen. */
  readonly folder?: FolderState;
  readonly conflictCount: number;
  /** The first of them. */
  readonly conflicts: readonly Conflict[];
  /** Edits that had not been written when their branch was left. They wait for its return. */
  readonly setAside: readonly { readonly branch: string; readonly count: number }[];
}

export type LinkRequest =
  /** With no keys, every conflict. */
  | { readonly kind: 'choose'; readonly side: MergeSide; readonly keys?: readonly string[] }
  | { readonly kind: 'add-ids' | 'convert' }
  | { readonly kind: 'bring' | 'discard'; readonly branch: string };
