import type { GrowingList } from '#core/model/lists/sequence';
import { isGzip, isParquet, isZip, refuseBinary } from './bytes/binary-kinds';
import { decode, wrongEncoding } from './bytes/decode';
import { checkFileSize } from './bytes/file-size';
import { refuseConflicts } from './conflict-markers';
import { conversationCounts } from './conversation-counts';
import { casesFrom, type ImportedFile, type LongFile } from './import-cases';
import { ImportProblem, type ImportOptions } from './import-options';
import { startsWithTable } from './markdown/markdown-rule';
import type { Redactor } from './redaction/redactor';
import { hasAddedColumns, type LongTable, type Row, type Table } from './table';
import { readKnownFormat, isForYamlReader, type Reread } from './tools/recognize';
import { mayHoldTraces, signsWithin } from './traces/signs';

export type { ImportedFile, ImportOptions, LongFile };

/** Reads a file into columns and cases, or throws an `ImportProblem`. It writes nothing. */
export async function importFile(
  given: Uint8Array,
  fileName: string,
  options: ImportOptions = {},
  redactor?: Redactor,
): Promise<ImportedFile> {
  return (await importWithTable(given, fileName, options, redactor)).imported;
}

/** The table is the file as it is written, before any other tool's meaning is read into it. */
export async function importWithTable(
  given: Uint8Array,
  fileName: string,
  options: ImportOptions,
  redactor?: Redactor,
): Promise<{ imported: ImportedFile; table: Table }> {
  checkFileSize(given.length);
  return importUnpacked(await unpacked(given), fileName, options, redactor);
}

export async function importUnpacked(
  bytes: Uint8Array,
  fileName: string,
  options: ImportOptions,
  redactor?: Redactor,
): Promise<{ imported: ImportedFile; table: Table }> {
  const read = (defaults: ImportOptions): Promise<Table> =>
    readTable(bytes, innerNameOf(fileName), { ...defaults, ...options });
  const written = await read({});
  const table = await tableAsMeant(written, read, fileName, options);
  const imported = await importedFrom(table, fileName, options, redactor);
  return { imported: { ...imported, sheets: written.sheets }, table: written };
}

/** A browser may have unpacked the file and left its name. */
export function innerNameOf(fileName: string): string {
  return fileName.replace(/\.gz(?:ip)?$/i, '');
}

export function tableAsMeant(
  written: Table,
  reread: Reread,
  fileName: string,
  options: ImportOptions,
): Promise<Table>;
export function tableAsMeant(
  written: LongTable,
  reread: Reread,
  fileName: string,
  options: ImportOptions,
): Promise<LongTable>;
export async function tableAsMeant(
  written: LongTable,
  reread: Reread,
  fileName: string,
  options: ImportOptions,
): Promise<LongTable> {
  const table = await readKnownFormat(written, reread, innerNameOf(fileName), options);
  if (table.fields.length > 0) return table;
  throw new ImportProblem(['The file holds no cases.', ...table.notices].join(' '));
}

/** Several files of traces and their logs, as one. Nothing, if any holds something else. */
export async function importTraceFiles(
  files: readonly { readonly name: string; readonly bytes: Uint8Array }[],
  options: ImportOptions = {},
  redactor?: Redactor,
): Promise<ImportedFile | undefined> {
  const texts = [];
  let size = 0;
  for (const file of files) {
    const bytes = await unpacked(file.bytes);
    checkFileSize((size += bytes.length));
    // A suite's files may be of any kind and encoding.
    const head = new TextDecoder().decode(bytes.subarray(0, signsWithin));
    if (/\S/.test(head) && !mayHoldTraces(head)) return undefined;
    texts.push({ name: file.name, bytes });
  }
  const table = (await import('./traces/read-traces')).readTraceFiles(texts, options);
  return table && importedFrom(table, files.map(({ name }) => name).join(', '), options, redactor);
}

async function unpacked(bytes: Uint8Array): Promise<Uint8Array> {
  return isGzip(bytes) ? (await import('./bytes/unpack')).gunzip(bytes) : bytes;
}

