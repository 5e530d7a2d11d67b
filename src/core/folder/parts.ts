import type { ImportedFile } from '#core/formats/import';
import type { IdKind } from '#core/merge/sides';
import type { Assignment } from '#core/model/change';
import type { CaseId, Column } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import type { FileWrite, Splice } from './protocol';

/** A suite's file of cases, as `goldsheet eval` reads it. */
export interface CaseFile {
  readonly imported: ImportedFile;
  /** Why it cannot be patched. */
  readonly readOnly?: string;
  /** Takes the sheet's id for each imported case, and its column for each imported one. */
  writer(cases: readonly CaseId[], columns: readonly (Column | undefined)[]): CaseWriter;
}

export interface CasePatch {
  readonly splices: readonly Splice[];
  /** What reading the patched file would give otherwise than it was written, as a trimmed cell. */
  readonly readBack: readonly Assignment[];
}

/** It takes each patch as made. One that it cannot make is a `Problem`, and changes nothing. */
export interface CaseWriter {
  /** Makes the file hold the columns of `after`, and the touched cases as they are there. */
  patch(after: Draft, touched: ReadonlySet<CaseId>, ids: IdKind): CasePatch;
  addIds(fileIds: ReadonlyMap<CaseId, CaseId>): readonly Splice[];
}

export interface FolderWrite {
  readonly files: readonly FileWrite[];
  /** Those of the assignments that the files carry. */
  readonly sent: readonly Assignment[];
  /** Why the others are not. */
  readonly held?: string;
}

/** A suite's files as they were read. It takes each write as made, so drop it after one that fails. */
export interface Folder {
  /** With the sheet's ids. After a write, as the files would now be read. */
  readonly disk: Draft;
  readonly renamed: ReadonlyMap<CaseId, CaseId>;
  readonly ids: IdKind;
  readonly readOnly?: string;
  readonly notices: readonly string[];
  write(assignments: readonly Assignment[]): FolderWrite;
  /** The folder must be read again after these two. */
  addIds(): readonly FileWrite[];
  convert(): readonly FileWrite[];
}
