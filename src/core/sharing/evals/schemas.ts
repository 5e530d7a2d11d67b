import { z } from 'zod';
import { recordSchemas } from '#core/backup/schemas';
import type { Run, Version } from '#core/evals/model';
import type { Snapshot } from '#core/evals/snapshot';
import { time } from '#core/formats/setup-schemas';
import type { Criterion } from '#core/model/dataset';
import type { ModelSpec } from '#core/model/models';
import type { ColumnNames } from '#core/model/names';
import { blobHash as hash } from '../evidence/blobs';
import { itemSchemas, modelSchema, sourceShape } from '../format/schemas';

/** Names of models and columns differ between browsers, so each value says what its own mean. */
interface Named {
  readonly model?: ModelSpec;
  readonly columnNames: ColumnNames;
}

export type SharedVersion = Named & Pick<Version, 'number' | 'createdAt' | 'source'>;
export type SharedCriterion = Named & { readonly criterion: Criterion };
export type Kept = Pick<Snapshot, 'keptAt' | 'ratedPages'>;
export type Progress = Pick<Run, 'passes' | 'isPassBegun' | 'figures'>;

export interface SharedRun extends Omit<
  Run,
  keyof Progress | 'id' | 'datasetId' | 'version' | 'madeBy' | 'deletedAt'
> {
  /** Its id. */
  readonly version?: string;
  /** The blob with its sheet's setup. */
  readonly setup: string;
}

/** What the setup document holds for an eval, a run or a snapshot. */
export interface Values {
  eval: { readonly createdAt: number };
  name: string;
  columnNames: ColumnNames;
  criterion: SharedCriterion;
  version: SharedVersion;
  hypothesis: string;
  result: string;
  decision: Version['decision'];
  run: SharedRun;
  /** Of an eval or a run. */
  deletedAt: number;
  /** The blob with its columns and its list of pages. */
  snapshot: string;
  /** The blob with its text. */
  page: string;
  kept: Kept;
}
export type Field = keyof Values;

const text = z.string().optional();
const count = z.int().min(0);
const number = z.int().min(1).max(1e9);
const names = z.record(z.string(), z.string());
const named = { model: modelSchema.optional(), columnNames: names };
const sourceSchema = z.object({ ...sourceShape, reportedSource: text });

export const valueSchemas: Record<Field, z.ZodType> = {
  eval: z.object({ createdAt: time }),
  name: z.string(),
  columnNames: names,
  criterion: z.object({ ...named, criterion: itemSchemas.criterion }).optional(),
  version: z.object({ ...named, number, createdAt: time, source: sourceSchema }),
  hypothesis: text,
  result: text,
  decision: z.enum(['kept', 'discarded']).optional(),
  run: recordSchemas.runs.omit({ id: true, passes: true }).extend({
    number,
    repeats: number,
    snapshot: hash,
    caseCount: count,
    version: text,
    importedFrom: text,
    setup: hash,
  }),
  deletedAt: time.optional(),
  snapshot: hash,
  page: hash,
  kept: z.object({ keptAt: time, ratedPages: z.array(hash).optional() }).optional(),
};