export function importedFrom(
  read: Table,
  name: string,
  options: ImportOptions,
  redactor?: Redactor,
): Promise<ImportedFile>;
export function importedFrom(
  read: LongTable,
  name: string,
  options: ImportOptions,
  redactor: Redactor | undefined,
  redactedRows: GrowingList<Row>,
): Promise<LongFile>;
export async function importedFrom(
  read: LongTable,
  name: string,
  { rater = 'imported', outline }: ImportOptions,
  redactor?: Redactor,
  redactedRows: GrowingList<Row> = [],
): Promise<LongFile> {
  const [table, fileName] = redactor
    ? (await import('./redaction/redact-table')).redactTable(read, name, redactor, redactedRows)
    : [read, name];
  const imported = hasAddedColumns(table)
    ? (await import('./outline/read-variants')).withVariantsRead(table, fileName, rater, outline)
    : casesFrom(table, fileName, rater);
  imported.notices.push(...conversationCounts(imported, table.rows));
  return imported;
}

/** Content decides before the extension does. Each reader is loaded only for its own files. */
async function readTable(
  bytes: Uint8Array,
  fileName: string,
  options: ImportOptions,
): Promise<Table> {
  if (isZip(bytes) && /\.eval$/i.test(fileName)) {
    const samples = (await import('./tools/inspect-archive')).inspectSamples(bytes);
    return (await import('./json/read-json')).readJsonFile(samples, fileName, options);
  }
  if (isZip(bytes)) return (await import('./xlsx/read-xlsx')).readXlsx(bytes, options);
  refuseBinary(bytes);
  if (options.sheet !== undefined)
    throw new ImportProblem('A sheet was chosen, but the file is not an Excel workbook.');
  if (isParquet(bytes)) return (await import('./parquet/read-parquet')).readParquet(bytes);

  const text = withoutCodeFence(decode(bytes, options.encoding));
  refuseNuls(text, options);
  if (!/\S/.test(text)) throw new ImportProblem('The file is empty.');
  if (text.startsWith('version https://git-lfs')) {
    throw new ImportProblem(
      'The file is a Git LFS pointer, not the data itself. Run "git lfs pull" in its repository, or download the raw file.',
    );
  }

  const kind = kindOfText(text, fileName, options);
  if (text.includes('<<<<<<<')) refuseConflicts(text, kind === 'csv' ? options : undefined);

  const readJson = async (): Promise<Table> =>
    (await import('./json/read-json')).readJsonFile(text, fileName, options);
  const traces =
    mayHoldTraces(text) &&
    (await (await import('./traces/read-traces')).readTraces(text, options, readJson));
  if (traces) return traces;
  if (kind === 'yaml') return (await import('./tools/read-yaml')).readYaml(text, options);
  if (kind === 'json') return readJson();
  if (kind === 'markdown')
    return (await import('./markdown/read-markdown')).readMarkdown(text, options);
  return (await import('./csv/read-csv')).readCsv(text, options);
}

/** No header holds a NUL, but UTF-16 read in any other way is full of them. */
export function refuseNuls(text: string, { encoding }: ImportOptions): void {
  if (/^[^\n]{0,200}\0/.test(text)) throw wrongEncoding(encoding);
}

export function kindOfText(
  text: string,
  fileName: string,
  { delimiter }: ImportOptions,
): 'yaml' | 'json' | 'markdown' | 'csv' {
  if (isForYamlReader(text, fileName)) return 'yaml';
  const looksLikeJson = /^\s*(?:\[\s*){0,2}\{\s*"/.test(text);
  if (looksLikeJson || /\.(?:json|jsonl|ndjson)$/i.test(fileName)) return 'json';
  const isMarkdown = !delimiter && (/\.(?:md|markdown)$/i.test(fileName) || startsWithTable(text));
  return isMarkdown ? 'markdown' : 'csv';
}

/** A table copied from a chat often keeps its fence. The lines keep their numbers. */
function withoutCodeFence(text: string): string {
  const opening = /^(\s*)```[\w-]* *(?=[\r\n])/.exec(text);
  if (!opening) return text;
  const inner = text.slice(opening[0].length).trimEnd();
  return (opening[1] ?? '') + (inner.endsWith('\n```') ? inner.slice(0, -3) : inner);
}
