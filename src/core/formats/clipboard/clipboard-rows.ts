import { endOfQuoted, withoutSpaceBeforeQuotes } from '../csv/quotes';

export type Block = readonly (readonly string[])[];

export function widthOf(rows: Block): number {
  return rows.reduce((width, row) => Math.max(width, row.length), 0);
}

/**
 * Each cell as it is written, quotes included. A quote opens a cell only if it closes at a cell's
 * end: spreadsheets leave `"Hi" she said` as it is, which a CSV parser refuses.
 */
export function writtenCells(text: string, delimiter: string): Block {
  const boundary = new RegExp(`[${delimiter}\\n]|$`, 'g');
  const endFrom = (at: number): number => {
    boundary.lastIndex = at;
    return boundary.exec(text)?.index ?? -1;
  };
  let row: string[] = [];
  const rows = [row];
  for (let start = 0; start <= text.length;) {
    const afterQuote = text[start] === '"' ? endOfQuoted(text, start) + 1 : start;
    const end =
      afterQuote > start && endFrom(afterQuote) === afterQuote ? afterQuote : endFrom(start);
    row.push(text.slice(start, end));
    if (text[end] === '\n') rows.push((row = []));
    start = end + 1;
  }
  return rows;
}

const isQuoted = (cell: string): boolean =>
  cell.startsWith('"') && endOfQuoted(cell, 0) === cell.length - 1;

const unquoted = (cell: string): string =>
  isQuoted(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell;

export function withoutQuotes(rows: Block): Block {
  return rows.map((row) => row.map(unquoted));
}

/** Spreadsheets put quotes around a cell with a tab or a line break; some also around others. */
export function tabbedRows(text: string): Block {
  const rows = writtenCells(text, '\t');
  const cells = rows.flat();
  const neededQuotes = (cell: string): boolean => isQuoted(cell) && /[\t\n]|.""./.test(cell);
  // A writer that left one cell's quotes bare has not added any for show.
  if (cells.some((cell) => cell.startsWith('"') && !isQuoted(cell)))
    return rows.map((row) => row.map((cell) => (neededQuotes(cell) ? unquoted(cell) : cell)));
  const quotesAll = text.includes('\t') && cells.every(isQuoted);
  return quotesAll || cells.some(neededQuotes) ? withoutQuotes(rows) : rows;
}

function writtenCsv(text: string, delimiter: string): Block {
  return writtenCells(text, delimiter).filter((row) => row.length > 1 || row[0]?.trim());
}

/** Blank lines are no rows, and a short row is empty to its end. */
export function csvRows(text: string, delimiter: string): Block {
  const rows = withoutQuotes(writtenCsv(withoutSpaceBeforeQuotes(text, delimiter), delimiter));
  const width = widthOf(rows);
  return rows.map((row) => row.concat(Array<string>(width - row.length).fill('')));
}

const amount = /^\D?-?\d[\d.]*(,\d{3})*([,.]\d+)? ?\D?$/;
/** `1,200` anywhere, and `3,50` before a word. */
const numberWithCommas =
  /(?<![\w,])\d{1,3}(?:,\d{2,3}){0,6},\d{3}(?!\d)|(?<![\w,])\d{1,9},\d{1,2}(?= ?[%€]| \p{L})/gu;

/** A JSON or Python list or object, and not a row that only starts with a `[tag]`. */
function isBracketed(line: string): boolean {
  if (!/^[[{]/.test(line)) return false;
  const bare = line.replace(/"(?:[^"\\]|\\.)*"/g, '').replace(/,? ?$/, '');
  let depth = 0;
  for (const { 0: bracket, index } of bare.matchAll(/[[\]{}]/g)) {
    depth += '[{'.includes(bracket) ? 1 : -1;
    if (depth === 0) return index === bare.length - 1;
  }
  return true;
}

/** Whether the first row names the sheet's columns. */
export type HeaderCheck = (rows: Block) => boolean;

/** One or two words. In scripts that have no spaces, a run of letters may be a whole sentence. */
const plainName = /^(?:\p{L}[\p{L}\p{M}\d_.-]*|[\p{L}\p{M}]{2,} [\p{L}\p{M}]{2,})$/u;
const unspacedScript =
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u;
const longBlockRows = 10;

/** Lines of text have the odd comma too, so a line without one is a row only on more evidence. */
function isSurelyTable(rows: Block, repeatsHeaders?: HeaderCheck): boolean {
  if (rows.length >= longBlockRows) return true;
  const cells = withoutQuotes(rows);
  const isName = (cell: string): boolean => plainName.test(cell) && !unspacedScript.test(cell);
  return Boolean(cells[0]?.every(isName) || repeatsHeaders?.(cells));
}

/** The separator with which the text is plainly CSV, if there is one. */
export function csvDelimiterOf(text: string, repeatsHeaders?: HeaderCheck): string | undefined {
  const lines = text.split('\n').filter((line) => /[,;]/.test(line));
  if (lines.every((line) => amount.test(line) || isBracketed(line))) return undefined;
  return [';', ','].find((delimiter) => {
    const rows = text.includes(delimiter) ? writtenCsv(text, delimiter) : [];
    const [first = []] = rows;
    const full = rows.filter((row) => row.length === first.length).length;
    const short = rows.length - full;
    if (first.length < 2 || full < 2 || widthOf(rows) > first.length) return false;
    if (short > Math.max(1, rows.length / 5)) return false;
    if (rows.some((row) => row.length === 1) && !isSurelyTable(rows, repeatsHeaders)) return false;
    if (rows.some((row) => row.some((cell) => cell.includes('\t') && !isQuoted(cell))))
      return false;
    if (first.at(-1) === '' && short === 0) return true;
    // In prose, every comma has a space after it or stands inside a number.
    return new RegExp(`${delimiter}\\S`).test(text.replace(numberWithCommas, '0'));
  });
}
