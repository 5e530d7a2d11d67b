import { conclude, type Outcome } from '#core/report/conclude';
import type { ReportFile } from '#core/report/read-report';
import { ReplyLog } from '#core/report/reply-log';
import { joinShards, sourceFingerprint } from '#core/report/shards';
import { spoolsOn } from '#core/report/spool';
import { PackedGrades } from '#core/run/packed-grades';
import { identifiedCriteria } from '#core/run/pairing';
import { resultOf, type Split } from '#core/run/results';
import { CaseReader } from '#node/case-reader';
import { loadSuite } from '#node/load-suite';
import { withReports } from '#node/reports';
import { shelfFor } from '#node/shelf';
import { selectCases } from '#node/selection';
import { baselineFor, checkReportPaths, finishRun, type GateOptions } from './finish-run';
import { fitHeapTo } from './heap';
import { notify } from '../terminal';

/** Returns the exit code. */
export async function gate(
  suitePath: string,
  paths: readonly string[],
  options: GateOptions,
): Promise<number> {
  const file = await loadSuite(suitePath, notify);
  const { suite, dataset } = file;
  fitHeapTo(dataset);
  await checkReportPaths(options, file);
  const reader = new CaseReader(dataset, true);

  function join(reports: readonly ReportFile[]): Outcome & { split?: Split } {
    const split = options.split ?? reports[0]?.split;
    const repeat = reports[0]?.repeat ?? suite.repeat;
    const cases = new PackedGrades();
    for (const each of selectCases(suite, reader, { split })) cases.push(resultOf(each, []));
    const criteria = identifiedCriteria(dataset);
    const hasVariants = reports.some(({ variants }) => variants);
    const whole = {
      ...{ criteria, split, repeat, cases },
      snapshot: reader.snapshot,
      source: sourceFingerprint(suite),
      variants: hasVariants ? [...(suite.variants?.keys() ?? [])] : [],
    };
    const shards = reports.map((report, index) => ({ path: paths[index] as string, report }));
    const joined = joinShards(shards, whole, spoolsOn(shelfFor(dataset), criteria, cases.ids));
    const judgeReplies = new ReplyLog();
    for (const { shard } of reports)
      for (const reply of shard?.judgeReplies ?? []) judgeReplies.push(reply);
    const stopped = reports.find((each) => each.stopped)?.stopped;
    return { ...joined, judgeReplies, stopped, repeat, split };
  }
  const { split, ...outcome } = withReports(paths, join);
  const baseline = await baselineFor(file, options);
  const run = conclude(suite, dataset, outcome, { ...options, split, baseline });
  return finishRun(file, reader, run, options);
}
