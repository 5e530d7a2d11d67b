import { withoutQuotes, writtenCells, type Block } from './clipboard-rows';
import { guardFormula, unguardFormula } from '../formula-guard';

const ownMark = 'data-goldsheet';
const wholeRowsMark = 'data-whole-rows';

export interface Copied {
  readonly rows: Block;
  /** The places in a row of outputs, ratings, results and retrieved cells. */
  readonly computed: readonly number[];
  readonly isWholeRows: boolean;
}

function asTabbedField(cell: string): string {
  const text = guardFormula(cell);
  // A spreadsheet may be set to split pasted text at commas and semicolons too.
  return /^["\uFEFF]|[\t\r\n]|[,;] *"?=/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Excel, LibreOffice and Sheets each have their own way to be told that a cell is text. */
function asHtmlCell(cell: string): string {
  const isRisky = guardFormula(cell) !== cell || /^(0\d|\d{16})/.test(cell);
  const asSheetsText = isRisky
    ? ` data-sheets-value="${escapeHtml(JSON.stringify({ 1: 2, 2: cell }))}"`
    : '';
  const isNumber = !isRisky && /^-?\d+(\.\d+)?$/.test(cell);
  const asText = isNumber ? '' : ` style='mso-number-format:"\\@"' sdnum="0;0;@"`;
  const body = escapeHtml(cell).replace(/\r\n?|\n/g, '<br style="mso-data-placement:same-cell">');
  return `<td${asText}${asSheetsText}>${body}</td>`;
}

export function asTabbedLine(row: readonly string[]): string {
  return row.map(asTabbedField).join('\t');
}

export function asHtmlRows(rows: Block): string {
  return rows.map((row) => `<tr>${row.map(asHtmlCell).join('')}</tr>`).join('');
}

/** Cells as spreadsheets read them: as text, and never as formulas. */
export function writeClipboard(
  { rows, computed, isWholeRows }: Copied,
  table = asHtmlRows(rows),
): { text: string; html: string } {
  const marks = `${ownMark}="${computed.join(' ')}"${isWholeRows ? ` ${wholeRowsMark}` : ''}`;
  return {
    text: rows.map(asTabbedLine).join('\n'),
    html: `<meta charset="utf-8"><google-sheets-html-origin><table ${marks} style="white-space:pre-wrap">${table}</table>`,
  };
}

/** How much of the HTML may come before the marks. */
export const marksEnd = 4000;

/** What our own copy says of itself. */
export function readMarks(html: string): Omit<Copied, 'rows'> | undefined {
  const mark = new RegExp(`<table ${ownMark}(?:="([\\d ]*)")?( ${wholeRowsMark})?`);
  const [found, places, whole] = mark.exec(html.slice(0, marksEnd)) ?? [];
  if (!found) return undefined;
  return { computed: places ? places.split(' ').map(Number) : [], isWholeRows: !!whole };
}

/** The cells exactly as they were, if the clipboard holds our own copy. */
export function readOwnClipboard(text: string, html: string): Copied | undefined {
  const marks = readMarks(html);
  if (!marks) return undefined;
  // Windows puts a CR before every line feed. If one has none, the CRs are the cells' own.
  const written = /(?:^|[^\r])\n/.test(text) ? text : text.replaceAll('\r\n', '\n');
  const rows = withoutQuotes(writtenCells(written, '\t'));
  return { ...marks, rows: rows.map((row) => row.map(unguardFormula)) };
}

/** Without the apostrophes and quotes that are there for spreadsheets. */
export function copiedText({ rows }: Copied): string {
  return rows.map((row) => row.join('\t')).join('\n');
}
