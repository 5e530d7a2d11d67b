import { Problem } from './problem';
import { formatCount } from './wording';

/** Below these everything works; past them, import and paste refuse at once. */
export const limits = {
  cases: 250_000,
  columns: 500,
  variants: 8,
  questions: 20,
  options: 50,
  scalePoints: 11,
  fileBytes: 200 * 1024 * 1024,
  cellLength: 2 * 1024 * 1024,
  jsonDepth: 100,
  repeats: 100,
  concurrency: 256,
} as const;

/** What the command takes from JSONL or CSV, which it reads in parts. */
export const streamedLimits = { cases: 1_000_000, fileBytes: 2 * 1024 * 1024 * 1024 } as const;

export function checkCellLength(text: string, place: string): void {
  if (text.length <= limits.cellLength) return;
  throw new Problem(
    `${place} has ${formatCount(text.length)} characters; a cell holds at most ${formatCount(limits.cellLength)}.`,
  );
}
