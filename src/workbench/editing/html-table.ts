import type { HtmlTable } from '#core/formats/clipboard/clipboard';
import type { Block } from '#core/formats/clipboard/clipboard-rows';
import type { EntityDecoder } from '#core/formats/markdown/markdown-table';
import { atOnce, stepThrough, type Steps } from '#core/model/lists/steps';

// Noncharacters, which no text holds.
const lineBreak = '\uFDD0';
const blockEdge = '\uFDD1';
const space = '\uFDD2';
const blocks = 'p, div, li, tr, pre, blockquote, dt, dd, h1, h2, h3, h4, h5, h6';
const edges = new RegExp(`${lineBreak}?${space}*${blockEdge}[${blockEdge}${space}]*`, 'g');
const outerEdges = new RegExp(`^[${blockEdge}${space}]+|[${blockEdge}${space}]+$`, 'g');
const breaks = new RegExp(`${space}*${lineBreak}${space}*`, 'g');

function isShown(element: Element): boolean {
  const style = element.getAttribute('style') ?? '';
  return !element.hasAttribute('hidden') && !/(?:^|[;\s])display\s*:\s*none/i.test(style);
}

function markedText(node: Node, keepsSpaces: boolean): string {
  if (node instanceof Text)
    return keepsSpaces ? node.data : node.data.replace(/[ \t\r\n]+/g, space);
  if (!(node instanceof Element) || node.matches('script, style') || !isShown(node)) return '';
  if (node.matches('br')) return lineBreak;
  const isPre =
    keepsSpaces ||
    node.matches('pre') ||
    /white-space(?:-collapse)?: ?pre/.test(node.getAttribute('style') ?? '');
  const text = Array.from(node.childNodes, (child) => markedText(child, isPre)).join('');
  if (node.matches('td, th')) return text + space;
  return node.matches(blocks) ? blockEdge + text + blockEdge : text;
}

/** As it is rendered: the source's own line ends are layout, and `<br>` and blocks break lines. */
function textOf(cell: HTMLTableCellElement): string {
  const text = markedText(cell, false)
    .replace(new RegExp(`${space}+`, 'g'), space)
    .replace(outerEdges, '')
    .replace(edges, lineBreak)
    .replace(breaks, '\n')
    .replaceAll(space, ' ');
  return text.trim() ? text : '';
}

/** A merged cell's text goes in its first place, and the others that it covers are empty. */
function* rowsOf(table: HTMLTableElement): Steps<Block> {
  const shown = Array.from(table.rows).filter(isShown);
  const rows = shown.map((): (string | undefined)[] => []);
  yield* stepThrough(shown, ({ cells }, y) => {
    const row = rows[y] ?? [];
    let x = 0;
    for (const cell of cells) {
      while (row[x] !== undefined) x++;
      for (const covered of rows.slice(y, y + (cell.rowSpan || rows.length))) {
        for (let at = x; at < x + cell.colSpan; at++) covered[at] = '';
      }
      row[x] = textOf(cell);
    }
  });
  return rows.map((row) => Array.from(row, (text) => text ?? ''));
}

/** Several tables are read as one. */
export function* rowsIn(page: Document): Steps<Block> {
  const tables: Block[] = [];
  for (const table of page.querySelectorAll<HTMLTableElement>('table:not(table table)'))
    tables.push(yield* rowsOf(table));
  return tables.flat();
}

/** A parsed document is inert: it runs and loads nothing. */
export function htmlTableIn(html: string): HtmlTable | undefined {
  if (!/<table/i.test(html)) return undefined;
  const read = (): Block => atOnce(rowsIn(new DOMParser().parseFromString(html, 'text/html')));
  return { rowCount: html.match(/<tr[\s>]/gi)?.length ?? 0, read };
}

export function entityDecoder(): EntityDecoder {
  const known = new Map<string, string>();
  const decode = (entity: string): string => {
    const { body } = new DOMParser().parseFromString(`<body title="${entity}">`, 'text/html');
    // HTML also decodes the beginning of “&amp_x;”, which Markdown leaves alone.
    return /.;$/s.test(body.title) ? entity : body.title;
  };
  return (entity) => known.get(entity) ?? (known.set(entity, decode(entity)).get(entity) as string);
}
