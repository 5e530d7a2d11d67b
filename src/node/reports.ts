import type { Baseline } from '#core/report/baseline';
import { asBaseline, checkReport, notAReport, type ReportFile } from '#core/report/read-report';
import type { SuiteDataset } from '#core/report/suite-dataset';
import { withTodaysIds } from '#core/report/todays-ids';
import { gradesOf } from '#core/run/results';
import { readInParts } from './json-in-parts';
import type { JsonPath } from './json-outline';
import { openFile, type OpenFile } from './open-file';

/** The lists of a report that grow with its cases. */
const longLists = /^(?:(?:variants\.\d+\.)?(?:cases|criteria\.\d+\.flaky)|shard\.judgeReplies)$/;
const isLong = (path: JsonPath): boolean => longLists.test(path.join('.'));

function reportIn(file: OpenFile, name: string): ReportFile {
  const refusal = (why: string): Error => notAReport(name, why);
  const { json, itemsOf, checkUnread } = readInParts(file, { name, isLong, refusal });
  const report = checkReport(json, name, itemsOf);
  checkUnread();
  return report;
}

/** Only their grades can be read once `use` has returned, since the rest stays in the files. */
export function withReports<Result>(
  paths: readonly string[],
  use: (reports: ReportFile[]) => Result,
): Result {
  const files: OpenFile[] = [];
  try {
    const result = use(
      paths.map((path) => {
        const file = openFile(path);
        files.push(file);
        return reportIn(file, path);
      }),
    );
    for (const file of files) file.checkUnchanged?.();
    return result;
  } finally {
    for (const file of files) file.close();
  }
}

/** `given` is a report's path, or a report that a program has. */
export function loadBaseline(given: string | object, dataset: SuiteDataset): Baseline {
  const name = typeof given === 'string' ? given : 'The baseline';
  const report =
    typeof given === 'string'
      ? withReports([given], ([only]) => only as ReportFile)
      : checkReport(given, name);
  const { cases, variants, ...rest } = asBaseline(report, name);
  const graded = variants?.map((each) => ({ name: each.name, cases: gradesOf(each.cases) }));
  return withTodaysIds({ ...rest, cases: gradesOf(cases), variants: graded }, dataset);
}
