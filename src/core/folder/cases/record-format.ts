import type { CaseId } from '#core/model/dataset';
import type { FileField } from './file-fields';
import type { Piece } from './record-list';

export interface Value {
  readonly text: string;
  /** Where the record does not say: text that reads as a number, a list and so on is one. */
  readonly asJson?: boolean;
  /** The value that it replaces is a neighbour's, whose type says nothing. */
  readonly isNew?: boolean;
}

/** A record's text in each field that it holds, as reading gives it. */
export type Values = ReadonlyMap<FileField['key'], string>;

/** How one kind of file spells records with these fields. What it cannot spell is a `Problem`. */
export interface RecordFormat {
  readonly fields: readonly FileField[];
  /** A column exists even while no record holds it. */
  readonly hasHeader: boolean;
  /** Of a record that is new or rewritten, this is also the check that it can be read. */
  read(record: string): Values;
  /** With no value, the field is left out where the format can do that. */
  write(record: string, field: FileField, value: Value | undefined, id: CaseId): string;
  /** Makes the record hold the field, empty. */
  declare(record: string, field: FileField): string;
  /** What a new record is written over: in its neighbour's style, with only the sheet's fields. */
  template(neighbour: string | undefined): string;
  /** `convert` turns the piece at an index into this format's, unless all stay as they are. */
  withFields(fields: readonly FileField[]): {
    readonly format: RecordFormat;
    readonly convert?: (text: string, index: number) => string;
  };
  /** The last piece, made safe to end the file with. */
  ended(piece: Piece): Piece;
  /** Whether a file that starts so would be read in this format. */
  recognizes(start: string): boolean;
}

export interface ParsedFile {
  readonly format: RecordFormat;
  /** With no ids. The first is all that comes before the records. */
  readonly pieces: readonly (Piece & { readonly isCase?: boolean })[];
  readonly separator: string;
}
