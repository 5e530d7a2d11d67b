import { overallStatus, passRate } from '#core/grading/tally';
import { filtered, listOf } from '#core/model/lists/list';
import type { VerdictStatus } from '#core/model/verdict';
import { counted } from '#core/model/wording';
import { indexed } from '#core/run/id-list';
import { changeBetween, type Direction, type GradedRun } from '#core/run/pairing';
import {
  gradesOf,
  hasStatus,
  isNoOutput,
  type Grade,
  type Graded,
  type Results,
} from '#core/run/results';
import {
  changeOf,
  summarizeCriteria,
  type Change,
  type CriterionSummary,
  type Overall,
  type Report,
  type VariantReport,
} from './report';

/** A run marks a pairwise one by `against`, and a report by `pairwise`. */
type Criteria = readonly Pick<CriterionSummary, 'against' | 'pairwise'>[];

/** As in the sheet. One variant skips a pairwise criterion, so counting it would favour that one. */
function comparable(criteria: Criteria, verdicts: readonly Grade[]): Grade[] {
  return verdicts.filter((_, index) => !(criteria[index]?.against ?? criteria[index]?.pairwise));
}

export function overallOf(criteria: Criteria, cases: Iterable<Graded>): Overall {
  const counts = { pass: 0, fail: 0 };
  let incomplete: true | undefined;
  for (const { verdicts } of cases) {
    const own = comparable(criteria, verdicts);
    const status = overallStatus(own);
    if (status === 'pass' || status === 'fail') counts[status]++;
    if (own.some((each) => each.status === 'error')) incomplete = true;
  }
  return { ...counts, passRate: passRate(counts) ?? null, incomplete };
}

/** A variant's figures, each with what it fixes and breaks of the main output's cases. */
export function summarizeVariant(
  main: GradedRun,
  cases: Results,
  repeat?: number,
  errorsFail = false,
): Pick<VariantReport, 'overall' | 'criteria'> {
  const grades = gradesOf(cases);
  const mainCases = indexed(main.cases);
  type Counts = Record<Direction | 'same', number>;
  const none = (): Counts => ({ fixed: 0, broken: 0, same: 0 });
  const [overall, byCriterion] = [none(), main.criteria.map(none)];
  function note(counts: Counts, before?: VerdictStatus, after?: VerdictStatus): void {
    counts[changeBetween(before, after, errorsFail) ?? 'same']++;
  }
  const wholeOf = (verdicts: readonly Grade[]): VerdictStatus | undefined =>
    overallStatus(comparable(main.criteria, verdicts));
  let place = 0;
  for (const { id, verdicts } of grades) {
    // Only another program's report has the variants' cases in another order.
    const beside = mainCases.at(place++);
    const partner =
      beside?.id === id ? beside : mainCases.at(mainCases.ids.placeOf(id) ?? mainCases.length);
    // As in the sheet, a variant breaks nothing where it has no output to grade.
    if (!partner || verdicts.every(isNoOutput)) continue;
    note(overall, wholeOf(partner.verdicts), wholeOf(verdicts));
    byCriterion.forEach((each, at) =>
      note(each, partner.verdicts[at]?.status, verdicts[at]?.status),
    );
  }
  const changeIn = ({ fixed, broken }: Counts): Change => changeOf(fixed, broken);
  const criteria = summarizeCriteria(main.criteria, cases, repeat).map((summary, index) =>
    // A criterion that does not apply to the variant has broken nothing.
    summary.skip === cases.length
      ? summary
      : { ...summary, againstOutput: changeIn(byCriterion[index] as Counts) },
  );
  const againstOutput = changeIn(overall);
  return { overall: { ...overallOf(main.criteria, grades), againstOutput }, criteria };
}

/** The gate takes no notice of a variant's errors, so they are told. */
export function variantErrors({ variants = [] }: Pick<Report, 'variants'>): string[] {
  return variants.flatMap(({ name, cases }) => {
    const grades = gradesOf(cases);
    const places = listOf(grades.length, (place) => place);
    const failed = filtered(places, (place) => hasStatus(grades.at(place) as Graded, 'error'));
    const first = cases.at(failed.at(0) ?? cases.length);
    if (!first) return [];
    const reason = first.verdicts.find(({ status }) => status === 'error')?.reason;
    return `The variant “${name}” has errors in ${counted(failed.length, 'case')}, which the gate leaves out. Case ${first.id}: ${reason}`;
  });
}
