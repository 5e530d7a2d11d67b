import { z } from 'zod';
import {
  answerSchema,
  ordered,
  questionSchema,
  time,
  variantId,
  variantShape,
} from '#core/formats/setup-schemas';
import { criterionSchema } from '#core/grading/criterion';
import type { Case } from '#core/model/dataset';
import { winners } from '#core/model/verdict';
import { runSettingsShape } from '#core/suite/suite';
import type { PartKind } from './records';

// These only check. The value is kept as it was read, so a field that the model gains survives.
const id = z.string().min(1);
const text = z.string().optional();
const mark = z.boolean().optional();
const width = z.number().optional();

export const headerSchema = z.object({
  goldsheetBackup: z.int().min(1),
  createdAt: time,
  rater: z.object({ id, name: text }),
});

const rating = answerSchema.extend({ value: z.enum(['good', 'bad']).optional() });

const origin = z.object({
  source: z.enum(['prompt', 'request', 'command']),
  setup: z.number(),
  inputs: z.number(),
  model: z.string().optional(),
});

const choice = z.object({ winner: z.enum(winners), reason: z.string() });

export const verdictSchema = z.object({
  status: z.enum(['pass', 'fail', 'error', 'skip']),
  score: z.number().optional(),
  label: text,
  reason: z.string(),
  claims: z
    .array(z.object({ text: z.string(), holds: z.boolean(), reason: z.string() }))
    .optional(),
  orders: z.tuple([choice, choice]).optional(),
  raw: text,
});

const batch = z
  .object({
    criterionKey: z.string(),
    caseIds: z.array(id),
    fingerprints: z.array(z.number()),
    verdicts: z.array(verdictSchema),
  })
  .refine(
    ({ caseIds, fingerprints, verdicts }) =>
      caseIds.length === fingerprints.length && caseIds.length === verdicts.length,
    'its lists differ in length',
  );

const column = z.object({
  ...ordered,
  name: id,
  header: text,
  formerNames: z.array(id).optional(),
  width,
});
const criterion = z.object({
  ...ordered,
  config: criterionSchema,
  width,
  versions: z
    .array(z.object({ number: z.int(), from: z.int().optional(), config: criterionSchema }))
    .optional(),
  measuredBy: z
    .object({
      question: id,
      atLeast: z.number().optional(),
      atMost: z.number().optional(),
      anyOf: z.array(z.string()).optional(),
      noneOf: z.array(z.string()).optional(),
    })
    .optional(),
});
const names = z.record(z.string(), z.string());

const answers = z.record(id, z.record(z.string(), answerSchema)).optional();

const output = z.object({ text: z.string(), error: text, origin: origin.optional() });
const ratings = z.record(z.string(), rating).optional();
const labelledOutput = z.object({
  output,
  cells: z.record(z.string(), z.string().or(z.number())),
  ratings,
  outputAnswers: answers,
});

const variantFields = {
  output: output.optional(),
  outputOutdated: mark,
  outputDue: origin.shape.source.or(z.boolean()).optional(),
  gradingDue: mark,
  repeats: z.array(z.object({ verdicts: z.array(z.object({ status: z.string() })) })).optional(),
  ratings,
  failureMode: text,
  failureModeFor: z.number().optional(),
  outputAnswers: answers,
  labelledOutputs: z.array(labelledOutput).optional(),
};

const outputSource = z.object({ kind: z.string() }).optional();

function byId(item: z.ZodType<{ id: string }>): z.ZodType<object> {
  return z
    .record(id, item)
    .refine(
      (all) => Object.entries(all).every(([key, each]) => key === each.id),
      'one is listed under another id than its own',
    );
}

export const recordSchemas = {
  dataset: z.object({
    // It becomes part of an address.
    id: z.string().regex(/^[\w-]+$/),
    createdAt: time.optional(),
    editedAt: time,
    deletedAt: time.optional(),
    settings: z.object({
      name: z.string(),
      description: text,
      guidelines: text,
      outputSource,
      variant: z.undefined().optional(),
      others: z.record(variantId, z.object({ outputSource })).optional(),
      variants: byId(z.object({ ...ordered, ...variantShape }))
        .refine((all) => Object.keys(all).length > 0, 'a dataset needs a variant')
        .optional(),
      mainVariant: id.optional(),
      questions: byId(questionSchema.and(z.object(ordered))).optional(),
      dimensions: z.array(id).optional(),
      inputs: z.array(id).optional(),
      expectedColumn: id.optional(),
      merges: z.array(id).optional(),
      ...runSettingsShape,
    }),
    results: z.array(
      z.object({ name: z.string(), pass: z.number(), fail: z.number(), error: z.number() }),
    ),
  }),
  columns: column,
  criteria: criterion,
  cases: z.object({
    ...ordered,
    cells: z.record(z.string(), z.string()),
    quoted: z.array(id).optional(),
    ...variantFields,
    fetchDue: z.array(id).optional(),
    caseAnswers: answers,
    assignedTo: z.array(id).optional(),
    variant: z.undefined().optional(),
    others: z.record(id, z.object(variantFields)).optional(),
    provenance: z.object({ source: z.string() }).optional(),
    edited: mark,
    holdout: mark,
    mustPass: mark,
  } satisfies Record<keyof Case, z.ZodType>),
  verdicts: batch,
  evals: z.object({
    id,
    name: z.string(),
    criteria: z.array(criterion),
    columnNames: names,
    models: z.object({}),
    nextHypothesis: text,
    versions: z
      .array(
        z.object({ number: z.int(), createdAt: time, source: z.object({}), columnNames: names }),
      )
      .min(1),
  }),
  runs: z.object({
    id,
    evalId: id,
    number: z.int(),
    snapshot: id,
    startedAt: time,
    repeats: z.int(),
    reportedSource: text,
    passes: z.array(z.array(z.string())),
    otherRules: z.record(z.string(), z.string()).optional(),
  }),
  snapshots: z.object({
    hash: id,
    createdAt: time,
    columns: z.array(column),
    pages: z.array(id),
    keptAt: time.optional(),
    ratedPages: z.array(id).optional(),
  }),
  snapshotPages: z.object({ hash: id, text: z.string() }),
  sheets: z.object({
    id,
    settings: z.object({ name: z.string() }),
    columns: z.array(column),
    criteria: z.array(criterion),
    frozen: z.object({ kind: z.enum(['run', 'version']), snapshot: id }),
  }),
  sheetChanges: z.object({
    sheet: id,
    change: z.object({ assignments: z.array(z.object({ to: id })) }),
  }),
  sheetVerdicts: z.object({ sheet: id, batch }),
  end: z.object({ lines: z.int() }),
} satisfies Record<PartKind | 'dataset' | 'end', z.ZodType>;
