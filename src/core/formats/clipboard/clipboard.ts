import { isJsonDocument } from '#core/model/json-text';
import { counted } from '#core/model/wording';
import {
  csvDelimiterOf,
  csvRows,
  tabbedRows,
  widthOf,
  withoutQuotes,
  writtenCells,
  type Block,
  type HeaderCheck,
} from './clipboard-rows';
import { isRule } from '../markdown/markdown-rule';
import { markdownCells, type EntityDecoder } from '../markdown/markdown-table';

/** The ways in which any text can be read on request. */
export const plainReadings = ['CSV', 'TSV', 'lines', 'text'] as const;
export type PlainReading = (typeof plainReadings)[number];

export interface PastedBlock {
  readonly rows: Block;
  readonly readAs: PlainReading | 'cells' | 'Markdown';
  /** What the clipboard held besides, in words. */
  readonly leftOut?: string;
}

/** The clipboard's HTML table. Reading it is slow, so that is done only in doubt. */
export interface HtmlTable {
  readonly rowCount: number;
  readonly read: () => Block;
}

export interface ClipboardContent {
  readonly text: string;
  readonly html: string;
}

const textAround = 'the text around the table';

const visible = (cell: string): string => cell.replace(/\s+/g, '');

function looksLike(rows: Block, table: Block): boolean {
  return (
    rows.length === table.length &&
    rows.every((row, y) => row.every((cell, x) => visible(cell) === visible(table[y]?.[x] ?? '')))
  );
}

/**
 * The plain text keeps white space best, but a web page's does not say where a cell ends. A table
 * that holds little of the text, as an email's signature does, is not what was copied.
 */
