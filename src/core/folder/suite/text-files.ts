import { conflictsIn } from '#core/formats/conflict-markers';
import { textOfFile } from '#core/suite/texts';

/** The file with another text, and its own line ends. Unset for a text that no file gives back. */
function rewrittenFile(content: string, text: string): string | undefined {
  const mark = content.startsWith('\uFEFF') ? '\uFEFF' : '';
  const old = content.slice(mark.length).split('\n');
  const usualEnd = old.length > 1 && old[0]?.endsWith('\r') ? '\r' : '';
  const endsInLine = content.endsWith('\n') || content === mark || text.endsWith('\n');
  const wanted = (endsInLine && text ? `${text}\n` : text).split('\n');
  // In a file with both kinds of line end, a line that stays keeps its own.
  const ends = new Map(old.slice(0, -1).map((line) => [line.replace(/\r$/, ''), line]));
  const lines = wanted.map((line, at) => {
    if (at === wanted.length - 1) return line;
    const isInPlace = at < old.length - 1 && old[at]?.replace(/\r$/, '') === line;
    return (isInPlace ? old[at] : ends.get(line)) ?? line + usualEnd;
  });
  const rewritten = mark + lines.join('\n');
  const isConflictLike = conflictsIn(text).length > conflictsIn(content).length;
  return textOfFile(rewritten) === text && !isConflictLike ? rewritten : undefined;
}

/** Decides which of the places that name a file go on doing so, and what the file then holds. */
export function settledFiles(
  texts: ReadonlyMap<string, string>,
  wanted: readonly (readonly [path: string, text: string])[],
): Map<string, string> {
  const settled = new Map<string, string>();
  for (const path of new Set(wanted.map(([each]) => each))) {
    const content = texts.get(path) ?? '';
    const asked = wanted.flatMap(([each, text]) => (each === path ? text : []));
    const isStillRead = asked.includes(textOfFile(content));
    const rewritten = isStillRead ? undefined : rewrittenFile(content, asked[0] as string);
    settled.set(path, rewritten ?? content);
  }
  return settled;
}
