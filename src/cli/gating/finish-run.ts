import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { messageOf, Problem } from '#core/model/problem';
import type { Baseline } from '#core/report/baseline';
import type { Conclusion, RunChoices } from '#core/report/conclude';
import { findingsOf, type Findings } from '#core/report/findings';
import { reportJson } from '#core/report/report-json';
import { summaryOf } from '#core/report/summary';
import type { CaseReader } from '#node/case-reader';
import { inChunks } from '#node/files';
import type { LoadedSuite } from '#node/load-suite';
import { checkWritable, writeFile } from '#node/write-file';
import { exitCodes } from '../exit-codes';
import { junitOf } from './junit';
import { markdownOf } from './markdown';
import { notify } from '../terminal';

/** The flags that `eval` and `gate` share. */
export interface GateOptions extends Pick<RunChoices, 'minPassRate' | 'split'> {
  readonly report?: string;
  readonly junit?: string;
  readonly markdown?: string;
  readonly baseline?: string;
}

/** Before any call: each report can be written, and would replace neither an input nor another. */
export async function checkReportPaths(
  { report, junit, markdown }: GateOptions,
  { paths }: LoadedSuite,
): Promise<void> {
  const taken = new Map(paths.map((path) => [resolve(path), 'the suite reads it']));
  for (const [flag, path] of Object.entries({ report, junit, markdown })) {
    if (path === undefined) continue;
    const why = taken.get(resolve(path));
    if (why) throw new Problem(`--${flag} would replace ${path}, but ${why}. Name another file.`);
    if (await checkWritable(path)) taken.set(resolve(path), `--${flag} writes it`);
  }
}

/** Only a run that reads a report pays for loading its schema. */
export async function baselineFor(
  { dataset }: LoadedSuite,
  { baseline }: GateOptions,
): Promise<Baseline | undefined> {
  if (baseline === undefined) return undefined;
  return (await import('#node/reports')).loadBaseline(baseline, dataset);
}

/** Half a run must not take the place of a whole one, which may be the baseline. */
async function placeForPartial(path: string): Promise<string> {
  const { withReports } = await import('#node/reports');
  try {
    if (!statSync(path).isFile() || withReports([path], ([report]) => report?.stopped)) return path;
  } catch {
    return path;
  }
  notify(`${path} holds a whole run and stays. The partial report is ${path}.partial.`);
  return `${path}.partial`;
}

/** Writes the reports and prints the summary. Returns the exit code. */
export async function finishRun(
  { dataset }: LoadedSuite,
  reader: CaseReader,
  run: Conclusion,
  options: GateOptions,
): Promise<number> {
  if (run.stopped) notify(`error: ${run.stopped}`);
  run.gate.notices.forEach(notify);
  let found: Findings | undefined;
  const findings = (): Findings => (found ??= findingsOf(run, dataset));
  const report =
    options.report && run.stopped ? await placeForPartial(options.report) : options.report;
  const files: [string | undefined, () => Iterable<string>][] = [
    [report, () => reportJson(run, reader.snapshot)],
    [options.junit, () => junitOf(run)],
    [options.markdown, () => [markdownOf(run, findings())]],
  ];
  const faults: string[] = [];
  for (const [path, pieces] of files) {
    if (path === undefined) continue;
    // One bad path must not cost the other reports of a run that was paid for.
    await writeFile(path, inChunks(pieces())).catch((error: unknown) =>
      faults.push(messageOf(error)),
    );
  }
  process.stdout.write(summaryOf(run, findings()));
  if (faults.length > 0) throw new Problem(faults.join('\n'));
  return exitCodes[run.gate.outcome];
}
