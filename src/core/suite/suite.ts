import { z } from 'zod';
import { layouts } from '#core/formats/import-options';
import { criterionSchema, type CriterionConfig } from '#core/grading/criterion';
import { share, wholeNumber } from '#core/grading/fields';
import { limits } from '#core/model/limits';
import { questionSchema } from './question-schema';
import { modelSchema, outputSchema, retrievedColumnsSchema } from './sources';

export const suiteVersion = 1;

export const importSchema = z.strictObject({
  encoding: z.string().optional(),
  delimiter: z.string().optional(),
  headerRow: z.int().min(1).optional(),
  sheet: z.union([z.string(), z.int().transform(String)]).optional(),
  layout: z.enum(layouts).optional(),
  keepSpaces: z.boolean().optional(),
});

const gateSchema = z.strictObject({
  minPassRate: share.optional(),
  maxDrop: share.optional(),
  maxScoreDrop: share.optional(),
  maxBroken: wholeNumber.optional(),
  errors: z.enum(['block', 'fail']).optional(),
});

/** How a suite is run and judged. A dataset keeps these in its settings, under the same names. */
export const runSettingsShape = {
  /** For each call and each command. */
  timeoutSeconds: z.number().positive().max(86_400).optional(),
  repeat: z.int().min(1).max(limits.repeats).optional(),
  // `gate:` with every rule commented out is null.
  gate: z.preprocess((gate) => gate ?? undefined, gateSchema.optional()),
};

/** Reports key verdicts by name. */
function checkDistinctNames(criteria: CriterionConfig[], context: z.RefinementCtx): void {
  criteria.forEach(({ name }, index) => {
    if (criteria.findIndex((other) => other.name === name) === index) return;
    const message = `Another criterion is already named “${name}”`;
    context.addIssue({ code: 'custom', path: [index, 'name'], message });
  });
}

export const criteriaSchema = z.array(criterionSchema).superRefine(checkDistinctNames);

export const suiteSchema = z.strictObject({
  version: z.literal(suiteVersion),
  name: z.string().optional(),
  description: z.string().optional(),
  guidelines: z.string().optional(),
  cases: z.string().min(1),
  import: importSchema.optional(),
  models: z.record(z.string(), modelSchema).optional(),
  columns: retrievedColumnsSchema.optional(),
  output: outputSchema,
  outputName: z.string().optional(),
  // A map keeps the order of names such as "1", and takes "__proto__" as any other.
  variants: z.preprocess(
    (variants) => variants ?? undefined,
    z
      .map(
        z.string(),
        outputSchema,
        'Give each a name and a source, as in old: { column: old_answer }',
      )
      .optional(),
  ),
  criteria: criteriaSchema.min(1, 'Add at least one criterion'),
  questions: z.preprocess(
    (questions) => questions ?? undefined,
    z.array(questionSchema, 'Give a list, in which each question has a name and a type').optional(),
  ),
  ...runSettingsShape,
});

export type Suite = z.infer<typeof suiteSchema>;

export type SuitePath = readonly PropertyKey[];
