import { prepareInputs } from '#core/grading/verdicts/verdict-keys';
import {
  columnSourceOf,
  type Case,
  type DatasetContent,
  type Attempt,
  type Setup,
} from '#core/model/dataset';
import type { ColumnNames } from '#core/model/names';
import { Problem } from '#core/model/problem';
import type { Verdict, VerdictBatch } from '#core/model/verdict';
import { counted, formatCount, listSome } from '#core/model/wording';
import type { SavedReport } from '#core/report/read-report';
import { placesIn } from '#core/report/report';
import { identifiedCriteria, pairCriteria } from '#core/run/pairing';
import type { CaseResult } from '#core/run/results';
import { withStableIds } from '#core/suite/case-identity';
import type { Run } from './model';

interface ReportRun extends Pick<Run, 'otherRules'> {
  /** Only the cases and criteria that the report has, with its outputs. */
  readonly content: DatasetContent;
  readonly batches: readonly VerdictBatch[];
  readonly notices: readonly string[];
}

const batchSize = 2000;

/** By the case's own id, else by the id that the command gives it in a file without ids. */
function matchCases(
  report: SavedReport,
  { columns, settings }: Setup,
  cases: readonly Case[],
): { testCase: Case; result: CaseResult }[] {
  const byId = new Map(report.cases.map((result) => [result.id, result]));
  const ownIds = new Set(cases.map(({ id }) => id));
  const places = [columnSourceOf(settings), ...placesIn(report, columns)];
  const derived = withStableIds({ columns, cases, hasCaseIds: false }, ...places);
  return cases.flatMap((testCase, index) => {
    const { id } = derived.cases[index] as Case;
    const result = byId.get(testCase.id) ?? (ownIds.has(id) ? undefined : byId.get(id));
    if (!result) return [];
    const { made, verdicts, split, mustPass } = result;
    const hasOutput = result.output !== '' || verdicts.some(({ status }) => status !== 'skip');
    const marks = {
      holdout: split ? split === 'holdout' : testCase.holdout,
      mustPass: mustPass ?? testCase.mustPass,
    };
    return { testCase: { ...testCase, ...marks, output: hasOutput ? made : undefined }, result };
  });
}

const sourceWords: Record<NonNullable<SavedReport['source']>, string> = {
  column: 'a column',
  prompt: 'a prompt',
  http: 'a request',
  command: 'a command',
  task: 'a task',
};

function reportedSourceOf({ outputColumn, source, cases }: SavedReport): string {
  if (outputColumn !== undefined) return `the column ${outputColumn}`;
  const models = listSome([...new Set(cases.flatMap(({ made }) => made?.model ?? []))], 3);
  const kind = source && sourceWords[source];
  return kind && models ? `${kind} (${models})` : (kind ?? (models || 'the report'));
}

export function runFromReport(
  report: SavedReport,
  given: Setup,
  all: readonly Case[],
  namesInEval?: ColumnNames,
): ReportRun {
  if (report.stopped) {
    throw new Problem(`Import a whole report: this one’s run stopped early. ${report.stopped}`);
  }
  const { columns } = given;
  const column = columns.find(({ name }) => name === report.outputColumn)?.id;
  const settings =
    column === undefined
      ? given.settings
      : {
          ...given.settings,
          outputSource: {
            kind: 'column',
            column,
            ...(report.outputReply && { reply: report.outputReply }),
          } as const,
        };
  const matched = matchCases(report, { ...given, settings }, all);
  if (matched.length === 0) {
    throw new Problem(
      `None of the report’s ${counted(report.cases.length, 'case')} is in this dataset. Open its suite with “New dataset”, and import the report there.`,
    );
  }
  const [unmatched, lacking] = [report.cases.length - matched.length, all.length - matched.length];
  const notices = [
    unmatched > 0 &&
      `${formatCount(unmatched)} of the report’s cases did not match one in the dataset.`,
    lacking > 0 && `The report lacks ${formatCount(lacking)} of the dataset’s cases.`,
  ].filter((notice) => notice !== false);

  const { partners } = pairCriteria(report.criteria, identifiedCriteria(given, namesInEval));
  const otherRules: Record<string, string> = {};
  const batches: VerdictBatch[] = [];
  const graded = matched.filter(({ testCase }) => testCase.output);
  for (const [index, { name, fingerprint }] of report.criteria.entries()) {
    const place = partners.findIndex((partner) => partner?.index === index);
    const criterion = given.criteria[place];
    if (!criterion) {
      notices.push(`“${name}” is not a criterion of this eval, and was left out.`);
      continue;
    }
    if (fingerprint && !partners[place]?.isSame) {
      otherRules[criterion.id] = fingerprint;
      notices.push(`The report graded “${name}” by another rule than this eval’s.`);
    }
    const { key, fingerprintOf } = prepareInputs(criterion, columns);
    for (let start = 0; start < graded.length; start += batchSize) {
      const some = graded.slice(start, start + batchSize);
      batches.push({
        criterionKey: key,
        caseIds: some.map(({ testCase }) => testCase.id),
        fingerprints: some.map(({ testCase }) => fingerprintOf(testCase)),
        verdicts: some.map(({ result }) => result.verdicts[index] as Verdict),
      });
    }
  }
  const criteria = given.criteria.filter((_, place) => partners[place]);
  if (criteria.length === 0) {
    const names = report.criteria.map(({ name }) => `“${name}”`).join(', ');
    throw new Problem(`This eval has none of the report’s criteria: ${names}.`);
  }
  const inOrder = ({ output, verdicts }: Attempt): Attempt => ({
    output,
    verdicts: partners.flatMap((partner) => verdicts[partner?.index ?? -1] ?? []),
  });
  const cases = matched.map(({ testCase, result: { repeats } }) =>
    repeats ? { ...testCase, repeats: repeats.map(inOrder) } : testCase,
  );
  // The eval's own column did not make outputs that the report has from elsewhere.
  const isOtherColumn = columnSourceOf(settings)?.column !== column;
  const reported = {
    ...settings,
    ...(isOtherColumn && { outputSource: undefined }),
    reportedSource: reportedSourceOf(report),
  };
  const content = { settings: reported, columns, criteria, cases };
  return { content, batches, otherRules, notices };
}
