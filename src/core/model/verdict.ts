export type VerdictStatus = 'pass' | 'fail' | 'error' | 'skip';

/** One thing that an output says, and whether the model found it supported, or relevant. */
export interface Claim {
  readonly text: string;
  readonly holds: boolean;
  readonly reason: string;
}

export const winners = ['first', 'second', 'tie'] as const;

/** What a pairwise judge said of two outputs in one order. */
export interface Choice {
  readonly winner: (typeof winners)[number];
  readonly reason: string;
}

export interface Verdict {
  readonly status: VerdictStatus;
  /** From 0 to 1, higher is better. Set for a pass or a fail only. */
  readonly score?: number;
  readonly label?: string;
  readonly reason: string;
  readonly claims?: readonly Claim[];
  /** Of a pairwise criterion: with the graded output shown first, and then second. */
  readonly orders?: readonly [Choice, Choice];
  /** For an error: the model's reply that could not be read. */
  readonly raw?: string;
  /** While a run is in a later repeat: the one that paid for it, as an output may come again. */
  readonly repeat?: number;
}

/** The verdicts of one criterion on some cases, as workers send them and storage keeps them. */
export interface VerdictBatch {
  /** `PreparedInputs.key`: which criterion, in which configuration. */
  readonly criterionKey: string;
  /** What the criterion's model name stood for, which the key leaves out. */
  readonly model?: string;
  readonly caseIds: readonly string[];
  /** For each case, `PreparedInputs.fingerprintOf` when it was graded. */
  readonly fingerprints: readonly number[];
  /** Equal verdicts may be one shared object, which is then stored and held once. */
  readonly verdicts: readonly Verdict[];
}
