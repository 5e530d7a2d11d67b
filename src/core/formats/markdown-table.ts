/** The line of dashes under a table's header. */
export function isRule(line: string): boolean {
  return /^[\s|:-]+$/.test(line) && line.includes('|') && line.includes('-');
}

export function markdownCells(line: string, most?: number): string[] {
  return line
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/, most)
    .map((cell) =>
      cell
        .trim()
        .replaceAll('\\|', '|')
        .replace(/<br\s*\/?>/gi, '\n'),
    );
}

/** Only headings may come first: further down, the table could be the text of a CSV cell. */
export function startsWithTable(text: string): boolean {
  const lines = text.slice(0, 64 * 1024).split(/\r\n?|\n/);
  const at = lines.findIndex((line) => /^\s*[^\s#]/.test(line));
  return (lines[at]?.includes('|') ?? false) && isRule(lines[at + 1] ?? '');
}
