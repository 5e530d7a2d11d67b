import { Problem } from '#core/problem';
import type { ComparisonWork } from '#workers/comparison-worker';
import type { Remote } from 'comlink';
import { withWorker } from './workers';

/** Runs criteria's extractions off the page's thread, where a runaway regex can be stopped. */
export async function withComparisonWorker<Result>(
  task: (api: Remote<ComparisonWork>) => Promise<Result>,
  limitMs: number,
  signal: AbortSignal,
): Promise<Result> {
  const worker = new Worker(new URL('../workers/comparison-worker.ts', import.meta.url), {
    type: 'module',
  });
  const overrun = new AbortController();
  const tooSlow = new Problem(
    'Reading the output took too long and was stopped. Look for a criterion whose regex has nested repetition, such as (a+)+.',
  );
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timed = async (api: Remote<ComparisonWork>): Promise<Result> => {
    // Loading the worker's code does not count against the limit.
    await api.start();
    timer = setTimeout(() => overrun.abort(tooSlow), limitMs);
    return task(api);
  };
  try {
    return await withWorker(worker, timed, AbortSignal.any([signal, overrun.signal]));
  } finally {
    clearTimeout(timer);
  }
}
