import { isObject, parsed } from '#core/model/json-text';
import { firstOf, isHeld } from '#core/model/lists/sequence';
import { hasDeepevalKeys } from '../golden/golden-fields';
import type { ImportOptions } from '../import-options';
import { checkCaseCount, isOwnExport, type LongTable, type Table } from '../table';
import { langfuseKind } from '../traces/signs';
import type { Platform } from './platforms';

const promptfooHeader = /^__(?:expected|metadata:|description$|providerOutput$)/;
const promptfooTestKey =
  /^(?:vars|assert|description|metadata|threshold|options|providerOutput|providers?|prompts)$/;

/** YAML, or a promptfoo config in JSON, which the same reader takes. */
export function isForYamlReader(text: string, fileName: string): boolean {
  if (/\.ya?ml$/i.test(fileName)) return true;
  const hasKeys =
    /"(?:tests|scenarios)"\s*:/.test(text) && /"(?:defaultTest|prompts|providers)"\s*:/.test(text);
  const config = /\.json$/i.test(fileName) && hasKeys ? parsed(text) : undefined;
  return isObject(config) && ('tests' in config || areScenarios(config.scenarios));
}

/** Whether they are promptfoo's: anyone's cases may be listed under the key `scenarios`. */
export function areScenarios(scenarios: unknown): boolean {
  return [scenarios]
    .flat()
    .some((each) =>
      isObject(each)
        ? '$ref' in each || ('config' in each && 'tests' in each)
        : typeof each === 'string' && each.startsWith('file://'),
    );
}

/** A line of an OpenAI Evals export stays whole until its run is known. */
export function isRunRecord(has: (key: string) => boolean): boolean {
  return has('run_id') && (has('data_source_idx') || has('datasource_item'));
}

/** Reads the file again, with these options where the user chose none. */
export type Reread = (defaults: ImportOptions) => Promise<Table>;

type ToolReader = (table: Table, reread: Reread) => Table | Promise<Table>;

/**
 * Tells another tool's file by its headers, and reads it as that tool means it. A tool's reader
 * needs every row at hand, so a table that does not hold its rows is read again.
 */
export async function readKnownFormat(
  table: LongTable,
  reread: Reread,
  fileName: string,
  options: ImportOptions,
): Promise<LongTable> {
  if (isAlreadyKnown(table)) return table;
  const read = toolReaderFor(table, fileName, options);
  const { rows } = table;
  if (read) return read(isHeld(rows) ? { ...table, rows } : await reread({}), reread);
  const platform = platformOf(hasHeaders(table));
  return platform ? (await import('./platforms')).platformTable(table, platform) : table;
}

/** Whether each row becomes a case and each cell stays as it is, whatever the cells hold. */
export function isReadAsWritten(table: Table, fileName: string): boolean {
  if (isAlreadyKnown(table)) return !table.rebuilt && table.idField === undefined;
  const has = hasHeaders(table);
  const leavesOutArchived = platformOf(has) === 'Langfuse' && has('status');
  return !leavesOutArchived && !toolReaderFor(table, fileName, {});
}

const headersOf = ({ fields }: LongTable): string[] => fields.map(({ header }) => header);

function isAlreadyKnown(table: LongTable): boolean {
  return !!table.rebuilt || table.idField !== undefined || isOwnExport(headersOf(table));
}

function hasHeaders(table: LongTable): (...wanted: string[]) => boolean {
  const headers = headersOf(table);
  return (...wanted) => wanted.every((name) => headers.includes(name));
}

function toolReaderFor(
  given: LongTable,
  fileName: string,
  { byObservation }: ImportOptions,
): ToolReader | undefined {
  const headers = headersOf(given);
  const has = hasHeaders(given);
  const isJson = (name: string): boolean =>
    given.fields.some(({ header, json }) => json && header === name);
  const [first] = firstOf(given.rows, 1);
  const kind = first && langfuseKind(headers, first.values);
  if (kind === 'observation' && byObservation) {
    checkCaseCount(given.rows.length);
    const notice = 'Each observation is a case. For a case of each trace, use the column messages.';
    return (table) => ({ ...table, notices: [...table.notices, notice] });
  }
  if (kind) return async (table) => (await import('../traces/read-traces')).tracesInTable(table);

  if (isRunRecord(has) && (isJson('item') || isJson('datasource_item'))) {
    return async (table) => (await import('./openai/run')).openaiRun(table);
  }
  if (has('testIdx', 'promptIdx') && isJson('testCase')) {
    return async (table) => (await import('./promptfoo/results')).promptfooResults(table);
  }
  if (has('id', 'epoch', 'input', 'target') && isJson('messages') && isJson('output')) {
    return async (table) => (await import('./inspect-log')).inspectLog(table);
  }
  if (headers.some((header) => promptfooHeader.test(header))) {
    // promptfoo does not trim its variables.
    return async (_, reread) =>
      (await import('./promptfoo/csv')).promptfooCsv(await reread({ keepSpaces: true }));
  }
  const onlyTestKeys = headers.every((header) => promptfooTestKey.test(header));
  if (onlyTestKeys ? isJson('vars') || isJson('assert') : isJson('vars') && isJson('assert')) {
    return async (table) => (await import('./promptfoo/tests')).promptfooTests(table);
  }
  if (has('input', 'ideal') && /\.(?:jsonl?|ndjson)$/i.test(fileName)) {
    return async (table) => (await import('./openai/samples')).openaiSamples(table);
  }
  if (hasDeepevalKeys(has) && !['context', 'retrieval_context', 'turns'].some(isJson)) {
    return async (table) => (await import('./deepeval-csv')).deepevalCsv(table);
  }
  return undefined;
}

function platformOf(has: (...wanted: string[]) => boolean): Platform | undefined {
  if (has('_xact_id') || has('span_id', 'root_span_id', 'input')) return 'Braintrust';
  if (has('inputs', 'outputs') || has('inputs', 'dataset_id')) return 'LangSmith';
  const langfuseKeys = ['datasetId', 'sourceTraceId', 'source_trace_id', 'expectedOutput'];
  if (langfuseKeys.some((key) => has('input', key))) return 'Langfuse';
  // Braintrust's downloads and uploads may hold these alone.
  return has('input', 'expected', 'metadata') ? 'Braintrust' : undefined;
}
