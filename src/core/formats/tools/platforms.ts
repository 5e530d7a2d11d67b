import { isObject, parsed } from '#core/model/json-text';
import { isHeld, someOf, type Sequence } from '#core/model/lists/sequence';
import { counted, listSome } from '#core/model/wording';
import { readsAsJson } from '../json/json-text';
import { onLines, type Field, type LongTable, type Row } from '../table';

export type Platform = 'Langfuse' | 'LangSmith' | 'Braintrust';

interface Layout {
  /** A file without one of these may be anyone's, and nothing in it is hidden. */
  readonly telltale: RegExp;
  readonly bookkeeping: RegExp;
}

const layouts: Record<Platform, Layout> = {
  Langfuse: {
    telltale: /^(?:datasetId|source_?trace_?id)$/i,
    bookkeeping:
      /^(?:id|status|(?:project|dataset|source_?trace|source_?observation)_?id|dataset_?name|(?:created|updated)_?at|valid_?from|html_?source_?path|media_?references)$/i,
  },
  LangSmith: {
    telltale: /^(?:dataset_id|modified_at|source_run_id)$/,
    bookkeeping:
      /^(?:id|dataset_id|created_at|modified_at|source_run_id|runs|attachment(?:s|_urls))$/,
  },
  Braintrust: {
    telltale: /^(?:_xact_id|root_span_id)$/,
    bookkeeping:
      /^(?:id|_xact_id|_pagination_key|created|(?:project|dataset|experiment|span|root_span)_id|span_(?:parents|attributes)|origin|is_root|audit_data|facets|classifications)$/,
  },
};

const content = /^(?:inputs?|outputs|expected(?:_?output)?|metadata)$/i;

/** Langfuse exports the items that its own runs leave out. */
function withoutArchived(table: LongTable): LongTable {
  const status = table.fields.findIndex(({ header }) => header === 'status');
  if (status === -1) return table;
  const isArchived = ({ values }: Row): boolean => values[status] === 'ARCHIVED';
  const lines: number[] = [];
  for (const row of table.rows) if (isArchived(row)) lines.push(row.line);
  if (lines.length === 0) return table;
  const notice = `Left out ${counted(lines.length, 'item')} with the status ARCHIVED (${onLines(lines)}).`;
  const rows: Sequence<Row> = {
    length: table.rows.length - lines.length,
    *[Symbol.iterator]() {
      for (const row of table.rows) if (!isArchived(row)) yield row;
    },
  };
  return {
    ...table,
    rows: isHeld(table.rows) ? [...rows] : rows,
    notices: [...table.notices, notice],
  };
}

/** A dataset of Langfuse, LangSmith or Braintrust. Every cell stays as it is. */
export function platformTable(whole: LongTable, platform: Platform): LongTable {
  const table = platform === 'Langfuse' ? withoutArchived(whole) : whole;
  const { telltale, bookkeeping } = layouts[platform];
  const isCertain = table.fields.some(({ header }) => telltale.test(header));
  const fields = table.fields.map((field, index): Field => {
    if (isCertain && bookkeeping.test(field.header)) return { ...field, hidden: true };
    if (!content.test(field.header)) return field;
    const someCell = (test: (text: string) => boolean): boolean =>
      someOf(table.rows, ({ values }) => values[index] && test(values[index]));
    const spreadable = someCell((text) => /^\{\s*"/.test(text) && isObject(parsed(text)));
    // Their CSV files hold lists and objects as JSON text.
    const isNested = (text: string): boolean => /^[[{]/.test(text) && readsAsJson(text);
    const json =
      field.json ?? (isCertain && someCell(() => true) && !someCell((text) => !isNested(text)));
    return { ...field, json, spreadable };
  });
  const hidden = fields.filter((field) => field.hidden).map(({ header }) => header);
  const notice = `Read as a ${platform} dataset. Its bookkeeping is kept in hidden columns: ${listSome(hidden, 20)}.`;
  return { ...table, fields, notices: [...table.notices, ...(isCertain ? [notice] : [])] };
}
