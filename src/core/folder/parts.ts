import type { ImportedFile } from '#core/formats/import';
import type { IdKind } from '#core/merge/sides';
import type { Assignment } from '#core/model/change';
import type { CaseId, Column, ColumnId, Setup } from '#core/model/dataset';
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

export interface ChangedCell {
  readonly id: CaseId;
  readonly column: ColumnId;
  readonly text: string;
  /** Whether the file has numbers, lists and the like in that column. */
  readonly isJson: boolean;
}

/** It takes each patch as made. One that it cannot make is a `Problem`, and changes nothing. */
export interface CaseWriter {
  /** Makes the file hold the columns of `after`, and the touched cases as they are there. */
  patch(after: Draft, touched: ReadonlySet<CaseId>, ids: IdKind): CasePatch;
  addIds(fileIds: ReadonlyMap<CaseId, CaseId>): readonly Splice[];
  /** A guess at the edits in a later text of the file, of at most so many cases. It may throw. */
  cellsChangedIn(later: string, most: number): ChangedCell[] | undefined;
  /** Whether the file, with the patches so far, is this very text. */
  hasMade(text: string): boolean;
  /** The file as it would be if it ended after so many cases. */
  start(cases: number): string;
}

export interface FolderWrite {
  readonly files: readonly FileWrite[];
  /** Those of the assignments that the files carry. */
  readonly sent: readonly Assignment[];
  /** Why the others are not. */
  readonly held?: string;
}

/** What another program did to a suite's files. */
export interface Save {
  /** Those that it changed, added or removed. */
  readonly paths: readonly string[];
  /** All that there are now. */
  readonly files: ReadonlyMap<string, Uint8Array>;
}

/** What a save changed: the cells of these cases, or the settings and criteria. */
export type Retraced = readonly CaseId[] | 'setup';

/** A suite's files as they were read. It takes each write as made, so drop it after one that fails. */
export interface Folder {
  /** With the sheet's ids. After a write, as the files would now be read. */
  readonly disk: Draft;
  readonly renamed: ReadonlyMap<CaseId, CaseId>;
  readonly ids: IdKind;
  readonly readOnly?: string;
  readonly notices: readonly string[];
  /** `check` throws a `Problem` to hold back a setup that the suite could take. */
  write(assignments: readonly Assignment[], check?: SetupCheck): FolderWrite;
  /** Takes in a save without reading every case. If it gives nothing, the folder must be read again. */
  retrace(save: Save, base: Draft, sheet: Draft): Promise<Retraced | undefined>;
  /** The folder must be read again after these two. */
  addIds(): readonly FileWrite[];
  convert(): readonly FileWrite[];
}

export type SetupCheck = (before: Setup, after: Setup) => void;
