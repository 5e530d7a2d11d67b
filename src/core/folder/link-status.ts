import type { Conflict, IdKind, MergeSide } from '#core/merge/sides';
import type { FolderState } from './protocol';

/** What a shared dataset would have the suite call or run, and is not written without the user's say. */
export interface NewCalls {
  /** Each completes “The suite would …”. */
  readonly calls: readonly string[];
  /** Otherwise only an edit of the suite's file can bring them in. */
  readonly canAllow: boolean;
}

/** What every tab shows of a link. It is sent often, so it stays small. */
export interface LinkStatus {
  /** The suite's key. */
  readonly suite: string;
  readonly phase: 'reading' | 'writing' | 'idle' | 'offline' | 'paused';
  /** Why it is paused, with the file and the line. */
  readonly problem?: string;
  /** Why some of the sheet's edits cannot be written yet. The others are. */
  readonly held?: string;
  /** The branch that a shared dataset follows, while it is paused because another is checked out. */
  readonly followed?: string;
  readonly newCalls?: NewCalls;
  /** What is held is a shared dataset's edits that git took out of the files. */
  readonly isPutBack?: boolean;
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
  | { readonly kind: 'bring' | 'discard' | 'follow'; readonly branch: string }
  /** Whose state counts, after git has put the files back. */
  | { readonly kind: 'after-put-back'; readonly side: MergeSide }
  | { readonly kind: 'allow'; readonly calls: readonly string[] }
  /** Takes the new calls out of the sheet. */
  | { readonly kind: 'refuse' };
