import type { Draft } from '#core/model/draft';
import type { VerdictBatch } from '#core/model/verdict';
import type { LogEntry } from '../evidence/blob-log';

export interface StoredBatch {
  readonly key: number;
  readonly batch: VerdictBatch;
}

/** Says that an entry of the log is in this browser. A stored batch that none lists is unsent. */
export interface Receipt {
  readonly entry: LogEntry;
  /** The batches that hold its verdicts. */
  readonly keys: readonly number[];
  /** When none of them was first found to be about the dataset as it stands. */
  readonly staleSince?: number;
  /** This browser has yet to take it out of the log and off the server. */
  readonly isDropped?: boolean;
}

/** One transaction. */
export interface VerdictWrite {
  /** Nothing is written if the sheet has a batch with a later key. */
  readonly lastKey?: number;
  readonly rewritten?: readonly StoredBatch[];
  readonly deleted?: readonly number[];
  /** Appended, and added to the keys of the first receipt. */
  readonly received?: readonly VerdictBatch[];
  /** Appended after those, as unsent. */
  readonly repeated?: readonly VerdictBatch[];
  readonly receipts?: readonly Receipt[];
  /** The hashes of receipts. */
  readonly forgotten?: readonly string[];
}

/** A shared dataset's stored verdicts, and its runs'. A `sheet` is named as in the log. */
export interface VerdictStore {
  /** The keys of each sheet's batches, oldest first. */
  keysBySheet(): Promise<Map<string, number[]>>;
  read(keys: readonly number[]): Promise<StoredBatch[]>;
  receipts(): Promise<Receipt[]>;
  /** Resolves to the receipts as stored, or to undefined if nothing was written. */
  write(sheet: string, write: VerdictWrite): Promise<readonly Receipt[] | undefined>;
  /** The dataset's own. */
  draft(): Promise<Draft>;
  /** Verdicts have arrived for the dataset's own sheet. */
  summarize(): Promise<void>;
  /** Calls back when a batch or a sheet may have been added. */
  watch(onMoved: () => void, signal: AbortSignal): void;
}
