import { findLayout } from './csv/csv-layout';
import { eachRecord, newlineOf } from './csv/csv-records';
import { ImportProblem, type ImportOptions } from './import-options';
import { lineCounter } from './table';

const marker = /(?<![^\r\n])(?:<{7,}(?: [^\r\n]*)?|={7,}|>{7,}(?: [^\r\n]*)?)(?![^\r\n])/g;

/** Refuses a text that git left unmerged. With `csv`, markers within one cell are the cell's text. */
export function refuseConflicts(text: string, csv?: ImportOptions): void {
  const conflicts = conflictsIn(text);
  const starts = csv && conflicts.length > 0 ? recordLines(text, csv) : undefined;
  const found = conflicts.find((lines) => !starts || lines.some((line) => starts.has(line)));
  if (!found) return;
  throw new ImportProblem(
    `Line ${found[0]} begins a git conflict (<<<<<<<). Resolve it, and save the file.`,
  );
}

/** The lines of each conflict's three markers. */
export function conflictsIn(text: string): number[][] {
  const lineAt = lineCounter(text, newlineOf(text));
  const conflicts: number[][] = [];
  let open: number[] = [];
  for (const { 0: found, index } of text.matchAll(marker)) {
    const step = '<=>'.indexOf(found.charAt(0));
    if (step === 0) open = [lineAt(index)];
    else if (step === open.length && open.push(lineAt(index)) === 3) conflicts.push(open);
  }
  return conflicts;
}

function recordLines(text: string, options: ImportOptions): Set<number> {
  let delimiter = ',';
  try {
    ({ delimiter } = findLayout(text, options));
  } catch {
    // A conflict in the header hides the layout. Any other fault is reported when the file is read.
  }
  const lines = new Set<number>();
  eachRecord(text, { delimiter }, ({ line }) => !!lines.add(line));
  return lines;
}
