import { isGzip, isParquet, isZip } from '#core/formats/bytes/binary-kinds';
import { importWithTable, kindOfText, type ImportedFile } from '#core/formats/import';
import { ImportProblem, type ImportOptions } from '#core/formats/import-options';
import { withoutNonNumbers } from '#core/formats/json/non-numbers';
import { quote, type CsvSource, type Table } from '#core/formats/table';
import { isReadAsWritten } from '#core/formats/tools/recognize';
import type { CaseId, Column } from '#core/model/dataset';
import { variableName } from '#core/model/names';
import { Problem } from '#core/model/problem';
import { repeatsIn } from '#core/model/lists/repeated-texts';
import type { CaseFile, CaseWriter } from '../parts';
import { flagWordsOf } from './case-records';
import { FileWriter } from './case-writer';
import { parseCsv } from './csv-format';
import { areOwn, fieldsOf, type FileField } from './file-fields';
import { IdColumn } from './id-column';
import { parseJson } from './json-format';
import { isGoldenKey } from './json-places';
import type { ParsedFile, RecordFormat } from './record-format';
import { RecordList } from './record-list';
import { holds } from './revision';

interface Opened {
  readonly bytes: Uint8Array;
  readonly name: string;
  readonly options: ImportOptions;
  readonly imported: ImportedFile;
  readonly table: Table;
}

/** Reads the file as `goldsheet eval` does, and refuses one that seems half written. */
export async function openCaseFile(
  bytes: Uint8Array,
  name: string,
  options: ImportOptions,
): Promise<CaseFile> {
  const { imported, table } = await importWithTable(bytes, name, options);
  const opened = { bytes, name, options, imported, table };
  if (table.source?.kind === 'csv') refuseShortEnd(table, table.source);
  const reason = whyReadOnly(opened);
  const readOnly = reason && `${name} ${reason}, so the sheet cannot edit it in place.`;
  return {
    imported,
    readOnly,
    writer(cases, columns) {
      if (readOnly) throw new Problem(readOnly);
      return writerOf(opened, cases, columns);
    },
  };
}

function refuseShortEnd({ fields, rows }: Table, { text, lines }: CsvSource): void {
  const last = rows.at(-1);
  const named = fields.findLastIndex(({ header }) => header !== '') + 1;
  if (!last || last.line !== lines.at(-1) || last.values.length >= named) return;
  if (text.endsWith('\n') || text.endsWith('\r')) return;
  throw new ImportProblem(
    `Line ${last.line} has fewer fields than the header and no line end, so the file seems half written. If the row is whole, end it with a line break.`,
  );
}

/** Completes "The file …". */
function whyReadOnly({ bytes, name, options, table }: Opened): string | undefined {
  const { source, fields } = table;
  if (isGzip(bytes)) return 'is compressed';
  if (isZip(bytes)) return 'is a workbook or an archive';
  if (isParquet(bytes)) return 'is a Parquet file';
  if (!/^utf-?8$/i.test(options.encoding ?? 'utf-8')) return 'is not read as UTF-8';
  if (!isReadAsWritten(table, name)) return 'holds traces, or is in another tool’s format';
  if (options.skipBadRows) return 'may have rows that were left out';
  const text = new TextDecoder().decode(bytes);
  if (source?.text !== text) {
    const kind = kindOfText(text, name, options);
    if (kind === 'yaml' || kind === 'markdown')
      return `is ${kind === 'yaml' ? 'YAML' : 'Markdown'}`;
    if (kind === 'json' && text.includes('\r') && !text.includes('\n'))
      return 'ends its lines with CR alone';
    return kind === 'json' && withoutNonNumbers(text).text !== text
      ? 'holds NaN or Infinity, which are not JSON'
      : 'is not a plain list of records';
  }
  if (source.kind === 'csv')
    return source.dialect.plainQuotes ? 'has no way to quote a tab or a line break' : undefined;
  if (source.records.some(({ start }) => text[start] !== '{'))
    return 'holds bare lists of messages';
  // Which of the two gets the name would depend on the order of the cases.
  const [repeated] = repeatsIn(
    fields.map(({ header, role }) => (role ?? '') + variableName(header)),
  );
  return repeated === undefined ? undefined : `has two keys for the column ${quote(repeated)}`;
}

function writerOf(
  { bytes, name, options, imported, table }: Opened,
  cases: readonly CaseId[],
  columns: readonly (Column | undefined)[],
): CaseWriter {
  const { rows } = table;
  const source = table.source as NonNullable<Table['source']>;
  const first = source.kind === 'json' ? source.records[0] : undefined;
  const record = first && source.text.slice(first.start, first.end);
  const fields = fieldsOf(table, imported).map((field): FileField => {
    const column = columns[imported.columns.findIndex((each) => each.name === field.name)];
    if (!column || column.retrieval?.dynamic) return field;
    const keepsSpelling = !!record && isGoldenKey(record, field.header);
    return { ...field, column: column.id, columnHeader: column.header, keepsSpelling };
  });
  const { format, pieces, separator }: ParsedFile =
    source.kind === 'csv'
      ? parseCsv(source, rows, fields, name, options)
      : parseJson(source, fields, name, options);
  const mark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? '\uFEFF' : '';
  let next = 0;
  const list = new RecordList(
    pieces.map(({ text, gap, isCase }, index) => ({
      text: index === 0 ? mark + text : text,
      gap,
      id: isCase ? cases[next++] : undefined,
    })),
    separator,
  );

  const isOwn = areOwn(fields);
  const absent = format.hasHeader ? '' : undefined;
  const holders = new Map(
    fields.map((field, index) => {
      const holdsEmpty = holds(field, '', isOwn);
      let count = 0;
      for (const { values } of rows)
        if (values[index] || (holdsEmpty && (values[index] ?? absent) === '')) count++;
      return [field.key, count];
    }),
  );
  const idAt = imported.hasCaseIds ? -1 : fields.findIndex((field) => field.name === 'id');
  const idColumn = new IdColumn(
    new Map(
      idAt === -1 ? [] : rows.map(({ values }, at) => [values[idAt] ?? '', cases[at] as CaseId]),
    ),
  );
  const isReadAlike = readingCheck(source.kind, mark, name, options);
  const words = flagWordsOf(fields, rows, imported.cases);
  return new FileWriter({ list, format, holders, isReadAlike }, words, idColumn);
}

function readingCheck(
  kind: 'csv' | 'json',
  mark: string,
  name: string,
  options: ImportOptions,
): (start: string, format: RecordFormat) => boolean {
  return (marked, format) => {
    const start = marked.slice(mark.length);
    try {
      return (
        kindOfText(start, name, options) === kind &&
        format.recognizes(start) &&
        isReadAsWritten({ fields: format.fields, rows: [], notices: [] }, name)
      );
    } catch (error) {
      if (error instanceof ImportProblem) return false;
      throw error;
    }
  };
}
