import type { GrowingList } from '#core/model/lists/sequence';
import { findLayout } from './csv-layout';
import {
  quotesAreText,
  tidied,
  eachRecord,
  noDelimiter,
  checkRowWidths,
  someLineMatches,
} from './csv-records';
import { ImportProblem, type ImportOptions } from '../import-options';
import { RecordTable } from '../record-table';
import type { Text } from '../stretches';
import type { Dialect, Row, Table } from '../table';

/** Each broken quote can send the parser to the end of the file, so their number is bounded. */
const mostQuoteFaults = 100;

export function readCsv(text: string, options: ImportOptions): Table {
  const lines: number[] = [];
  const { table, ...layout } = readCsvInto([] as Row[], text, options, (line) => lines.push(line));
  return { ...table, source: { kind: 'csv', text, ...layout, lines } };
}

export function readCsvInto<Rows extends GrowingList<Row>>(
  rows: Rows,
  text: Text,
  options: ImportOptions,
  onRecord?: (line: number) => void,
): { table: Table<Rows>; dialect: Dialect; headerLine: number } {
  const { delimiter, headerLine, notices } = findLayout(text, options);
  const dialect = { delimiter, plainQuotes: quotesAreText(text, delimiter) };
  const tidy = options.keepSpaces ? text : tidied(text, delimiter);
  checkRowWidths(tidy, dialect);

  const table = new RecordTable(options, 'csv', rows);
  let quoteFaults = 0;
  eachRecord(tidy, dialect, ({ line, values, fault }) => {
    if (line < headerLine) return true;
    onRecord?.(line);
    if (!fault) table.add(line, values);
    else if (table.hasHeader && ++quoteFaults <= mostQuoteFaults) table.badRows.add(line, fault);
    else throw new ImportProblem(`Line ${line} ${fault}`);
    return true;
  });

  const assumed = [...notices];
  if (dialect.plainQuotes)
    assumed.push('Read quotes as plain text, since they do not enclose whole cells.');
  if (delimiter === noDelimiter && !options.delimiter && someLineMatches(text, /[,;\t]/))
    assumed.push('Read each line as one cell, since the header names one column.');
  return { table: table.finish(assumed), dialect, headerLine };
}
