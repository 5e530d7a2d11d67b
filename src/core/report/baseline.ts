import type { CaseId, Case, Column } from '#core/model/dataset';
import { counted, listSome } from '#core/model/wording';
import { pairRuns, type Pairing, type RunResults } from '#core/run/pairing';
import { hasStatus, type CaseResult, type Split } from '#core/run/results';
import { outputPlaces, withStableIds } from '#core/suite/case-identity';
import { placesIn, type Report } from './report';
import type { SuiteDataset } from './suite-dataset';

export interface BaselineComparison extends Pairing {
  /** The baseline's cases that this run answers for. */
  readonly earlier: readonly CaseResult[];
  /** The broken cases that are not in this run. */
  readonly missing: readonly CaseId[];
  /** Why the comparison cannot be trusted. */
  readonly blocks: readonly string[];
  readonly notices: readonly string[];
}

type Compared = RunResults & { readonly split?: Split; readonly repeat?: number };

/** The gate's policy on a pairing: a case that has gone is broken, and the criteria must match. */
export function compareWithBaseline(
  run: Compared,
  baseline: Compared,
  errorsFail = false,
): BaselineComparison {
  const { criteria, cases, split, repeat = 1 } = run;
  const now = new Set(cases.map(({ id }) => id));
  const earlier = baseline.cases.filter(
    (each) => !split || (each.split ?? split) === split || now.has(each.id),
  );
  const pairing = pairRuns({ ...baseline, cases: earlier }, run, errorsFail);
  const { partners, onlyEarlier, changes, broken } = pairing;
  const differences = [
    ...criteria.flatMap(({ name }, index) => {
      if (!partners[index]) return `${name} is not in the baseline.`;
      if (!changes[index]) return `${name} differs from the baseline’s.`;
      // Whether it may grade nothing now either is for the gate to say.
      const gradesNow = cases.some(({ verdicts }) => verdicts[index]?.status !== 'skip');
      const gradedNothing = changes[index].graded === 0 && earlier.length > 0 && gradesNow;
      return gradedNothing ? `${name} graded nothing in the baseline.` : [];
    }),
    ...onlyEarlier.map(({ name }) => `${name} is in the baseline, but not in the suite.`),
  ];
  const blocks = differences.map((each) => `${each} Write a new baseline.`);
  if (earlier.length === 0)
    blocks.push(`The baseline has no cases${split ? ` in the ${split} split` : ''}.`);

  const absent = earlier.filter(({ id }) => !now.has(id));
  const missing = absent.map(({ id }) => id).filter((id) => broken.has(id));
  const known = new Set(earlier.map(({ id }) => id));
  const added = cases.filter(({ id }) => !known.has(id));
  const errors = earlier.filter((each) => hasStatus(each, 'error'));
  const some = (which: readonly CaseResult[], what: string): string[] =>
    which.length > 0
      ? [`${what} (${counted(which.length, 'case')}): ${listSome(which.map(({ id }) => id))}.`]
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

/** How many cases tell which columns a baseline's file had, where there are many ways to choose. */
const sampleSize = 200;

/**
 * An id made from cells leaves out the outputs' columns, so a baseline that read other columns
 * knows the same cases by other ids. This works those out again from today's cells, and gives the
 * baseline today's ids. A case that was edited since still finds no partner.
 */
export function withTodaysIds(baseline: Report, dataset: SuiteDataset): Report {
  const { columns, settings } = dataset;
  const theirs = placesIn(baseline, columns);
  const ours = outputPlaces(settings).filter((each) => each !== undefined);
  const spelled = (places: typeof theirs): string =>
    [...new Set(places.map(({ column, reply }) => `${column} ${reply}`))].sort().join();
  if (spelled(theirs) === spelled(ours)) return baseline;
  const cases = [...dataset.cases];
  const known = new Set(baseline.cases.map(({ id }) => id));
  const knownAmong = (some: readonly Case[]): number =>
    some.filter(({ id }) => known.has(id)).length;
  if (knownAmong(cases) === known.size) return baseline;

  // Each of today's columns may have been in the baseline's file, or have been added since.
  const doubtful = new Set(ours.map(({ column }) => column));
  for (const { column } of theirs) doubtful.delete(column);
  const choices = [...doubtful].reduce(
    (lists, gone) => lists.flatMap((list) => [list, list.filter(({ id }) => id !== gone)]),
    [columns],
  );
  const stride = choices.length > 2 ? Math.ceil(cases.length / sampleSize) : 1;
  const sample = cases.filter((_, index) => index < sampleSize || index % stride === 0);
  const asThen = (columns: readonly Column[], cases: readonly Case[]): readonly Case[] =>
    withStableIds({ columns, cases, hasCaseIds: false }, ...theirs).cases;
  const matches = choices.map((each) => knownAmong(asThen(each, sample)));
  const then = asThen(choices[matches.indexOf(Math.max(...matches))] ?? columns, cases);
  if (knownAmong(then) <= knownAmong(cases)) return baseline;

  const today = new Map(then.map(({ id }, index) => [id, (cases[index] as Case).id]));
  const renamed = <Results extends Pick<Report, 'cases'>>(results: Results): Results => ({
    ...results,
    cases: results.cases.map((each) => ({ ...each, id: today.get(each.id) ?? each.id })),
  });
  return { ...renamed(baseline), variants: baseline.variants?.map(renamed) };
}
