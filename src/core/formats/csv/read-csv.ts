import { findLayout } from './csv-layout';
import {
  quotesAreText,
  withoutSpaceBeforeQuotes,
  eachRecord,
  noDelimiter,
  checkRowWidths,
} from './csv-records';
import { ImportProblem, type ImportOptions } from '../import-options';
import { RecordTable } from '../record-table';
import type { Table } from '../table';

/** Each broken quote can send the parser to the end of the file, so their number is bounded. */
const mostQuoteFaults = 100;

export function readCsv(text: string, options: ImportOptions): Table {
  const { delimiter, headerLine, notices } = findLayout(text, options);
  const dialect = { delimiter, plainQuotes: quotesAreText(text, delimiter) };
  const tidy = options.keepSpaces ? text : withoutSpaceBeforeQuotes(text, delimiter);
  checkRowWidths(tidy, dialect);

  const table = new RecordTable(options, 'csv');
  const lines: number[] = [];
  let quoteFaults = 0;
  eachRecord(tidy, dialect, ({ line, values, fault }) => {
    if (line < headerLine) return true;
    lines.push(line);
    if (!fault) table.add(line, values);
    else if (table.hasHeader && ++quoteFaults <= mostQuoteFaults) table.badRows.add(line, fault);
    else throw new ImportProblem(`Line ${line} ${fault}`);
    return true;
  });

  const assumed = [...notices];
  if (dialect.plainQuotes)
    assumed.push('Read quotes as plain text, since they do not enclose whole cells.');
  if (delimiter === noDelimiter && !options.delimiter && /[,;\t]/.test(text))
    assumed.push('Read each line as one cell, since the header names one column.');
  return { ...table.finish(assumed), source: { kind: 'csv', text, dialect, headerLine, lines } };
}
