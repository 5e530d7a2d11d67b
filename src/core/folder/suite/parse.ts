import { z } from 'zod';
import { Problem } from '#core/model/problem';
import { gitConflictIn, parseSuite, type SuiteFile } from '#core/suite/parse';
import { outputSchema } from '#core/suite/sources';
import { criteriaSchema, suiteSchema } from '#core/suite/suite';

/** With no output yet, `output` is `{}`. */
export const linkedSuiteSchema = suiteSchema.extend({
  output: z.preprocess((output) => output ?? undefined, outputSchema.default({})),
  criteria: z.preprocess((criteria) => criteria ?? [], criteriaSchema).default([]),
});

/**
 * As `parseSuite`, but a suite that is only being labelled needs no output and no criteria, and a
 * git conflict in a text is refused, since it would be merged into the sheet as an edit.
 */
export function parseLinkedSuite(
  text: string,
  fileName: string,
  readText?: (file: string) => string,
): SuiteFile {
  function readMerged(file: string): string {
    const read = readText?.(file) ?? '';
    const conflict = gitConflictIn(read, file);
    if (conflict) throw new Problem(conflict);
    return read;
  }
  return parseSuite(text, fileName, readText && readMerged, linkedSuiteSchema);
}
