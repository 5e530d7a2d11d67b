import {
  cellOf,
  type Case,
  type CaseId,
  type Column,
  type ColumnId,
  type RaterId,
  type Settings,
} from '#core/model/dataset';

/** The rater of ratings that came with no word of who gave them. */
export const unknownRater: RaterId = '#unknown';

/** Someone else's copy of a dataset, as read from a file. Its column ids are its own. */
export interface Incoming {
  readonly columns: readonly Column[];
  readonly cases: readonly Case[];
  /** Its variants and questions, where it may have any. */
  readonly settings?: Settings;
  /** The cases whose ids were made up on reading, since the file gave them none. */
  readonly madeUpIds: ReadonlySet<CaseId>;
  /** The outputs are also this column, which is data only to a sheet that has one of its name. */
  readonly outputsColumn?: ColumnId;
  /** It is one of our exports or backups. */
  readonly isOwnFile: boolean;
  readonly notices: readonly string[];
  /** For a backup, all that it holds, and which of them this is. */
  readonly datasets?: readonly { readonly name: string; readonly caseCount: number }[];
  readonly dataset?: number;
}

/** Text as it is compared: CSV is trimmed and JSON is not, and editors change accents and line ends. */
export function comparable(text: string): string {
  return text.trim().replaceAll('\r\n', '\n').normalize('NFC');
}

export function isSameText(a: string, b: string): boolean {
  return a === b || comparable(a) === comparable(b);
}

/** What a case is matched by. Empty if all of these cells are. */
export function keyOf(testCase: Case, columns: readonly ColumnId[]): string {
  const parts = columns.map((id) => comparable(cellOf(testCase, id)));
  return parts.some(Boolean) ? parts.join('\u241f') : '';
}
