import { conclude } from '#core/report/conclude';
import { joinShards, sourceFingerprint, type ShardFile } from '#core/report/shards';
import { identifiedCriteria } from '#core/run/pairing';
import { CaseReader } from '#node/case-reader';
import { loadSuite } from '#node/load-suite';
import { loadBaseline, loadReport } from '#node/reports';
import { selectCases } from '#node/selection';
import { checkReportPaths, finishRun, type GateOptions } from './finish-run';
import { notify } from './terminal';

/** Returns the exit code. */
export async function gate(
  suitePath: string,
  paths: readonly string[],
  options: GateOptions,
): Promise<number> {
  const file = await loadSuite(suitePath, notify);
  const { suite, dataset } = file;
  await checkReportPaths(options, file);
  const shards: ShardFile[] = [];
  for (const path of paths) shards.push({ path, report: await loadReport(path) });
  const split = options.split ?? shards[0]?.report.split;
  const repeat = shards[0]?.report.repeat ?? suite.repeat;
  const hasVariants = shards.some(({ report }) => report.variants);
  const reader = new CaseReader(dataset, true);
  const cases = Array.from(selectCases(suite, reader, { split }), ({ id, holdout, mustPass }) => {
    return { id, holdout, mustPass };
  });
  const joined = joinShards(shards, {
    snapshot: reader.snapshot,
    source: sourceFingerprint(suite),
    criteria: identifiedCriteria(dataset),
    split,
    repeat,
    cases,
    variants: hasVariants ? [...(suite.variants?.keys() ?? [])] : [],
  });
  const judgeReplies = shards.flatMap(({ report }) => report.shard?.judgeReplies ?? []);
  const baseline = await loadBaseline(options.baseline, dataset);
  const stopped = shards.find(({ report }) => report.stopped)?.report.stopped;
  const outcome = { ...joined, judgeReplies, stopped, repeat };
  const run = conclude(suite, dataset, outcome, { ...options, split, baseline });
  return finishRun(file, reader, run, options);
}
