import { limits } from '#core/model/limits';
import { megabytes } from './bytes/file-size';
import { ImportProblem } from './import-options';
import { lineCounter } from './table';

type Parts = object & Iterable<string>;

/** A file's text: whole, or in parts that are cut anywhere. */
export type Text = string | Parts;

/** Whole lines of a text. */
export interface Stretch {
  readonly text: string;
  readonly firstLine: number;
  readonly isLast: boolean;
  /** A reader sets where an unfinished record begins, and the next stretch then begins there. */
  rest?: number;
}

/** At least the first `length` characters, if there are as many. */
export function startOf(text: Text, length: number): string {
  if (typeof text === 'string') return text;
  let start = '';
  for (const part of text) if ((start += part).length >= length) break;
  return start;
}

/** A whole text is one stretch. */
export function* stretchesOf(text: Text, newline: string): Generator<Stretch> {
  let held = '';
  let firstLine = 1;
  let wanted = 1;
  for (const part of typeof text === 'string' ? [text] : text) {
    if (part === '') continue;
    if (held.length >= wanted) {
      const end = held.lastIndexOf(newline) + 1;
      const stretch: Stretch = { text: held.slice(0, end), firstLine, isLast: false };
      if (end > 0) yield stretch;
      const used = stretch.rest ?? end;
      firstLine += lineCounter(held, newline)(used) - 1;
      held = held.slice(used);
      if (held.length > limits.fileBytes) {
        throw new ImportProblem(
          `Line ${firstLine} goes on for more than ${megabytes(limits.fileBytes)}. It may have a quote that never closes.`,
        );
      }
      // Doubling keeps the work on one long record in proportion to its length.
      wanted = Math.min(2 * held.length, limits.fileBytes + 1);
    }
    held += part;
  }
  yield { text: held, firstLine, isLast: true };
}

/** For a test that looks no further than a line. */
export function someLines(text: Text, newline: string, test: (lines: string) => boolean): boolean {
  for (const stretch of stretchesOf(text, newline)) if (test(stretch.text)) return true;
  return false;
}

/** Like `lineCounter`, for positions in a stretch. */
export function linesIn({ text, firstLine }: Stretch, newline: string): (at: number) => number {
  const lineAt = lineCounter(text, newline);
  return (position) => firstLine + lineAt(position) - 1;
}
