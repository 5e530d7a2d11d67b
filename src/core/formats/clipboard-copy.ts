import Papa from 'papaparse';
import type { Block } from './clipboard';
import { guardFormula, unguardFormula } from './formula-guard';

const ownMark = 'data-goldsheet';

function asTabbedField(cell: string): string {
  const text = guardFormula(cell);
  return /^["\uFEFF]|[\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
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

/** Cells as spreadsheets read them: as text, and never as formulas. */
export function writeClipboard(rows: Block): { text: string; html: string } {
  const table = rows.map((row) => `<tr>${row.map(asHtmlCell).join('')}</tr>`).join('');
  return {
    text: rows.map((row) => row.map(asTabbedField).join('\t')).join('\n'),
    html: `<meta charset="utf-8"><google-sheets-html-origin><table ${ownMark} style="white-space:pre-wrap">${table}</table>`,
  };
}

/** The cells exactly as they were, if the clipboard holds our own copy. */
export function readOwnClipboard(text: string, html: string): Block | undefined {
  if (!html.slice(0, 1000).includes(`<table ${ownMark}`)) return undefined;
  const { data } = Papa.parse<string[]>(text.replaceAll('\r\n', '\n'), {
    delimiter: '\t',
    newline: '\n',
  });
  return data.length > 0 ? data.map((row) => row.map(unguardFormula)) : [['']];
}