function readCells(text: string, { rowCount, read }: HtmlTable): PastedBlock | undefined {
  const literal = text.split('\n').map((line) => line.split('\t'));
  const width = widthOf(literal);
  const fits = literal.length === rowCount && literal.every((row) => row.length === width);
  if (fits && !/(^|[\t\n])"/.test(text)) return { rows: literal, readAs: 'cells' };
  const table = read();
  const tabbed = tabbedRows(text);
  if (widthOf(table) === 0) return { rows: tabbed, readAs: 'cells' };
  const readings = [literal, tabbed, withoutQuotes(writtenCells(text, '\t'))];
  const rows = readings.find((each) => looksLike(each, table));
  if (rows) return { rows, readAs: 'cells' };
  const inText = visible(tabbed.flat().join('')).length;
  const inTable = visible(table.flat().join('')).length;
  if (inTable * 2 < inText) return undefined;
  return { rows: table, readAs: 'cells', ...(inText > inTable && { leftOut: textAround }) };
}

/** Within a table, a rule begins another only under the same headers: a row may hold just dashes. */
function markdownTables(
  lines: readonly string[],
  decode: EntityDecoder,
): { tables: Block[]; hasTextAround: boolean } {
  const tables: Block[] = [];
  let hasTextAround = false;
  for (let at = 0; at < lines.length;) {
    const [header = '', rule = ''] = lines.slice(at, at + 2);
    if (!header.includes('|') || !isRule(rule)) {
      hasTextAround ||= header.trim() !== '';
      at++;
      continue;
    }
    const start = (at += 2);
    while (lines[at]?.includes('|') && !(lines[at] === header && isRule(lines[at + 1] ?? ''))) at++;
    const width = markdownCells(rule, decode).length;
    tables.push(
      [header, ...lines.slice(start, at)].map((line) => markdownCells(line, decode, width)),
    );
  }
  return { tables, hasTextAround };
}

/** The tables with the first one's headers, unless that is inside a quoted cell of another table. */
function readMarkdown(text: string, decode: EntityDecoder): PastedBlock | undefined {
  const lines = text.split('\n');
  const rule = lines.find((line, at) => lines[at - 1]?.includes('|') && isRule(line));
  if (rule === undefined) return undefined;
  const holdsRule = (cell: string): boolean => cell.includes(`\n${rule}`);
  if (['\t', ',', ';'].some((each) => writtenCells(text, each).flat().some(holdsRule)))
    return undefined;
  const { tables, hasTextAround } = markdownTables(lines, decode);
  const headers = tables[0]?.[0] ?? [];
  const alike = tables.filter(([row]) => row?.join('|') === headers.join('|'));
  const others = tables.length - alike.length;
  const leftOut = [
    others > 0 && `${counted(others, 'table')} with other headers`,
    hasTextAround && textAround,
  ]
    .filter(Boolean)
    .join(' and ');
  const rows = [headers, ...alike.flatMap((table) => table.slice(1))];
  return { rows, readAs: 'Markdown', ...(leftOut && { leftOut }) };
}

const wrappedLineLength = 40;

/** Sentences that run over line ends, or paragraphs with an empty line between them. */
function isProse(lines: readonly string[]): boolean {
  const endsSentence = (line = ''): boolean => /[.!?…。！？]["”»)]?\s*$/.test(line);
  if (!endsSentence(lines.at(-1))) return false;
  const hasParagraphs = lines.some((line, index) => line === '' && endsSentence(lines[index - 1]));
  const broken = lines.slice(0, -1);
  const runsOn = broken.filter(
    (line, at) => !endsSentence(line) && /^\p{Ll}/u.test(lines[at + 1] ?? ''),
  );
  const isWrapped = broken.every((line) => line.length >= wrappedLineLength);
  return hasParagraphs || (isWrapped && runsOn.length * 2 >= broken.length);
}

/** Line ends as `\n`, less the one that a spreadsheet puts after its last row. */
function plainText(pasted: string): string {
  return pasted.replace(/\r\n?/g, '\n').replace(/\n$/, '');
}

/** Chat models put a fence around the CSV that they write. */
function unfenced(text: string): string {
  return /^\s*```(?:csv|tsv)\n(.*)\n```\s*$/is.exec(text)?.[1] ?? text;
}

function likelierDelimiter(text: string): string {
  const [firstLine = ''] = text.trimStart().split('\n', 1);
  return firstLine.split(';').length > firstLine.split(',').length ? ';' : ',';
}

/** Reads the text as the user says, whatever it looks like. */
export function readClipboardAs(pasted: string, readAs: PlainReading): PastedBlock {
  const text = plainText(pasted);
  const table = unfenced(text);
  const readers: Record<PlainReading, () => Block> = {
    CSV: () => csvRows(table, csvDelimiterOf(table) ?? likelierDelimiter(table)),
    TSV: () => tabbedRows(table),
    lines: () => text.split('\n').map((line) => [line]),
    text: () => [[text]],
  };
  return { rows: readers[readAs](), readAs };
}

/** Works out what was copied. */
export function readClipboard(
  pasted: string,
  htmlTable?: HtmlTable,
  repeatsHeaders?: HeaderCheck,
  decode: EntityDecoder = (entity) => entity,
): PastedBlock {
  const text = plainText(pasted);
  const cells = htmlTable && readCells(text, htmlTable);
  if (cells) return cells;
  if (!/[\t\n]/.test(text) || isJsonDocument(text)) return readClipboardAs(pasted, 'text');
  const markdown = readMarkdown(text, decode);
  if (markdown) return markdown;
  const table = unfenced(text);
  const delimiter = csvDelimiterOf(table, repeatsHeaders);
  if (delimiter) return { rows: csvRows(table, delimiter), readAs: 'CSV' };
  if (text.includes('\t')) return readClipboardAs(pasted, 'TSV');
  const lines = text.split('\n');
  if (isProse(lines)) return readClipboardAs(pasted, 'text');
  // One column of a spreadsheet has no tabs, but may have quotes.
  const rows = tabbedRows(table);
  const isLines = rows.length === lines.length && rows.every(([cell], y) => cell === lines[y]);
  return { rows, readAs: isLines ? 'lines' : 'TSV' };
}
