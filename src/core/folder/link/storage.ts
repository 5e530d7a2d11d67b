import type { Assignment, Change } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import type { JournalEntry } from '#core/model/edits/replica';
import type { Team } from './team';

/** An item that the folder removed from the sheet: the item, then its cells, outputs or answers. */
export type Shelved = readonly [whole: Assignment, ...parts: Assignment[]];

/** What the sheet had not sent when its branch was left. */
export interface SetAside {
  readonly branch: string;
  readonly count: number;
  /** From the base to the sheet. */
  readonly edits: readonly Assignment[];
  /** The items that they touch, as the base had them. The branch may come back without them. */
  readonly items: readonly Assignment[];
}

export interface LinkNotes {
  readonly branch?: string;
  /** The last journal entry that was checked for having crossed one of the link's. */
  readonly position?: number;
  /** How the base moves if the write that is under way is made. */
  readonly sending?: readonly Assignment[];
  /** The latest first. */
  readonly shelf?: readonly Shelved[];
  readonly setAside?: readonly SetAside[];
  /** The commit that a shared dataset's files were last merged on. */
  readonly commit?: string;
  /** The files' key when git took a shared dataset's edits out of them. They are left so for now. */
  readonly putBack?: string;
  /** Calls that the user has let a shared dataset add to the suite, until they are written. */
  readonly allowed?: readonly string[];
}

export interface StoredLink {
  /** The suite's key. */
  readonly suite: string;
  readonly notes: LinkNotes;
  readonly base: Draft;
  /** As of entry `seen`, which is the noted position unless the journal was folded past that. */
  readonly sheet: Draft;
  readonly seen: number;
  /** Those up to `seen` that have not been folded. */
  readonly entries: readonly JournalEntry[];
}

export interface LinkCommit {
  readonly toBase: readonly Assignment[];
  /** Only those that change. */
  readonly notes: LinkNotes;
  readonly toSheet?: {
    readonly change: Change;
    /** With the change applied, for the list of datasets. */
    readonly sheet: Draft;
    readonly seen: number;
    /** Whether an entry after `seen` stands in its way. */
    readonly isBlockedBy: (arrived: Change) => boolean;
  };
}

/** The dataset, as a link needs it. */
export interface LinkStorage {
  /** Nothing while the dataset is not linked. */
  load(): Promise<StoredLink | undefined>;
  /** Nothing if all must be loaded again, as after a fold or an unlinking. */
  entriesAfter(seen: number): Promise<readonly JournalEntry[] | undefined>;
  /** Nothing unless the dataset is shared. */
  team(): Promise<Team | undefined>;
  /** All or nothing. False if it was blocked, or the link has ended. */
  commit(commit: LinkCommit): Promise<boolean>;
}
