/**
 * Gives what an entity such as `&amp;` stands for, and an unknown one as it is. Callers bring their
 * own: the table of entities would add 14 kB to the first load, and a page has the browser's.
 */
export type EntityDecoder = (entity: string) => string;

const escape = /\\[!-/:-@[-`{-~]/;
/** A span between equal runs of backticks, or a run that opens none. */
const code = /(`+)(?!`).*?(?<!`)\1(?!`)|`+/;
export const entity = /&#?\w{1,31};/;
const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'gi');
const escapesAndCode = anyOf(escape, code);
const markup = anyOf(escape, code, entity, /<br\s*\/?>/);

function rendered(cell: string, decode: EntityDecoder): string {
  return cell
    .trim()
    .replaceAll('\\|', '|')
    .replace(markup, (found) => {
      if (found.startsWith('\\')) return found.slice(1);
      if (found.startsWith('&')) return decode(found);
      return found.startsWith('<') ? '\n' : found;
    });
}

function withBarsInCodeEscaped(line: string): string {
  return line.replace(escapesAndCode, (found) => found.replace(/(?<!\\)\|/g, '\\|'));
}

export function hasBarInCode(line: string): boolean {
  return line.includes('`') && withBarsInCodeEscaped(line) !== line;
}

/** Whether the line spells a character with a backslash or an entity, other than `\|`. */
export function hasSpelledCharacter(line: string, decode: EntityDecoder): boolean {
  return (line.match(markup) ?? []).some(
    (found) => /^[\\&]/.test(found) && rendered(found, decode) !== found && found !== '\\|',
  );
}

/**
 * The cells of a row, up to `most`. Markdown ends a cell at a bar even between backticks. People
 * seldom mean that, so such a bar is text in a row that would otherwise be wider than `width`.
 */
export function markdownCells(
  line: string,
  decode: EntityDecoder,
  width = Infinity,
  most?: number,
): string[] {
  const split = (row: string): string[] =>
    row
      .trim()
      .replace(/^\||(?<!\\)\|$/g, '')
      .split(/(?<!\\)\|/, most);
  const cells = split(line);
  return (cells.length > width ? split(withBarsInCodeEscaped(line)) : cells).map((cell) =>
    rendered(cell, decode),
  );
}
