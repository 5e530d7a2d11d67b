import Papa from 'papaparse';
import { lineCounter, mostFields, tooManyFields, type Dialect } from '../table';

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

/** Splitting at LF and dropping the CR before it reads files that mix LF and CRLF. */
export function newlineOf(text: string): '\r' | '\n' {
  return /^(?:"[^"]*"|[^"\r\n])*\r(?!\r*\n)/.test(text.slice(0, 20_000)) ? '\r' : '\n';
}

/** Visits each record until `visit` returns false. After a fault, it goes on at the next line. */
export function eachRecord(
  text: string,
  { delimiter, plainQuotes }: Dialect,
  visit: (record: CsvRecord) => boolean,
): void {
  const newline = newlineOf(text);
  const whole = text.endsWith(newline) ? text : text + newline;
  const lineAt = lineCounter(whole, newline);
  let start = 0;
  while (start < whole.length) {
    const offset = start;
    let resumeAt = whole.length;
    Papa.parse<string[]>(whole.slice(offset), {
      delimiter,
      newline,
      fastMode: plainQuotes ?? false,
      step({ data: values, errors: [error], meta }, parser) {
        const end = offset + meta.cursor;
        if (start >= whole.length) return;
        if (newline === '\n') dropCarriageReturn(values, whole, end, delimiter);
        const goOn = visit({ line: lineAt(start), values, fault: error && faults[error.code] });
        if (goOn && error)
          resumeAt = whole.indexOf(newline, error.index ? offset + error.index : start) + 1;
        if (!goOn || error) parser.abort();
        start = end;
      },
    });
    start = resumeAt;
  }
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
export function checkRowWidths(text: string, { delimiter, plainQuotes }: Dialect): void {
  const separator = delimiter.charCodeAt(0);
  let fields = 1;
  let startsField = !plainQuotes;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const endsLine = code === 0x0a || code === 0x0d;
    if (code === 0x22 && startsField) at = endOfQuoted(text, at);
    else if (endsLine) fields = 1;
    else if (code === separator && ++fields > mostFields)
      throw tooManyFields(lineCounter(text)(at));
    startsField = !plainQuotes && (endsLine || code === separator);
  }
}

/** Some cell starts with a quoted phrase and goes on, as in `"Yes" she said`, and none spans lines. */
export function quotesAreText(text: string, delimiter: string): boolean {
  if (delimiter !== '\t' && delimiter !== noDelimiter) return false;
  const cellStart = `(?:^|${delimiter})"`;
  const inCell = `[^"${delimiter}\\r\\n]`;
  return (
    new RegExp(`${cellStart}${inCell}+" *[^"\\s]`, 'm').test(text) &&
    !new RegExp(`${cellStart}${inCell}*(?:$|${delimiter})`, 'm').test(text)
  );
}

/** People type `a, "b, c"`, where a strict reader would not see a quoted cell. */
export function hasSpaceBeforeQuotes(text: string, delimiter: string): boolean {
  return (delimiter === ',' || delimiter === ';') && new RegExp(`${delimiter} +"[^"]`).test(text);
}

export function withoutSpaceBeforeQuotes(text: string, delimiter: string): string {
  if (!hasSpaceBeforeQuotes(text, delimiter)) return text;
  // Every quoted cell is matched whole, so that the text inside one is left alone.
  const edge = `[${delimiter}\\r\\n]`;
  const quotedCell = `(^|${edge}) *("[^"]*(?:""[^"]*)*")(?= *(?:${edge}|$))`;
  return text.replace(new RegExp(quotedCell, 'g'), '$1$2');
}

/** Where the quote that opens at `start` closes, or the end of the text. */
export function endOfQuoted(text: string, start: number): number {
  let at = text.indexOf('"', start + 1);
  while (at !== -1 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at === -1 ? text.length : at;
}
