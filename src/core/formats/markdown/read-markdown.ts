import { decodeHTMLStrict } from 'entities/decode';
import { ImportProblem, type ImportOptions } from '../import-options';
import { isRule } from './markdown-rule';
import { hasBarInCode, hasSpelledCharacter, markdownCells } from './markdown-table';
import { RecordTable } from '../record-table';
import { mostFields, onLines, tooManyFields, type Row, type Table } from '../table';

/** Reads the first table, or the first from `headerRow` on. Lines that hold a `|` continue it. */
export function readMarkdown(text: string, options: ImportOptions): Table {
  const table = new RecordTable(options, 'markdown', [] as Row[]);
  const barsInCode: number[] = [];
  const spelled: number[] = [];
  let width = 0;
  const add = (line: number, row: string): void => {
    const cells = markdownCells(row, decodeHTMLStrict, width, mostFields + 1);
    if (cells.length > mostFields) throw tooManyFields(line);
    if (hasBarInCode(row)) barsInCode.push(line);
    if (hasSpelledCharacter(row, decodeHTMLStrict)) spelled.push(line);
    table.add(line, cells);
  };
  const otherTables: number[] = [];
  const leftOut: number[] = [];
  let state: 'before' | 'inside' | 'after' = 'before';
  let previous = '';
  let line = 0;
  for (const [, row = ''] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    line++;
    const startsTable = previous.includes('|') && isRule(row);
    if (state === 'inside' && row.includes('|')) add(line, row);
    else if (startsTable && state === 'before' && line > (options.headerRow ?? 0)) {
      width = markdownCells(row, decodeHTMLStrict, Infinity, mostFields).length;
      add(line - 1, previous);
      leftOut.pop();
      state = 'inside';
    } else {
      if (state === 'inside') state = 'after';
      if (startsTable) otherTables.push(line - 1);
      if (row.trim()) leftOut.push(line);
    }
    previous = row;
  }
  if (state === 'before') {
    throw new ImportProblem(
      `The file holds no Markdown table${options.headerRow ? ` from line ${options.headerRow} on` : ''}. A table has a line such as |---|---| under its header.`,
    );
  }
  const notices = [];
  if (leftOut.length > 0) notices.push(`Left out the text around the table (${onLines(leftOut)}).`);
  if (otherTables.length > 0)
    notices.push(`To read another table, choose its header row: ${onLines(otherTables)}.`);
  if (barsInCode.length > 0) {
    notices.push(
      `Check the cells on ${onLines(barsInCode)}: a bar between backticks may be text or the end of a cell. Inside a cell, write | as \\|.`,
    );
  }
  if (spelled.length > 0) {
    notices.push(
      `Read spellings such as \\_ and &amp; as the characters that they stand for (${onLines(spelled)}). Text between backticks, such as a pattern, keeps its backslashes, and the backticks too.`,
    );
  }
  return table.finish(notices);
}
