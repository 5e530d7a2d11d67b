import Papa from 'papaparse';
import { endOfQuoted, hasSpaceBeforeQuotes, withQuotedCellsTrimmed } from './quotes';
import { linesIn, someLines, startOf, stretchesOf, type Stretch, type Text } from '../stretches';
import { mostFields, tooManyFields, type Dialect } from '../table';

export interface CsvRecord {
  readonly line: number;
  readonly values: string[];
  /** Why the quoting cannot be read. The values are then not to be trusted. */
  readonly fault?: string;
}

/** The unit separator stands for "no separator". */
export const noDelimiter = '\x1f';

export function isBlank(value: string | undefined): boolean {
  return !value?.trim();
}

const newlineWithin = 20_000;
const byteOrderMark = '\uFEFF';

/** Splitting at LF and dropping the CR before it reads files that mix LF and CRLF. */
export function newlineOf(text: Text): '\r' | '\n' {
  const start = startOf(text, newlineWithin).slice(0, newlineWithin);
  return /^(?:"[^"]*"|[^"\r\n])*\r(?!\r*\n)/.test(start) ? '\r' : '\n';
}

type Visit = (record: CsvRecord) => boolean;

/** Visits each record until `visit` returns false. After a fault, it goes on at the next line. */
export function eachRecord(text: Text, dialect: Dialect, visit: Visit): void {
  const newline = newlineOf(text);
  for (const stretch of stretchesOf(text, newline))
    if (!eachRecordIn(stretch, dialect, newline, visit)) return;
}

function eachRecordIn(
  stretch: Stretch,
  { delimiter, plainQuotes }: Dialect,
  newline: '\r' | '\n',
  visit: Visit,
): boolean {
  const { text, isLast } = stretch;
  const whole = text.endsWith(newline) ? text : text + newline;
  const lineAt = linesIn(stretch, newline);
  let start = 0;
  let goOn = true;
  while (start < whole.length) {
    const offset = start;
    let resumeAt = whole.length;
    // Papa drops a mark at the start of what it is given, which need not be the file's start.
    const spare = whole[offset] === byteOrderMark && lineAt(offset) > 1 ? byteOrderMark : '';
    Papa.parse<string[]>(spare + whole.slice(offset), {
      delimiter,
      newline,
      fastMode: plainQuotes ?? false,
      step({ data: values, errors: [error], meta }, parser) {
        const end = offset + meta.cursor;
        if (start >= whole.length) return;
        if (error?.code === 'MissingQuotes' && !isLast) {
          stretch.rest = start;
          return parser.abort();
        }
        if (newline === '\n') dropCarriageReturn(values, whole, end, delimiter);
        goOn = visit({ line: lineAt(start), values, fault: error && faults[error.code] });
        if (goOn && error)
          resumeAt = whole.indexOf(newline, error.index ? offset + error.index : start) + 1;
        if (!goOn || error) parser.abort();
        start = end;
      },
    });
    start = resumeAt;
  }
  return goOn;
}

const faults: Partial<Record<Papa.ParseError['code'], string>> = {
  MissingQuotes: 'has a quote that never closes.',
  InvalidQuotes:
    'has a quote that never closes, or text after a closing quote. Inside quotes, write a quote as "".',
};

/** A CR at the end of a quoted value is the user's text, and stays. */
function dropCarriageReturn(values: string[], text: string, end: number, delimiter: string): void {
  const last = values.at(-1);
  if (!last?.endsWith('\r') || !text.endsWith(last, end - 1)) return;
  const before = text[end - 2 - last.length] ?? '\n';
  if (before === delimiter || before === '\n') values[values.length - 1] = last.slice(0, -1);
}

/** The parser makes a whole row before it can be judged, so fields are counted beforehand. */
export function checkRowWidths(text: Text, dialect: Dialect): void {
  const newline = newlineOf(text);
  for (const stretch of stretchesOf(text, newline)) checkWidthsIn(stretch, dialect, newline);
}

function checkWidthsIn(
  stretch: Stretch,
  { delimiter, plainQuotes }: Dialect,
  newline: string,
): void {
  const { text } = stretch;
  const separator = delimiter.charCodeAt(0);
  let fields = 1;
  let rowStart = 0;
  let startsField = !plainQuotes;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const endsLine = code === 0x0a || code === 0x0d;
    if (code === 0x22 && startsField) at = endOfQuoted(text, at);
    else if (endsLine) {
      fields = 1;
      rowStart = at + 1;
    } else if (code === separator && ++fields > mostFields)
      throw tooManyFields(linesIn(stretch, newline)(at));
    startsField = !plainQuotes && (endsLine || code === separator);
  }
  stretch.rest = rowStart;
}

export function someLineMatches(text: Text, pattern: RegExp): boolean {
  return someLines(text, newlineOf(text), (lines) => pattern.test(lines));
}

/** Some cell starts with a quoted phrase and goes on, as in `"Yes" she said`, and none spans lines. */
export function quotesAreText(text: Text, delimiter: string): boolean {
  if (delimiter !== '\t' && delimiter !== noDelimiter) return false;
  const cellStart = `(?:^|${delimiter})"`;
  const inCell = `[^"${delimiter}\\r\\n]`;
  return (
    someLineMatches(text, new RegExp(`${cellStart}${inCell}+" *[^"\\s]`, 'm')) &&
    !someLineMatches(text, new RegExp(`${cellStart}${inCell}*(?:$|${delimiter})`, 'm'))
  );
}

/** `withoutSpaceBeforeQuotes`, for a text that may be in parts. */
export function tidied(text: Text, delimiter: string): Text {
  const newline = newlineOf(text);
  if (!someLines(text, newline, (lines) => hasSpaceBeforeQuotes(lines, delimiter))) return text;
  if (typeof text === 'string') return withQuotedCellsTrimmed(text, delimiter);
  return {
    *[Symbol.iterator]() {
      for (const stretch of stretchesOf(text, newline)) {
        yield withQuotedCellsTrimmed(stretch.text, delimiter, (cell, at) => {
          if (stretch.isLast) return cell;
          stretch.rest = at;
          return '';
        });
      }
    },
  };
}
