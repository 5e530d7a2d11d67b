import { z } from 'zod';
import { parseSuite, type SuiteFile } from '#core/suite/parse';
import { outputSchema } from '#core/suite/sources';
import { criteriaSchema, suiteSchema } from '#core/suite/suite';

/** With no output yet, `output` is `{}`. */
export const linkedSuiteSchema = suiteSchema.extend({
  output: z.preprocess((output) => output ?? undefined, outputSchema.default({})),
  criteria: z.preprocess((criteria) => criteria ?? [], criteriaSchema).default([]),
});

/** As `parseSuite`, but a suite that is only being labelled needs no output and no criteria. */
export function parseLinkedSuite(
  text: string,
  fileName: string,
  readText?: (file: string) => string,
): SuiteFile {
  return parseSuite(text, fileName, readText, linkedSuiteSchema);
}
