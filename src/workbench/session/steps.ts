import { mostAtOnce } from '#core/model/change';
import { itemsPerStep, type Progress, type Steps } from '#core/model/lists/steps';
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

/** By a count and not by the clock, so that work takes the same path on every machine. */
export function ifShort<Result>(steps: Steps<Result>): Result | undefined {
  for (let items = 0; items <= mostAtOnce; items += itemsPerStep) {
    const step = steps.next();
    if (step.done) return step.value;
    if (step.value && step.value.total > mostAtOnce) break;
  }
  return undefined;
}
