import { findLayout } from './csv/csv-layout';
import { eachRecord, newlineOf } from './csv/csv-records';
import { ImportProblem, type ImportOptions } from './import-options';
import { linesIn, stretchesOf, type Text } from './stretches';

const marker = /(?<![^\r\n])(?:<{7,}(?: [^\r\n]*)?|={7,}|>{7,}(?: [^\r\n]*)?)(?![^\r\n])/g;

/** Refuses a text that git left unmerged. With `csv`, markers within one cell are the cell's text. */
export function refuseConflicts(text: Text, csv?: ImportOptions): void {
  const conflicts = conflictsIn(text);
  const starts =
    csv && conflicts.length > 0 ? recordLines(text, csv, new Set(conflicts.flat())) : undefined;
  const found = conflicts.find((lines) => !starts || lines.some((line) => starts.has(line)));
  if (!found) return;
  throw new ImportProblem(
    `Line ${found[0]} begins a git conflict (<<<<<<<). Resolve it, and save the file.`,
  );
}

/** The lines of each conflict's three markers. */
export function conflictsIn(text: Text): number[][] {
  const newline = newlineOf(text);
  const conflicts: number[][] = [];
  let open: number[] = [];
  for (const stretch of stretchesOf(text, newline)) {
    if (open.length === 0 && !stretch.text.includes('<<<<<<<')) continue;
    const lineAt = linesIn(stretch, newline);
    for (const { 0: found, index } of stretch.text.matchAll(marker)) {
      const step = '<=>'.indexOf(found.charAt(0));
      if (step === 0) open = [lineAt(index)];
      else if (step === open.length && open.push(lineAt(index)) === 3) conflicts.push(open);
    }
  }
  return conflicts;
}

/** Those of the lines that begin a record. */
function recordLines(text: Text, options: ImportOptions, among: ReadonlySet<number>): Set<number> {
  let delimiter = ',';
  try {
    ({ delimiter } = findLayout(text, options));
  } catch {
    // A conflict in the header hides the layout. Any other fault is reported when the file is read.
  }
  const lines = new Set<number>();
  eachRecord(text, { delimiter }, ({ line }) => {
    if (among.has(line)) lines.add(line);
    return true;
  });
  return lines;
}
