import type { Eval, Frozen, Run } from '#core/evals/model';
import type { Snapshot, SnapshotPage } from '#core/evals/snapshot';
import type { Change } from '#core/model/change';
import type { DatasetContent, Settings, Setup } from '#core/model/dataset';
import type { Rater } from '#core/model/labels/ratings';
import type { VerdictBatch } from '#core/model/verdict';

export interface BackupHeader {
  readonly createdAt: number;
  /** Whose ratings are "mine" in the profile that made the backup. */
  readonly rater: Rater;
}

interface DatasetFacts {
  readonly id: string;
  readonly createdAt?: number;
  readonly editedAt: number;
  readonly deletedAt?: number;
  readonly settings: Settings;
  /** The pass counts that the list shows. */
  readonly results: readonly { name: string; pass: number; fail: number; error: number }[];
}

/** A dataset's evals. A frozen sheet is kept as it is stored: a base, its changes and its verdicts. */
export interface EvalParts {
  readonly evals: readonly Eval[];
  readonly runs: readonly Run[];
  readonly snapshots: readonly Snapshot[];
  readonly snapshotPages: readonly SnapshotPage[];
  readonly sheets: readonly (Setup & {
    readonly id: string;
    readonly frozen: Frozen;
  })[];
  readonly sheetChanges: readonly { readonly sheet: string; readonly change: Change }[];
  readonly sheetVerdicts: readonly { readonly sheet: string; readonly batch: VerdictBatch }[];
}

export const noEvals: EvalParts = {
  evals: [],
  runs: [],
  snapshots: [],
  snapshotPages: [],
  sheets: [],
  sheetChanges: [],
  sheetVerdicts: [],
};

/** A new kind of record is a list here, a name in `partKinds` and a schema in `schemas.ts`. */
interface DatasetParts extends Omit<DatasetContent, 'settings'>, EvalParts {
  /** Oldest first. */
  readonly verdicts: readonly VerdictBatch[];
}

export type PartKind = keyof DatasetParts;
export const partKinds: readonly PartKind[] = [
  'columns',
  'criteria',
  'cases',
  'verdicts',
  ...(Object.keys(noEvals) as (keyof EvalParts)[]),
];

export interface BackedUpDataset extends DatasetParts {
  readonly dataset: DatasetFacts;
}

/** One line of the file. Parts belong to the `dataset` line above them. */
export type BackupRecord = readonly [kind: 'dataset' | PartKind, value: unknown];

export function* recordsOf(backedUp: BackedUpDataset): Generator<BackupRecord> {
  yield ['dataset', backedUp.dataset];
  for (const kind of partKinds) for (const value of backedUp[kind]) yield [kind, value];
}

export function recordCount(backedUp: BackedUpDataset): number {
  return partKinds.reduce((sum, kind) => sum + backedUp[kind].length, 1);
}
