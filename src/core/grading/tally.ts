import type { Verdict, VerdictStatus } from '#core/model/verdict';

export type Tally = Record<VerdictStatus, number> & { scoreSum: number };

export function emptyTally(): Tally {
  return { pass: 0, fail: 0, error: 0, skip: 0, scoreSum: 0 };
}

/** Counts a verdict in, or with -1 out again. */
export function count(
  tally: Tally,
  verdict: Pick<Verdict, 'status' | 'score'>,
  times: 1 | -1 = 1,
): void {
  tally[verdict.status] += times;
  tally.scoreSum += (verdict.score ?? 0) * times;
}

/** Errors and skips are neither right nor wrong, so they are outside the rate. */
export function passRate({ pass, fail }: Pick<Tally, 'pass' | 'fail'>): number | undefined {
  return pass + fail > 0 ? pass / (pass + fail) : undefined;
}

export function meanScore({ pass, fail, scoreSum }: Tally): number | undefined {
  return pass + fail > 0 ? scoreSum / (pass + fail) : undefined;
}

/** A case as a whole: one fail fails it, else one error leaves it open, else one pass passes it. */
export function overallStatus(
  verdicts: Iterable<Pick<Verdict, 'status'> | undefined>,
): VerdictStatus | undefined {
  const statuses = new Set<VerdictStatus | undefined>();
  for (const verdict of verdicts) statuses.add(verdict?.status);
  return (['fail', 'error', 'pass', 'skip'] as const).find((status) => statuses.has(status));
}
