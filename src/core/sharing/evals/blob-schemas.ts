// What the blobs of runs and snapshots hold.
import { z } from 'zod';
import { recordSchemas } from '#core/backup/schemas';
import { time } from '#core/formats/setup-schemas';
import type { Snapshot } from '#core/evals/snapshot';
import type { Setup } from '#core/model/dataset';
import { blobHash } from '../evidence/blobs';
import { itemSchemas, outputSchema } from '../format/schemas';
import type { RunPart } from './run-parts';

const count = z.int().min(0);
const number = z.number().optional();
const columns = z.array(itemSchemas.column);

type SharedSnapshot = Pick<Snapshot, 'createdAt' | 'caseCount' | 'columns' | 'pages'>;

export const snapshotSchema = z.object({
  createdAt: time,
  caseCount: count,
  columns,
  pages: z.array(blobHash),
}) as z.ZodType as z.ZodType<SharedSnapshot>;

/** A snapshot's cases have no order. */
export const pageSchema = z.array(
  z.preprocess((each) => ({ order: 'a0', ...(each as object) }), itemSchemas.case),
);

export const setupSchema = z.object({
  settings: itemSchemas.settings,
  columns,
  criteria: z.array(itemSchemas.criterion),
}) as z.ZodType as z.ZodType<Setup>;

const tally = { pass: count, fail: count, error: count, skip: count, scoreSum: z.number() };
const split = z.object({
  pass: count,
  fail: count,
  criteria: z.array(
    z.object({ ...tally, name: z.string(), passK: z.array(z.number()).optional() }),
  ),
});
const usage = z.object({
  measured: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  medianLatencyMs: number,
  cost: number,
  flaws: z.record(z.string(), z.number()).optional(),
});
const figures = z.object({ all: split, dev: split, holdout: split, usage, flipped: count });

const { verdicts } = recordSchemas.verdicts.shape;
const id = z.string();
const field = (name: string, after: z.ZodType): z.ZodType =>
  z.strictObject({
    to: z.literal('caseField'),
    id,
    field: z.literal(name),
    after: after.optional(),
  });

export const partSchema = z.object({
  assignments: z.array(
    z.union([
      field('output', outputSchema),
      field('repeats', z.array(z.object({ output: outputSchema, verdicts }))),
      z.strictObject({ to: z.literal('cell'), id, column: id, after: z.string().optional() }),
    ]),
  ),
  progress: z
    .object({
      passes: recordSchemas.runs.shape.passes,
      isPassBegun: z.boolean().optional(),
      figures: figures.optional(),
    })
    .optional(),
}) as z.ZodType as z.ZodType<RunPart>;
