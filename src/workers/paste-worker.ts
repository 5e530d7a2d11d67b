import { expose } from 'comlink';
import { readPasted, type PasteSource } from '#core/commands/read-pasted';
import type { PastedBlock } from '#core/formats/clipboard/clipboard';
import type { Block } from '#core/formats/clipboard/clipboard-rows';

/** What only a page can read of the clipboard's HTML and entities. */
interface FromPage {
  readonly tableRows?: number;
  readonly entities: ReadonlyMap<string, string>;
}

class TableWanted extends Error {}

let table: Block[] | undefined;
let rows: Block = [];

const work = {
  /** Gives nothing if the HTML table must be added first. The rows are then fetched in parts. */
  read(
    source: PasteSource,
    { tableRows, entities }: FromPage,
  ): (Omit<PastedBlock, 'rows'> & { readonly count: number }) | undefined {
    const read = (): Block => {
      if (!table) throw new TableWanted();
      return table.flat();
    };
    try {
      const html = tableRows === undefined ? undefined : { rowCount: tableRows, read };
      const { rows: all, ...rest } = readPasted(source, html, (each) => entities.get(each) ?? each);
      rows = all;
      return { ...rest, count: rows.length };
    } catch (error) {
      if (!(error instanceof TableWanted)) throw error;
      table = [];
      return undefined;
    }
  },
  addToTable: (part: Block): void => void table?.push(part),
  rowsAt: (start: number, end: number): Block => rows.slice(start, end),
};

export type PasteWork = typeof work;

expose(work);
