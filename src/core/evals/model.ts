import type { Tally } from '#core/grading/tally';
import type { Criterion, CriterionId, Settings } from '#core/model/dataset';
import type { Models } from '#core/model/models';
import type { ColumnNames } from '#core/model/names';
import type { Usage } from '#core/prompt/usage';
import type { Split } from '#core/run/results';

export const keptAfterDeletionMs = 24 * 60 * 60 * 1000;

/** Where outputs come from, with only the prompt or request that is in use. */
export type Source = Pick<Settings, 'outputSource' | 'prompt' | 'request' | 'reportedSource'>;

export interface VersionNotes {
  readonly hypothesis?: string;
  readonly result?: string;
  readonly decision?: 'kept' | 'discarded';
}

export interface Version extends VersionNotes {
  /** Its number moves on if a teammate has taken that. An old version gets one when it is shared. */
  readonly id?: string;
  readonly number: number;
  readonly createdAt: number;
  readonly source: Source;
  readonly columnNames: ColumnNames;
}

export interface Eval {
  readonly id: string;
  readonly datasetId: string;
  readonly name: string;
  readonly createdAt: number;
  readonly deletedAt?: number;
  readonly criteria: readonly Criterion[];
  readonly columnNames: ColumnNames;
  /** Of every version and criterion. A name here never comes to mean another model. */
  readonly models: Models;
  /** Oldest first, and never empty. */
  readonly versions: readonly Version[];
  /** Of the version that is being written. */
  readonly nextHypothesis?: string;
}

export interface SplitFigures {
  /** Cases with any pass or fail: those with no fail, and the rest. */
  readonly pass: number;
  readonly fail: number;
  readonly criteria: readonly (Tally & {
    readonly name: string;
    readonly passK?: readonly number[];
  })[];
}

export interface RunFigures extends Record<Split | 'all', SplitFigures> {
  readonly usage: Usage;
  /** How many cases are flaky. */
  readonly flipped: number;
}

/** Its outputs and verdicts are in the frozen sheet with the same id. */
export interface Run {
  readonly id: string;
  readonly datasetId: string;
  readonly evalId: string;
  readonly number: number;
  /** Unset for a run that was imported from a report. */
  readonly version?: number;
  readonly importedFrom?: string;
  /** As in its sheet's settings. */
  readonly reportedSource?: string;
  /** The report's fingerprint of each criterion that it graded by another rule than the eval's. */
  readonly otherRules?: Readonly<Record<CriterionId, string>>;
  readonly snapshot: string;
  readonly caseCount: number;
  readonly startedAt: number;
  /** The member whose browser makes it, unless that is this one. */
  readonly madeBy?: string;
  readonly deletedAt?: number;
  readonly repeats: number;
  /** For each finished repeat and each criterion, one letter for each case's verdict. */
  readonly passes: readonly (readonly string[])[];
  /** The next repeat has been started, so it resumes rather than starts again. */
  readonly isPassBegun?: boolean;
  /** Set when the run is finished. */
  readonly figures?: RunFigures;
}

/** Makes a sheet one over a snapshot, whose cases cannot be edited. */
export interface Frozen {
  /** A run's results, the next version of an eval being written, or the snapshot alone. */
  readonly kind: 'run' | 'version' | 'snapshot';
  readonly datasetId: string;
  readonly snapshot: string;
  readonly evalId?: string;
}
