import { limits, streamedLimits } from '#core/model/limits';
import { isHeld, type Sequence } from '#core/model/lists/sequence';
import { counted, formatCount, listSome } from '#core/model/wording';
import { ImportProblem, type ImportOptions, type Remedy } from './import-options';
import type { FoundCriterion, Rebuilt } from './tools/rebuilt';

export interface Dialect {
  readonly delimiter: string;
  /** Quotes are ordinary characters, as in most tab-separated files not made by a spreadsheet. */
  readonly plainQuotes?: boolean;
}

export interface Field {
  readonly header: string;
  /** The format says that it holds the outputs, the results of criteria, or variants and answers. */
  role?: 'outputs' | 'results' | 'read-apart';
  /** Some value was a JSON number, boolean, list or object. */
  json?: boolean;
  /** Another tool's bookkeeping: kept, but out of sight. */
  readonly hidden?: boolean;
  /** It holds objects whose keys the user is likely to want as columns. */
  readonly spreadable?: boolean;
}

export interface Row {
  readonly line: number;
  /** By field index; missing values are empty. */
  readonly values: (string | undefined)[];
  /** The fields whose value was a JSON string that may read as other JSON, such as "42". */
  quoted?: number[];
}

/** A call that another tool's log holds no output for. `field` is the index of its run's outputs. */
export interface FailedCall {
  readonly field: number;
  /** The index of its row. */
  readonly place: number;
  readonly error: string;
}

/** Where a record lies in the text. One that holds no case, such as `{}`, has no row. */
export interface RecordSpan {
  readonly start: number;
  readonly end: number;
  readonly row?: Row;
}

export interface JsonSource {
  readonly kind: 'json';
  readonly text: string;
  readonly records: readonly RecordSpan[];
}

export interface CsvSource {
  readonly kind: 'csv';
  readonly text: string;
  readonly dialect: Dialect;
  readonly headerLine: number;
  /** The first line of each record from `headerLine` on, blank ones too. */
  readonly lines: readonly number[];
}

/** What the reader of any format returns. Names, ids and system columns are worked out from it. */
export interface Table<Rows extends Sequence<Row> = readonly Row[]> {
  readonly fields: readonly Field[];
  readonly rows: Rows;
  readonly notices: readonly string[];
  /** The index of a field whose values are the cases' ids, and data too. */
  readonly idField?: number;
  readonly failedCalls?: readonly FailedCall[];
  readonly rebuilt?: Rebuilt<FoundCriterion>;
  /** The names of a workbook's sheets. */
  readonly sheets?: readonly string[];
  /** The text that the rows were read from, for those who edit it in place. */
  readonly source?: JsonSource | CsvSource;
}

/** A table whose rows may be too many to hold. */
export type LongTable = Table<Sequence<Row>>;

export function sizeOfRow({ values }: Row): number {
  return values.reduce((size, text = '') => size + text.length + 1, 0);
}

export function isOwnExport(headers: readonly string[]): boolean {
  return headers.includes('case_id') && headers.includes('case_provenance');
}

/** In one of our exports, a column of a variant, a question or a split. */
export function isAddedHeader(header: string): boolean {
  return /^(?:variant\.|question\.|goldsheet\.outline$|case\.assigned_to$)/.test(header);
}

export function hasAddedColumns({ fields }: LongTable): boolean {
  const headers = fields.map(({ header }) => header);
  return isOwnExport(headers) && headers.some(isAddedHeader);
}

/** Whether the labels of a pandas frame's rows, as JSON, only count them from 0. */
export function areRowNumbers(labels: readonly string[]): boolean {
  return labels.every((label, place) => label === `${place}` || label === `"${place}"`);
}

export class TooManyCases extends ImportProblem {
  constructor() {
    super(
      `The file has more than ${formatCount(limits.cases)} cases, the most that a dataset holds. Split it into smaller files.`,
    );
  }
}

export function checkCaseCount(count: number): void {
  if (count > limits.cases) throw new TooManyCases();
}

/** Rows that are kept outside memory have a higher limit. */
export function checkRowCount(rows: Sequence<Row>): void {
  if (isHeld(rows)) return checkCaseCount(rows.length);
  if (rows.length <= streamedLimits.cases) return;
  throw new ImportProblem(
    `The file has more than ${formatCount(streamedLimits.cases)} cases, the most that the command takes. Split it into smaller files.`,
  );
}

export function tooManyColumns(): ImportProblem {
  return new ImportProblem(
    `The file has more than ${limits.columns} columns, the most that a dataset holds.`,
  );
}

/** A spreadsheet may pad a row with separators up to its own last column. */
export const mostFields = 16_384;

export function tooManyFields(line: number): ImportProblem {
  return new ImportProblem(
    `Line ${line} has more than ${formatCount(mostFields)} fields. A dataset holds at most ${limits.columns} columns.`,
  );
}

/** Our own exports add system columns and results to a full dataset's columns. */
export function checkFieldCount(count: number): void {
  if (count > limits.columns * 4) throw tooManyColumns();
}

export function onLines(lines: readonly number[]): string {
  return `${lines.length === 1 ? 'line' : 'lines'} ${listSome(lines)}`;
}

/** A user's text in a message: short, on one line, with control characters spelled out. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

/** Stops at the first row that cannot be read or, if the user chose so, lists them all. */
export class BadRows {
  private readonly lines: number[] = [];
  private readonly skip: boolean;
  private firstCause = '';

  constructor(options: ImportOptions) {
    this.skip = options.skipBadRows ?? false;
  }

  add(line: number, cause: string, remedies: readonly Remedy[] = []): void {
    const message = `Line ${line} ${cause}`;
    if (!this.skip) {
      const rest = { label: 'Import the rest', options: { skipBadRows: true } };
      throw new ImportProblem(message, [...remedies, rest]);
    }
    this.firstCause ||= message;
    checkCaseCount(this.lines.push(line));
  }

  notices(): string[] {
    if (this.lines.length === 0) return [];
    const count = counted(this.lines.length, 'unreadable row');
    return [`Left out ${count} (${onLines(this.lines)}). ${this.firstCause}`];
  }
}

/** Line numbers for positions that are asked for in rising order. */
export function lineCounter(text: string, lineEnd = '\n'): (position: number) => number {
  let line = 1;
  let next = text.indexOf(lineEnd);
  return (position) => {
    for (; next !== -1 && next < position; next = text.indexOf(lineEnd, next + 1)) line++;
    return line;
  };
}
