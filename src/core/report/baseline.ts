import type { CaseId } from '#core/model/dataset';
import { FirstFew } from '#core/model/lists/first-few';
import { filtered, mapped, type List } from '#core/model/lists/list';
import { someOf } from '#core/model/lists/sequence';
import { counted } from '#core/model/wording';
import { indexed } from '#core/run/id-list';
import { pairRuns, type GradedRun, type Pairing } from '#core/run/pairing';
import { hasStatus, type Graded, type Split } from '#core/run/results';
import type { OutputColumns } from './report';

type Compared<Result extends Graded = Graded> = GradedRun<Result> & {
  readonly split?: Split;
  readonly repeat?: number;
};

/** What a later run needs of a report. */
export interface Baseline<Result extends Graded = Graded> extends Compared<Result>, OutputColumns {
  readonly variants?: readonly { readonly name: string; readonly cases: List<Result> }[];
}

export interface BaselineComparison<Result extends Graded = Graded> extends Pairing {
  /** The baseline's cases that this run answers for. */
  readonly earlier: List<Result>;
  /** The broken cases that are not in this run. */
  readonly missing: List<CaseId>;
  /** Why the comparison cannot be trusted. */
  readonly blocks: readonly string[];
  readonly notices: readonly string[];
}

const idsOf = (results: List<Graded>): List<CaseId> => mapped(results, ({ id }) => id);

/** The gate's policy on a pairing: a case that has gone is broken, and the criteria must match. */
export function compareWithBaseline<Result extends Graded>(
  run: Compared,
  baseline: Compared<Result>,
  errorsFail = false,
): BaselineComparison<Result> {
  const { criteria, split, repeat = 1 } = run;
  const cases = indexed(run.cases);
  const isAnsweredFor = (each: Result): boolean =>
    (each.split ?? split) === split || cases.ids.has(each.id);
  const earlier = indexed(split ? filtered(baseline.cases, isAnsweredFor) : baseline.cases);
  const pairing = pairRuns({ ...baseline, cases: earlier }, { criteria, cases }, errorsFail);
  const { partners, onlyEarlier, changes, broken } = pairing;
  const differences = [
    ...criteria.flatMap(({ name }, index) => {
      if (!partners[index]) return `${name} is not in the baseline.`;
      if (!changes[index]) return `${name} differs from the baseline’s.`;
      // Whether it may grade nothing now either is for the gate to say.
      const gradesNow = someOf(cases, ({ verdicts }) => verdicts[index]?.status !== 'skip');
      const gradedNothing = changes[index].graded === 0 && earlier.length > 0 && gradesNow;
      return gradedNothing ? `${name} graded nothing in the baseline.` : [];
    }),
    ...onlyEarlier.map(({ name }) => `${name} is in the baseline, but not in the suite.`),
  ];
  const blocks = differences.map((each) => `${each} Write a new baseline.`);
  if (earlier.length === 0)
    blocks.push(`The baseline has no cases${split ? ` in the ${split} split` : ''}.`);

  const absent = filtered(earlier, ({ id }) => !cases.ids.has(id));
  const missing = filtered(idsOf(absent), (id) => broken.has(id));
  const added = filtered(cases, ({ id }) => !earlier.ids.has(id));
  const errors = filtered(earlier, (each) => hasStatus(each, 'error'));
  const some = (which: List<Graded>, what: string): string[] =>
    which.length > 0
      ? [`${what} (${counted(which.length, 'case')}): ${new FirstFew(idsOf(which)).listed}.`]
      : [];
  const notices = [
    ...some(absent, 'In the baseline, but missing now'),
    ...some(added, 'New since the baseline, so neither fixed nor broken'),
    ...some(
      errors,
      'The baseline is incomplete, and a verdict that was an error in it cannot break',
    ),
    ...(baseline.criteria.some(({ fingerprint }) => fingerprint === undefined)
      ? ['The baseline’s criteria have no fingerprints, so a changed one would go unnoticed.']
      : []),
  ];
  if ((baseline.repeat ?? 1) !== repeat) {
    notices.push(
      `The baseline ran each case ${counted(baseline.repeat ?? 1, 'time')}, and this run ${counted(repeat, 'time')}. A flaky case can look broken or fixed for that alone.`,
    );
  }
  return { ...pairing, earlier, missing, blocks, notices };
}
