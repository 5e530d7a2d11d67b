import { resolve } from 'node:path';
import { Problem } from '#core/model/problem';
import { CaseReader } from '#node/case-reader';
import { loadSuite } from '#node/load-suite';
import { runSuite, type RunOptions } from '#node/run-suite';
import { shelfFor } from '#node/shelf';
import { baselineFor, checkReportPaths, finishRun, type GateOptions } from './finish-run';
import { fitHeapTo } from './heap';
import { notify, showProgress } from '../terminal';

export interface EvalOptions
  extends GateOptions, Pick<RunOptions, 'shard' | 'repeat' | 'concurrency' | 'cache'> {
  readonly case?: readonly string[];
  readonly criterion?: readonly string[];
  readonly variants: boolean;
}

/** Returns the exit code. */
export async function evaluate(suitePath: string, options: EvalOptions): Promise<number> {
  const { case: cases, criterion: criteria, report } = options;
  const only = (cases ?? criteria) && { cases, criteria };
  if (only && report && options.baseline && resolve(report) === resolve(options.baseline))
    throw new Problem(
      `A part of a run must not replace its baseline, ${report}. Name another file.`,
    );
  const file = await loadSuite(suitePath, notify);
  fitHeapTo(file.dataset);
  // Before any call is paid for.
  const baseline = await baselineFor(file, options);
  await checkReportPaths(options, file);
  const { onProgress, end } = showProgress();
  const skipVariants = !options.variants;
  const reader = new CaseReader(file.dataset, report !== undefined);
  const running = runSuite(file, {
    ...options,
    only,
    skipVariants,
    baseline,
    reader,
    shelf: shelfFor(file.dataset),
    onProgress,
    tell: notify,
  });
  return finishRun(file, reader, await running.finally(end), options);
}
