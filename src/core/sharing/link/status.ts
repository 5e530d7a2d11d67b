// What a shared dataset's link tells its tabs, and what they can ask of it.
import type { Edit } from '#core/model/change';
import type { CaseId, ColumnId } from '#core/model/dataset';
import type { Member } from '../documents';
import type { Item } from '../format/fields';
import type { Loss, Skipped } from '../reading/read-item';
import type { RefusalReason } from '../protocol/team-api';

/**
 * Why the link does not try again by itself. `newer`: the documents are in a later format.
 * `lowered`: the copy has unsent edits that its member's role rules out.
 */
export interface Stop {
  readonly reason: RefusalReason | 'newer' | 'lowered' | 'failed';
  readonly message: string;
}

/** This browser's place in a shared dataset. It changes seldom, and holds no secret. */
export interface Share {
  readonly server: string;
  /** The dataset's id on the server. */
  readonly dataset: string;
  readonly me: Member;
  /** The revoked too. */
  readonly members: readonly Member[];
  /** Until the server has all of it, nobody can be invited. */
  readonly isSeeded: boolean;
  /** While it is set, the dataset is a local copy that keeps its unsent edits. */
  readonly stop?: Stop;
}

export interface SyncStatus {
  /** `synced`: the server has stored every edit, and this browser has all of the server's. */
  readonly phase: 'connecting' | 'syncing' | 'synced' | 'offline' | 'stopped';
  /** What the server last said, if it refused for now. */
  readonly problem?: string;
  /** What the team has beside the sheet, and this browser could not read. */
  readonly unread?: string;
}

/** What the documents hold and the sheet does not show. */
export interface Findings {
  /** Everybody's. */
  readonly losses: readonly Loss[];
  readonly skipped: readonly Skipped[];
}

/** Paid work under way in the dataset's own sheet. `id` is set if it is on one case alone. */
export interface SharedClaim {
  readonly key: string;
  readonly id?: CaseId;
}

/** What one tab shows the others of itself. */
export interface Whereabouts {
  /** The column is a `ColumnKey`. */
  readonly cell?: { readonly row: CaseId; readonly column: string };
  /** `sheet` is set for a run of an eval. */
  readonly jobs?: readonly { label: string; done: number; total: number; sheet?: string }[];
  readonly claims?: readonly SharedClaim[];
}

export interface Presence extends Whereabouts {
  readonly member: string;
  readonly tab: string;
}

export interface LastChange {
  /** A member's id. */
  readonly by: string;
  readonly time: number;
  /** Nobody has changed it since its case was added, shared or brought back. */
  readonly isAddition: boolean;
}

export interface ShareRequests {
  lastChange(id: CaseId, column: ColumnId): LastChange | undefined;
  /** For the sheet to perform. */
  bringBack(item: Item): Edit;
  dismiss(losses: readonly Loss[]): void;
  /** A tab has stored verdicts, which the state that comes with the reply takes into account. */
  noteVerdicts(): void;
  /** Connects at once, even after a stop. */
  retry(): void;
}

export interface LinkState extends SyncStatus {
  readonly share: Share;
  /** The last journal entry that the link has read. */
  readonly position: number;
  readonly findings: Findings;
  readonly presence: readonly Presence[];
}

/** The author of the journal's changes that came from the team. */
export const teamAuthor = 'team';

/** Whether this browser is out of the team, so that its copy is its own to edit. */
export function isCutOff({ stop }: Share): boolean {
  return stop?.reason === 'revoked' || stop?.reason === 'gone' || stop?.reason === 'unknown';
}
