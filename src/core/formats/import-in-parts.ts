import { limits, streamedLimits } from '#core/model/limits';
import type { GrowingList, NewList } from '#core/model/lists/sequence';
import { formatCount } from '#core/model/wording';
import { isGzip, isParquet, isZip, refuseBinary } from './bytes/binary-kinds';
import { decoderFor } from './bytes/decode';
import { megabytes } from './bytes/file-size';
import { refuseConflicts } from './conflict-markers';
import { readCsvInto } from './csv/read-csv';
import {
  importedFrom,
  importUnpacked,
  innerNameOf,
  kindOfText,
  refuseNuls,
  tableAsMeant,
  type LongFile,
} from './import';
import { ImportProblem, type ImportOptions } from './import-options';
import { beginsJsonLines } from './json/json-records';
import { readJsonLinesInto } from './json/read-json';
import type { Redactor } from './redaction/redactor';
import { sizeOfRow, TooManyCases, type Row, type Table } from './table';
import { mayHoldTraces } from './traces/signs';

/** A file that is read once, from its start to its end. */
interface FileInParts {
  readonly name: string;
  readonly parts: AsyncIterable<Uint8Array>;
  /** Unset for a pipe. */
  readonly size?: number;
}

export interface Keeping {
  readonly newList: NewList;
  /** Whether a file of a few megabytes is better held in memory. */
  readonly isSmall: (bytes: Uint8Array) => boolean;
}

/** Enough to tell the kind of file by, even if its first case is very long. */
const startBytes = 4 * limits.cellLength;

/**
 * Gives what `importFile` gives. JSONL and CSV are never held whole: their text and their rows go
 * to lists from `newList`, and the cases are made from those rows on each pass.
 */
export async function importInParts(
  file: FileInParts,
  options: ImportOptions,
  keeping: Keeping,
  redactor?: Redactor,
): Promise<LongFile> {
  try {
    return await imported(file, options, keeping, redactor);
  } catch (error) {
    if (!(error instanceof TooManyCases)) throw error;
    throw onlyWhole(`has more than ${formatCount(limits.cases)} cases`);
  }
}

async function imported(
  { name, parts: given, size: statedSize = 0 }: FileInParts,
  options: ImportOptions,
  { newList, isSmall }: Keeping,
  redactor?: Redactor,
): Promise<LongFile> {
  checkSize(statedSize);
  let { start, parts } = await peeked(given);
  if (isGzip(start))
    ({ start, parts } = await peeked((await import('./bytes/unpack')).gunzipped(parts)));
  const isHeld = start.length < startBytes && isSmall(start);
  const kind = isHeld ? undefined : await kindOf(start, innerNameOf(name), options);
  if (!kind) {
    checkWholeSize(statedSize);
    return (await importUnpacked(await joined(parts), name, options, redactor)).imported;
  }

  const text = newList<string>((part) => part.length);
  const size = await decodeInto(text, parts, options);
  refuseConflicts(text, kind === 'csv' ? options : undefined);
  const readInto = <Rows extends GrowingList<Row>>(rows: Rows, how: ImportOptions): Table<Rows> =>
    kind === 'csv' ? readCsvInto(rows, text, how).table : readJsonLinesInto(rows, text, how);
  const readWhole = (defaults: ImportOptions): Promise<Table> => {
    checkWholeSize(size);
    return Promise.resolve(readInto([] as Row[], { ...defaults, ...options }));
  };
  const table = await tableAsMeant(readInto(newList(sizeOfRow), options), readWhole, name, options);
  text.discard?.();
  return importedFrom(table, name, options, redactor, newList(sizeOfRow));
}

/** Nothing, for a file that has to be read whole. */
async function kindOf(
  bytes: Uint8Array,
  name: string,
  options: ImportOptions,
): Promise<'csv' | 'json' | undefined> {
  if (isZip(bytes) || isParquet(bytes)) return undefined;
  refuseBinary(bytes);
  if (options.sheet !== undefined) return undefined;
  const start = decoderFor(options.encoding)(bytes, false);
  if (/^\s*(?:```|$)|^version https:\/\/git-lfs/.test(start)) return undefined;
  refuseNuls(start, options);
  if (mayHoldTraces(start) && (await import('./traces/read-traces')).beginsWithTrace(start))
    return undefined;
  const kind = kindOfText(start, name, options);
  return kind === 'csv' || (kind === 'json' && beginsJsonLines(start)) ? kind : undefined;
}

/** The first bytes, and all the parts with those among them. */
async function peeked(
  given: AsyncIterable<Uint8Array>,
): Promise<{ start: Uint8Array; parts: AsyncIterable<Uint8Array> }> {
  const rest = given[Symbol.asyncIterator]();
  const first: Uint8Array[] = [];
  for (let size = 0; size < startBytes;) {
    const next = await rest.next();
    if (next.done) break;
    first.push(next.value);
    size += next.value.length;
  }
  async function* parts(): AsyncGenerator<Uint8Array> {
    yield* first.splice(0);
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  return { start: await joined(first), parts: parts() };
}

async function joined(
  parts: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): Promise<Uint8Array> {
  const all: Uint8Array[] = [];
  let size = 0;
  for await (const part of parts) {
    checkWholeSize((size += part.length));
    all.push(part);
  }
  const bytes = new Uint8Array(size);
  for (const part of all.reverse()) bytes.set(part, (size -= part.length));
  return bytes;
}

/** Gives the number of bytes. */
async function decodeInto(
  text: GrowingList<string>,
  parts: AsyncIterable<Uint8Array>,
  { encoding }: ImportOptions,
): Promise<number> {
  const decode = decoderFor(encoding);
  let size = 0;
  for await (const part of parts) {
    checkSize((size += part.length));
    text.push(decode(part, false));
  }
  text.push(decode(new Uint8Array(), true));
  return size;
}

function checkSize(bytes: number): void {
  if (bytes <= streamedLimits.fileBytes) return;
  throw new ImportProblem(
    `The file holds more than ${megabytes(streamedLimits.fileBytes)}, the most that the command takes. Split it into smaller files.`,
  );
}

function checkWholeSize(bytes: number): void {
  if (bytes > limits.fileBytes) throw onlyWhole(`holds more than ${megabytes(limits.fileBytes)}`);
}

function onlyWhole(excess: string): ImportProblem {
  return new ImportProblem(
    `The file ${excess}, the limit for a kind of file that is read whole, such as a JSON document, a workbook, Parquet, traces or another tool’s file. Split it, or save its cases as CSV or as JSONL with one case on each line: those are read in parts, up to ${formatCount(streamedLimits.cases)} cases.`,
  );
}
