import { exactValue, isObject, parsed, type Json, type JsonObject } from '#core/model/json-text';
import { limits } from '#core/model/limits';
import { decode } from '../bytes/decode';
import { ImportProblem, type ImportOptions } from '../import-options';
import { faultOf } from '../json/json-records';
import { measureValue } from '../json/json-text';
import { withoutNonNumbers } from '../json/non-numbers';
import { BadRows, lineCounter, onLines, type Table } from '../table';
import { ownRowsOf, type OwnRows } from './own-rows';
import { TraceSet } from './trace-set';

type Found =
  | { readonly line: number; readonly record: JsonObject; readonly source: string }
  | { readonly line: number; readonly cause: string };

/** OTLP spends four levels on each one of a structured value. */
const deepest = 4 * limits.jsonDepth;
/** Each broken object can send the search for its end to the end of the file. */
const mostFaults = 100;
/** What an application printed may come before its first span. */
const mostLinesBefore = 50;

/** Objects in lists, on lines, indented or run together: joining files with `cat` mixes them all. */
function* objectsIn(text: string): Generator<Found> {
  const lineAt = lineCounter(text);
  const next = /[^\s,]/g;
  const listStart = /\[\s*[{\]]/y;
  let [faults, openLists] = [0, 0];
  for (let found = next.exec(text); found; found = next.exec(text)) {
    const { 0: first, index: start } = found;
    listStart.lastIndex = start;
    if (listStart.test(text) || (first === ']' && openLists > 0)) {
      openLists += first === '[' ? 1 : -1;
      continue;
    }
    const line = lineAt(start);
    const lineEnd = text.indexOf('\n', start) + 1 || text.length;
    const { end, depth } = first === '{' ? measureValue(text, start) : { end: lineEnd, depth: 0 };
    const source = text.slice(start, end);
    const record = depth <= deepest ? parsed(source) : undefined;
    next.lastIndex = end;
    if (isObject(record)) {
      yield { line, record: record as JsonObject, source };
      continue;
    }
    // A line that stops short must not swallow the lines after it.
    const resumes = text.indexOf('\n{', start) + 1 || text.length;
    const isIndented = /^\{\s*\n/.test(source);
    next.lastIndex = isIndented ? Math.min(end, resumes) : lineEnd;
    const fault = faultOf(text.slice(start, next.lastIndex).trim());
    const cause = fault?.cause ?? 'is not valid JSON.';
    if (first === '{' && ++faults > mostFaults) throw new ImportProblem(`Line ${line} ${cause}`);
    yield { line: line + (fault?.linesDown ?? 0), cause };
  }
  if (openLists > 0)
    yield {
      line: lineAt(text.trimEnd().length),
      cause: 'ends the file before the closing ] of its list.',
    };
}

/** Reading every number exactly is slow, and OTLP has long ones only where its writer ignores the spec. */
const longNumber = /":\s*-?\d{16}/;

/** Adds the text's records, and returns its notices. Nothing, if its first record is not a trace's. */
function addText(set: TraceSet, given: string, options: ImportOptions): string[] | undefined {
  const { text, notices } = withoutNonNumbers(given);
  const badRows = new BadRows(options);
  let before: { line: number; cause: string }[] | undefined = [];
  for (const found of objectsIn(text)) {
    if ('cause' in found) {
      if (!before) badRows.add(found.line, found.cause);
      else if (before.push(found) > mostLinesBefore) return undefined;
      continue;
    }
    const { line, record, source } = found;
    if (Object.keys(record).length === 0) continue;
    const exact = (): JsonObject => exactValue({ value: record, source }) as JsonObject;
    const isAdded = longNumber.test(source) ? set.add(exact(), line) : set.add(record, line, exact);
    if (!isAdded && before) return undefined;
    for (const fault of before ?? []) badRows.add(fault.line, fault.cause);
    before = undefined;
    if (!isAdded) badRows.add(line, 'is not a part of a trace, unlike the lines before it.');
  }
  return before ? undefined : [...notices, ...badRows.notices()];
}

/** Whether a file that begins so may be one of traces. */
export function beginsWithTrace(start: string): boolean {
  try {
    return addText(new TraceSet(), start, {}) !== undefined;
  } catch (error) {
    // Faults are only reported once a trace has been met.
    if (error instanceof ImportProblem) return true;
    throw error;
  }
}

async function ownRowsIn(readRows: () => Promise<Table>): Promise<OwnRows | undefined> {
  try {
    return ownRowsOf(await readRows());
  } catch (error) {
    // Traces need not make a table: the file may be several, joined.
    if (error instanceof ImportProblem) return undefined;
    throw error;
  }
}

/** Nothing, if the text does not hold traces. `readRows` reads it as any other JSON. */
export async function readTraces(
  text: string,
  options: ImportOptions,
  readRows: () => Promise<Table>,
): Promise<Table | undefined> {
  const set = new TraceSet();
  const notices = addText(set, text, options);
  if (!notices || (options.byObservation && set.areObservations)) return undefined;
  return set.table(notices, set.hasSummaries ? await ownRowsIn(readRows) : undefined);
}

/** Such as a file of traces and one of logs. Nothing, unless each holds traces or is empty. */
export function readTraceFiles(
  files: readonly { readonly name: string; readonly bytes: Uint8Array }[],
  options: ImportOptions,
): Table | undefined {
  const set = new TraceSet();
  const all: string[] = [];
  for (const { name, bytes } of files) {
    try {
      const text = decode(bytes, options.encoding);
      const notices = /\S/.test(text) ? addText(set, text, options) : [];
      if (!notices) return undefined;
      all.push(...notices.map((notice) => `${name}: ${notice}`));
    } catch (error) {
      if (!(error instanceof ImportProblem)) throw error;
      throw new ImportProblem(`${name}: ${error.message}`, error.remedies);
    }
  }
  return set.table(all);
}

/** Langfuse's rows, from CSV or any other table. */
export function tracesInTable(table: Table): Table {
  const set = new TraceSet();
  const strays: number[] = [];
  for (const row of table.rows) {
    const record = Object.fromEntries<Json>(
      table.fields.map(({ header }, index) => [header, row.values[index] ?? '']),
    );
    if (!set.add(record, row.line)) strays.push(row.line);
  }
  const leftOut = strays.length > 0 ? [`Left out ${onLines(strays)}: no part of a trace.`] : [];
  return set.table([...table.notices, ...leftOut], ownRowsOf(table));
}
