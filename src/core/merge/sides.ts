// A three-way merge has the sheet, the other side (a folder or a file) and the base that both last
// agreed on. Each is a first variant's `Draft`, with the sheet's ids.
import type { Assignment } from '#core/model/change';
import type { CaseId, ColumnId, DatasetContent } from '#core/model/dataset';

export type MergeSide = 'sheet' | 'disk';

/** What tells a file's cases apart, by the rule of `withStableIds`. */
export type IdKind = 'case_id' | 'id' | 'cells';

/** Both sides changed one thing in different ways. A side with no text has deleted it, or lacks it. */
export interface Conflict {
  /** The same for as long as the three texts are, so that a late choice settles nothing else. */
  readonly key: string;
  /** Such as “expected” or “Criterion Polite: rubric”. */
  readonly label: string;
  readonly case?: CaseId;
  readonly column?: ColumnId;
  readonly base?: string;
  readonly sheet?: string;
  readonly disk?: string;
}

export interface ReconcileOptions {
  /** Of the cases, only these may differ. The setup is always compared. */
  readonly only?: ReadonlySet<CaseId>;
  /** The side that wins a conflict. Unset, it stays one. */
  readonly choose?: (conflict: Conflict) => MergeSide | undefined;
}

export interface Reconciled {
  /** They leave alone what only a sheet has, such as widths, connections and outputs. */
  readonly toSheet: readonly Assignment[];
  readonly toDisk: readonly Assignment[];
  /** Only what both sides already agree on. */
  readonly toBase: readonly Assignment[];
  readonly conflicts: readonly Conflict[];
}

/** A file's dataset with the sheet's ids and order keys. Its lists stay in the file's order. */
export interface Aligned {
  readonly content: DatasetContent;
  /** Cases that the file now gives another `case_id`: the file's id, by the sheet's. */
  readonly renamed: ReadonlyMap<CaseId, CaseId>;
}
