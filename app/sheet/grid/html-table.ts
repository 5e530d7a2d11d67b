import type { Block } from '#core/formats/clipboard';

const lineBreak = '\uE000';

/** The source's own line ends and indentation are layout; only `<br>` and paragraphs break lines. */
function textOf(cell: HTMLTableCellElement): string {
  for (const element of cell.querySelectorAll('br, p + p, div + div')) element.before(lineBreak);
  return cell.textContent
    .replace(/[ \t\r\n]+/g, ' ')
    .split(lineBreak)
    .map((line) => line.replace(/^ | $/g, ''))
    .join('\n');
}

/** A parsed document is inert: it runs no script and loads nothing. */
export function readHtmlTable(html: string): Block {
  const table = new DOMParser().parseFromString(html, 'text/html').querySelector('table');
  return Array.from(table?.rows ?? [], (row) =>
    Array.from(row.cells).flatMap((cell) => [
      textOf(cell),
      ...Array<string>(cell.colSpan - 1).fill(''),
    ]),
  );
}
