import { findLayout } from '#core/formats/csv/csv-layout';
import { isBlank, newlineOf, noDelimiter } from '#core/formats/csv/csv-records';
import { endOfQuoted, hasSpaceBeforeQuotes } from '#core/formats/csv/quotes';
import { guardFormula } from '#core/formats/formula-guard';
import type { ImportOptions } from '#core/formats/import-options';
import { cleanValue } from '#core/formats/record-table';
import type { CsvSource, Row } from '#core/formats/table';
import { areOwn, type FileField } from './file-fields';
import type { ParsedFile, RecordFormat, Value, Values } from './record-format';
import type { Piece } from './record-list';

interface CsvStyle {
  readonly options: ImportOptions;
  /** For a file of one column, the one that it would have with two. */
  readonly delimiter: string;
  /** The reader is told the delimiter, and does not look for it. */
  readonly isDeclared: boolean;
  readonly headerLine: number;
  /** Of the header among the pieces. */
  readonly headerIndex: number;
  readonly quotes: 'all' | 'text' | 'needed';
  /** The reader takes `a, "b"` for two cells, the second one quoted. */
  readonly skipsSpace: boolean;
  /** What follows each delimiter. */
  readonly space: string;
}

const isQuoted = (cell: string): boolean => /^ *"/.test(cell);
const isNumber = (text: string): boolean => /^\s*-?\d+(?:\.\d+)?$/.test(text);

class CsvFormat implements RecordFormat {
  readonly hasHeader = true;
  private readonly isOwn: boolean;
  private readonly splitsAt: string;

  constructor(
    readonly fields: readonly FileField[],
    private readonly style: CsvStyle,
  ) {
    this.isOwn = areOwn(fields);
    this.splitsAt = fields.length > 1 || style.isDeclared ? style.delimiter : noDelimiter;
  }

  read(record: string): Values {
    const cells = this.cellsOf(record);
    const { options } = this.style;
    return new Map(
      this.fields.map(({ key }, place) => [
        key,
        cleanValue(this.textOf(cells[place] ?? ''), this.isOwn, options),
      ]),
    );
  }

  write(record: string, field: FileField, { text }: Value = { text: '' }): string {
    const cells = this.cellsOf(record);
    const place = this.fields.indexOf(field);
    if (place >= cells.length && text === '') return record;
    while (cells.length <= place) cells.push(this.spelled('', cells.length));
    cells[place] = this.spelled(this.isOwn ? guardFormula(text) : text, place, cells[place]);
    return cells.join(this.splitsAt);
  }

  declare(record: string): string {
    return record;
  }

  template(): string {
    return this.fields.map((_, place) => this.spelled('', place)).join(this.splitsAt);
  }

  withFields(fields: readonly FileField[]): ReturnType<RecordFormat['withFields']> {
    const format = new CsvFormat(fields, this.style);
    const places = fields.map(({ key }) => this.fields.findIndex((old) => old.key === key));
    const onlyRenames =
      fields.length === this.fields.length && places.every((from, place) => from === place);
    const convert = (text: string, index: number): string => {
      const isHeader = index === this.style.headerIndex;
      if (index < this.style.headerIndex || (!isHeader && (onlyRenames || isBlank(text))))
        return text;
      const cells = this.cellsOf(text);
      const moved = places.map((from, place) => {
        const cell = cells[from];
        const { header } = fields[place] as FileField;
        if (isHeader && header !== this.fields[from]?.header)
          return format.spelled(header, place, cell ?? cells.at(-1), true);
        if (cell === undefined) return format.spelled('', place);
        const isAsBefore = format.splitsAt === this.splitsAt && (place > 0 || from === 0);
        return isAsBefore ? cell : format.spelled(this.bareText(cell), place, cell, isHeader);
      });
      return moved.join(format.splitsAt);
    };
    return { format, convert };
  }

  /** A short row with no line end after it would be taken for half written. */
  ended(piece: Piece): Piece {
    if (piece.gap !== '' || piece.id === undefined) return piece;
    const named = this.fields.findLastIndex(({ header }) => header !== '') + 1;
    const missing = Math.max(0, named - this.cellsOf(piece.text).length);
    return { ...piece, text: piece.text + this.splitsAt.repeat(missing) };
  }

  recognizes(start: string): boolean {
    const { delimiter, headerLine } = findLayout(start, this.style.options);
    // With one column the reader looks for no title, and takes the first row that holds something.
    const [from, to] = [headerLine, this.style.headerLine].sort((a, b) => a - b) as [
      number,
      number,
    ];
    const between = start.split(newlineOf(start), to - 1).slice(from - 1);
    const canSplit = this.fields.length < 2 || delimiter !== noDelimiter;
    return delimiter === this.splitsAt && canSplit && between.every(isBlank);
  }

  /** As they are written, with their quotes and spaces. */
  cellsOf(record: string): string[] {
    const cells: string[] = [];
    for (let start = 0; start <= record.length;) {
      const opening = this.openingQuote(record, start);
      const from = opening === undefined ? start : endOfQuoted(record, opening);
      const found = record.indexOf(this.splitsAt, from);
      const end = found === -1 ? record.length : found;
      cells.push(record.slice(start, end));
      start = end + 1;
    }
    return cells;
  }

