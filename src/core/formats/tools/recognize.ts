import { isOwnExport, type Table } from '../table';

/** Tells another tool's file by its headers, and reads it as that tool means it. */
export async function asItsToolMeans(table: Table): Promise<Table> {
  const headers = table.fields.map(({ header }) => header);
  const has = (...wanted: string[]): boolean => wanted.every((name) => headers.includes(name));
  if (table.rebuilt || isOwnExport(headers)) return table;
  const platform = platformOf(has);
  if (platform) return (await import('./platforms')).platformTable(table, platform);
  return table;
}

export type Platform = 'Langfuse' | 'LangSmith' | 'Braintrust';

function platformOf(has: (...wanted: string[]) => boolean): Platform | undefined {
  if (has('_xact_id') || has('span_id', 'root_span_id', 'input')) return 'Braintrust';
  if (has('inputs', 'outputs') || has('inputs', 'dataset_id')) return 'LangSmith';
  const langfuseKeys = ['datasetId', 'sourceTraceId', 'source_trace_id', 'expectedOutput'];
  if (langfuseKeys.some((key) => has('input', key))) return 'Langfuse';
  // Braintrust's downloads and uploads may hold these alone.
  return has('input', 'expected', 'metadata') ? 'Braintrust' : undefined;
}
