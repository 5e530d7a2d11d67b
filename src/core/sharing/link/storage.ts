import type { Change } from '#core/model/change';
import type { CaseId, DatasetContent } from '#core/model/dataset';
import type { JournalEntry } from '#core/model/edits/replica';
import type { Share } from './status';

export interface DocumentUpdate {
  readonly document: string;
  readonly update: Uint8Array;
  /** It holds every earlier update of its document, which can therefore go. */
  readonly isWhole?: boolean;
}

/** What a browser keeps of a shared dataset beside the dataset itself. */
export interface KeptShare {
  readonly share: Share;
  readonly token: string;
  /** The last journal entry that the updates include. */
  readonly position: number;
  readonly updates: readonly DocumentUpdate[];
  /** The cases to read again on opening. Unset, all are. */
  readonly unsettled?: readonly CaseId[];
  /** The documents with edits of this browser's that the server may lack. */
  readonly unsent?: readonly string[];
}

export interface LoadedShare extends KeptShare {
  /** As of the position. */
  readonly content: DatasetContent;
}

export interface ShareStorage {
  /** Undefined once the dataset is not shared as it was when loaded, or is in the trash. */
  entriesAfter(position: number): Promise<JournalEntry[] | undefined>;
  /** In one transaction, which also appends what has arrived to the journal. */
  store(kept: Omit<KeptShare, 'token'>, arrived?: Change): Promise<void>;
}
