import { isReservedName } from '#core/model/names';
import type { GrowingList } from '#core/model/lists/sequence';
import { counted } from '#core/model/wording';
import { isBlank } from './csv/csv-records';
import { unguardFormula } from './formula-guard';
import { ImportProblem, type ImportOptions } from './import-options';
import { holdsTotal, oddRowNotices } from './odd-rows';
import {
  BadRows,
  checkFieldCount,
  checkRowCount,
  isAddedHeader,
  isOwnExport,
  onLines,
  type Field,
  type Row,
  type Table,
} from './table';
import { langfuseKind } from './traces/signs';

/** Gathers a header and the rows below it, from CSV, a Markdown table or a workbook's sheet. */
export class RecordTable<Rows extends GrowingList<Row>> {
  readonly badRows: BadRows;
  private readonly totalLines: number[] = [];
  private readonly shortLines: number[] = [];
  private readonly repeatLines: number[] = [];
  private headers: string[] = [];
  private named = 0;
  private blankRows = 0;
  private isOwn = false;
  /** The rows are steps of traces, and the limit is on the cases that they make. */
  private areSteps = false;

  constructor(
    private readonly options: ImportOptions,
    private readonly kind: 'csv' | 'markdown' | 'sheet',
    private readonly rows: Rows,
  ) {
    this.badRows = new BadRows(options);
  }

  get hasHeader(): boolean {
    return this.headers.length > 0;
  }

  add(line: number, values: string[]): void {
    const { headers, named } = this;
    if (values.every(isBlank)) {
      if (this.hasHeader) this.blankRows++;
    } else if (!this.hasHeader) {
      this.headers = asExported(values.map((value) => value.trim()));
      this.named = this.headers.findLastIndex(Boolean) + 1;
      checkFieldCount(this.named);
      this.isOwn = isOwnExport(this.headers);
    } else if (values.length > headers.length && !values.slice(headers.length).every(isBlank)) {
      const advice =
        this.kind === 'csv'
          ? 'Put quotes around text that holds the separator.'
          : 'Inside a cell, write | as \\|.';
      const cause = `has ${values.length} fields, but the header has ${headers.length}. ${advice}`;
      this.badRows.add(line, cause);
    } else {
      if (this.rows.length === 0) this.areSteps = langfuseKind(headers, values) === 'observation';
      if (values.length < named && this.kind !== 'sheet') this.shortLines.push(line);
      if (named > 1 && headers.every((name, index) => name === (values[index] ?? '')))
        this.repeatLines.push(line);
      for (let index = 0; index < values.length; index++)
        values[index] = this.clean(values[index] ?? '');
      const row = { line, values };
      if (holdsTotal(row)) this.totalLines.push(line);
      this.rows.push(row);
      if (!this.areSteps) checkRowCount(this.rows);
    }
  }

  /** `assumed` is what the reader has to say itself. */
  finish(assumed: readonly string[]): Table<Rows> {
    const { headerRow } = this.options;
    if (!this.hasHeader) {
      throw new ImportProblem(
        headerRow ? `The file has no header at line ${headerRow}.` : 'The file is empty.',
      );
    }
    const { rows, blankRows, shortLines, repeatLines } = this;
    const notices = [...assumed, ...this.badRows.notices()];
    if (blankRows > 0) notices.push(`Dropped ${counted(blankRows, 'empty row')}.`);
    if (shortLines.length > 0) {
      notices.push(
        `Fewer fields than the header on ${onLines(shortLines)}: the last cells are empty.`,
      );
    }
    if (repeatLines.length > 0) {
      notices.push(
        `The header is repeated on ${onLines(repeatLines)}, and was read as a case there.`,
      );
    }
    if (this.named > 1 && !this.isOwn && !this.areSteps)
      notices.push(...oddRowNotices(this.headers, rows, this.totalLines));
    if (rows.length === 0) notices.push('The file has a header, but no cases below it.');
    return { fields: this.headers.map(fieldOf), rows, notices };
  }

  private clean(value: string): string {
    const isAsWritten = this.isOwn ? this.kind !== 'csv' : this.areSteps;
    return isAsWritten ? value : cleanValue(value, this.isOwn, this.options);
  }
}

/** The cell that a CSV value gives. Our own exports keep their spaces, and guard formulas. */
export function cleanValue(value: string, isOwn: boolean, { keepSpaces }: ImportOptions): string {
  if (isOwn) return unguardFormula(value);
  return keepSpaces ? value : value.trim();
}

/** Our own headers in lower case again, if a spreadsheet has changed that in one of our exports. */
function asExported(headers: string[]): string[] {
  const isOurs = (header: string): boolean =>
    isReservedName(header) || isAddedHeader(header) || header.startsWith('criterion.');
  const restored = headers.map((header) => {
    const lower = header.toLowerCase();
    return !isOurs(header) && isOurs(lower) && !headers.includes(lower) ? lower : header;
  });
  return isOwnExport(restored) ? restored : headers;
}

function fieldOf(header: string): Field {
  if (header === 'output') return { header, role: 'outputs' };
  return header.startsWith('criterion.') ? { header, role: 'results' } : { header };
}
