import {
  readClipboard,
  readClipboardAs,
  type ClipboardContent,
  type HtmlTable,
  type PastedBlock,
  type PlainReading,
} from '#core/formats/clipboard/clipboard';
import { copiedText, readOwnClipboard, type Copied } from '#core/formats/clipboard/clipboard-copy';
import type { EntityDecoder } from '#core/formats/markdown/markdown-table';
import type { Column, ColumnId } from '#core/model/dataset';
import { repeatsHeaders } from './paste';

/** Plain data, so that a worker can read it. */
export interface PasteSource extends ClipboardContent {
  /** The user's choice, in place of a guess. */
  readonly readAs?: PlainReading;
  /** For a paste into data columns: all of them, and those from the cursor on. */
  readonly into?: { readonly all: readonly Column[]; readonly columns: readonly ColumnId[] };
}

/** Computed cells that were copied along with data have no place in data columns. */
function withoutComputed({ rows, computed }: Copied): PastedBlock {
  if ([0, rows[0]?.length].includes(computed.length)) return { rows, readAs: 'cells' };
  return {
    rows: rows.map((row) => row.filter((_, place) => !computed.includes(place))),
    readAs: 'cells',
    leftOut: 'the computed cells',
  };
}

export function readPasted(
  { text, html, readAs, into }: PasteSource,
  table: HtmlTable | undefined,
  decode: EntityDecoder,
): PastedBlock {
  const own = readOwnClipboard(text, html);
  if (readAs) return readClipboardAs(own ? copiedText(own) : text, readAs);
  if (own) return withoutComputed(into ? own : { ...own, computed: [] });
  return readClipboard(
    text,
    table,
    into && ((rows) => repeatsHeaders({ columns: into.all }, into, rows)),
    decode,
  );
}
