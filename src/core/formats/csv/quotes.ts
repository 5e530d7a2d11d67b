// Apart from the parser, which pasting does not need and the first load does not have.

/** People type `a, "b, c"`, where a strict reader would not see a quoted cell. */
export function hasSpaceBeforeQuotes(text: string, delimiter: string): boolean {
  return (delimiter === ',' || delimiter === ';') && new RegExp(`${delimiter} +"[^"]`).test(text);
}

export function withoutSpaceBeforeQuotes(text: string, delimiter: string): string {
  if (!hasSpaceBeforeQuotes(text, delimiter)) return text;
  return withQuotedCellsTrimmed(text, delimiter);
}

/** `unclosed` gives the text in place of a last cell whose quote is still open. */
export function withQuotedCellsTrimmed(
  text: string,
  delimiter: string,
  unclosed: (cell: string, at: number) => string = (cell) => cell,
): string {
  // Every quoted cell is matched whole, so that the text inside one is left alone.
  const edge = `[${delimiter}\\r\\n]`;
  const quotedCell = `(^|${edge}) *("[^"]*(?:""[^"]*)*)(?:(")(?= *(?:${edge}|$))|$)`;
  return text.replace(
    new RegExp(quotedCell, 'g'),
    (found, before: string, cell: string, closing: string | undefined, at: number) =>
      closing ? before + cell + closing : unclosed(found, at),
  );
}

/** Where the quote that opens at `start` closes, or the end of the text. */
export function endOfQuoted(text: string, start: number): number {
  let at = text.indexOf('"', start + 1);
  while (at !== -1 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at === -1 ? text.length : at;
}
