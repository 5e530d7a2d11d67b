import type { Doc } from 'yjs';
import type { Member } from '../documents';
import type { TeamApi } from '../protocol/team-api';

export interface CompanionContext {
  /** The dataset's id in this browser, and on the server. */
  readonly datasetId: string;
  readonly dataset: string;
  readonly api: Pick<TeamApi, 'putBlob' | 'getBlob' | 'deleteBlob' | 'blobHashes'>;
  /** The link stores and sends whatever is written here. Only editors may write. */
  readonly setup: Doc;
  readonly me: () => Member;
  /** Says that there is something to exchange. The status is not "Synced" until that is done. */
  readonly wake: () => void;
  /** Aborts when the link ends. */
  readonly signal: AbortSignal;
}

/** Shares what is not in the draft, such as verdicts, beside a link. */
export interface Companion {
  /**
   * Resolves when nothing is left to send or fetch. It is called while connected: at first, and
   * after each `wake`, never twice at once, and without holding up edits. After a temporary
   * `TeamRefusal` it is called again; any other failure stops the link.
   */
  exchange(): Promise<void>;
  /** The server has taken this member in, or its members have changed. */
  onConnected?(): void;
  /** A sentence on what the team has and it could not read, as of its last exchange. */
  readonly unread?: string;
}

export type OpenCompanion = (context: CompanionContext) => Companion;
