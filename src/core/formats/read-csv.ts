import { counted } from '#core/wording';
import { findLayout } from './csv-layout';
import { quotesAreText, withoutSpaceBeforeQuotes } from './csv-quotes';
import { eachRecord, isBlank, noDelimiter, type Dialect } from './csv-records';
import { unguardFormula } from './formula-guard';
import { ImportProblem, type ImportOptions } from './import-options';
import {
  BadRows,
  checkCaseCount,
  checkFieldCount,
  isOwnExport,
  onLines,
  type Field,
  type Row,
  type Table,
} from './table';

/** Each broken quote can send the parser to the end of the file, so their number is bounded. */
const mostQuoteFaults = 100;

export function readCsv(text: string, options: ImportOptions): Table {
  const { delimiter, headerLine, notices } = findLayout(text, options);
  const plainQuotes = quotesAreText(text, delimiter);
  const tidy = options.keepSpaces ? text : withoutSpaceBeforeQuotes(text, delimiter);
  const table = readRows(tidy, { delimiter, plainQuotes }, headerLine, options);
  const assumed = plainQuotes
    ? ['Read quotes as plain text, since they do not enclose whole cells.']
    : [];
  if (delimiter === noDelimiter && !options.delimiter && /[,;\t]/.test(text)) {
    assumed.push('Read each line as one cell, since the header names one column.');
  }
  return { ...table, notices: [...notices, ...assumed, ...table.notices] };
}

function readRows(
  text: string,
  dialect: Dialect,
  headerLine: number,
  options: ImportOptions,
): Table {
  const badRows = new BadRows(options);
  const rows: Row[] = [];
  const shortLines: number[] = [];
  const repeatLines: number[] = [];
  let headers: string[] = [];
  let named = 0;
  let clean = (value: string): string => (options.keepSpaces ? value : value.trim());
  let blankRows = 0;
  let quoteFaults = 0;

  eachRecord(text, dialect, ({ line, values, fault }) => {
    if (line < headerLine) return true;
    if (fault) {
      if (headers.length === 0 || ++quoteFaults > mostQuoteFaults) {
        throw new ImportProblem(`Line ${line} ${fault}`);
      }
      badRows.add(line, fault);
    } else if (values.every(isBlank)) {
      if (headers.length > 0) blankRows++;
    } else if (headers.length === 0) {
      headers = values.map((value) => value.trim());
      named = headers.findLastIndex(Boolean) + 1;
      checkFieldCount(named);
      if (isOwnExport(headers)) clean = unguardFormula;
    } else if (values.length > headers.length && !values.slice(headers.length).every(isBlank)) {
      badRows.add(
        line,
        `has ${values.length} fields, but the header has ${headers.length}. Put quotes around text that holds the separator.`,
      );
    } else {
      if (values.length < named) shortLines.push(line);
      if (named > 1 && headers.every((name, index) => name === values[index]))
        repeatLines.push(line);
      for (let index = 0; index < values.length; index++)
        values[index] = clean(values[index] ?? '');
      checkCaseCount(rows.push({ line, values }));
    }
    return true;
  });

  if (headers.length === 0) {
    throw new ImportProblem(
      options.headerRow ? `The file has no header at line ${headerLine}.` : 'The file is empty.',
    );
  }
  const notices = badRows.notices();
  if (blankRows > 0) notices.push(`Dropped ${counted(blankRows, 'empty row')}.`);
  if (shortLines.length > 0) {
    notices.push(
      `Fewer fields than the header on ${onLines(shortLines)}: the last cells are empty.`,
    );
  }
  if (repeatLines.length > 0) {
    notices.push(
      `The header is repeated on ${onLines(repeatLines)}, and was read as a case there.`,
    );
  }
  return { fields: headers.map(fieldOf), rows, notices };
}

function fieldOf(header: string): Field {
  if (header === 'output') return { header, role: 'outputs' };
  return header.startsWith('criterion.') ? { header, role: 'results' } : { header };
}