  private openingQuote(record: string, start: number): number | undefined {
    let at = start;
    while (this.style.skipsSpace && record[at] === ' ') at++;
    if (record[at] !== '"') return undefined;
    const after = record.slice(endOfQuoted(record, at) + 1).trimStart();
    return at === start || after === '' || after.startsWith(this.splitsAt) ? at : undefined;
  }

  private textOf(cell: string): string {
    const opening = this.openingQuote(cell, 0);
    if (opening === undefined) return cell;
    return cell.slice(opening + 1, endOfQuoted(cell, opening)).replaceAll('""', '"');
  }

  private bareText(cell: string): string {
    return this.style.space ? this.textOf(cell).trim() : this.textOf(cell);
  }

  private spelled(given: string, place: number, old = '', isHeader = false): string {
    // UTF-8 has no bytes for half a character.
    const text = given.replace(/\p{Cs}/gu, '\uFFFD');
    const { quotes, space } = this.style;
    const wasChosen = isQuoted(old) && !this.needsQuotes(this.textOf(old), isHeader);
    const byHabit =
      quotes === 'text'
        ? !isNumber(text) || (wasChosen && isNumber(this.textOf(old)))
        : quotes === 'all' || wasChosen;
    const isPlain = !this.needsQuotes(text, isHeader) && !byHabit;
    const lead = isPlain && place > 0 && (old === '' || /^ /.test(old)) ? space : '';
    return lead + (isPlain ? text : `"${text.replaceAll('"', '""')}"`);
  }

  private needsQuotes(text: string, isHeader: boolean): boolean {
    if (text.includes(this.splitsAt) || /[\r\n]|^\s*"|^[<=>]{7}/.test(text)) return true;
    // Another delimiter could win where few rows speak for this one.
    if ((isHeader || this.splitsAt === noDelimiter) && /[,;\t|]/.test(text)) return true;
    if (this.isOwn && /[,;\t]|^ | $/.test(text)) return true;
    // Tab-separated files are often split with no regard for quotes.
    return text.includes('"') && (this.splitsAt !== '\t' || /[\u2028\u2029]/.test(text));
  }
}

const sampleRows = 50;

export function parseCsv(
  { text, dialect, headerLine, lines }: CsvSource,
  rows: readonly Row[],
  fields: readonly FileField[],
  fileName: string,
  options: ImportOptions,
): ParsedFile {
  const newline = newlineOf(text);
  const starts: number[] = [];
  let [line, at] = [1, 0];
  for (const wanted of lines) {
    for (; line < wanted; line++) at = text.indexOf(newline, at) + 1;
    starts.push(at);
  }
  let row = 0;
  const records = starts.map((start, place) => {
    const end = starts[place + 1] ?? text.length;
    const isCrLf = newline === '\n' && end - start > 1 && text.startsWith('\r\n', end - 2);
    const gap = isCrLf ? '\r\n' : text[end - 1] === newline ? newline : '';
    const isCase = rows[row]?.line === lines[place];
    if (isCase) row++;
    return { text: text.slice(start, end - gap.length), gap, isCase };
  });

  const isSingle = dialect.delimiter === noDelimiter;
  const isDeclared = options.delimiter !== undefined || /^\s*"?sep=/i.test(text);
  const plain: CsvStyle = {
    options,
    delimiter: !isSingle || isDeclared ? dialect.delimiter : /\.tsv$/i.test(fileName) ? '\t' : ',',
    isDeclared,
    headerLine,
    headerIndex: 0,
    quotes: 'needed',
    skipsSpace: !options.keepSpaces && hasSpaceBeforeQuotes(text, dialect.delimiter),
    space: '',
  };
  const splitter = new CsvFormat(fields, plain);
  const headerAt = records.findIndex((each) =>
    [...splitter.read(each.text).values()].some((name) => !isBlank(name)),
  );
  const sample = records.filter(({ isCase }) => isCase).slice(0, sampleRows);
  const header = records[headerAt] as Piece;
  const allowsSpace = !options.keepSpaces && !areOwn(fields) && /[,;]/.test(dialect.delimiter);
  const isSpaced =
    header.text.includes(`${dialect.delimiter} `) &&
    splitter.cellsOf(header.text).every((cell, place) => place === 0 || cell.startsWith(' '));
  const format = new CsvFormat(fields, {
    ...plain,
    headerIndex: headerAt + 1,
    quotes: quotingOf(
      (sample.length > 0 ? sample : [header]).flatMap((each) => splitter.cellsOf(each.text)),
    ),
    ...(allowsSpace && isSpaced && { space: ' ' }),
  });

  return {
    format,
    pieces: [{ text: text.slice(0, starts[0]), gap: '' }, ...records],
    separator: header.gap || '\n',
  };
}

function quotingOf(cells: readonly string[]): CsvStyle['quotes'] {
  const isByChoice = cells.some((cell) => /^ *"[^",;|\t\r\n]+"$/.test(cell));
  const bare = cells.filter((cell) => !isQuoted(cell));
  if (!isByChoice || !bare.every(isNumber)) return 'needed';
  return bare.length === 0 ? 'all' : 'text';
}
