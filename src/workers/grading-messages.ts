import type { Column, ColumnId } from '#core/dataset/model';
import type { CriterionConfig } from '#core/grading/criterion';
import type { OutputFacts } from '#core/grading/grader';
import type { Verdict } from '#core/grading/verdict';

/** One criterion on some cases. Lists of text are copied far faster than an object per case. */
export interface GradingRequest {
  readonly config: CriterionConfig;
  readonly columns: readonly Column[];
  readonly outputs: readonly string[];
  /** By position, for the few outputs that could not be made. */
  readonly outputErrors: ReadonlyMap<number, string>;
  /** By position, for the criteria that read more of an output than its text. */
  readonly facts?: readonly (OutputFacts | undefined)[];
  /** Only the columns that the criterion can read. */
  readonly cells: readonly (readonly [ColumnId, readonly string[]])[];
  /** Reply after every case, so that a silence tells which case is stuck. */
  readonly stepwise: boolean;
}

export interface GradingReply {
  /** The next verdicts, in order. */
  readonly verdicts: readonly Verdict[];
  /** What the worker does next. A silence is suspect only while it is `grading`. */
  readonly state: 'grading' | 'waiting' | 'done';
}
