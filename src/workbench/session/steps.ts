import type { Progress, Steps } from '#core/model/steps';
import { inSlices } from './slices';

/** Runs a generator to its result, and lets the page paint and cancel wherever it yields. */
export async function finishSteps<Result>(
  steps: Steps<Result>,
  signal = new AbortController().signal,
  report?: (done: number, total: number) => void,
): Promise<Result> {
  let result: Result | undefined;
  function* all(): Generator<Progress | undefined> {
    result = yield* steps;
  }
  await inSlices(all(), signal, (slice) => {
    const progress = slice.findLast(Boolean);
    if (progress) report?.(progress.done, progress.total);
  });
  return result as Result;
}
