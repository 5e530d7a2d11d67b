import type { Case, Column } from '#core/model/dataset';
import { mapped, type List } from '#core/model/lists/list';
import type { Sequence } from '#core/model/lists/sequence';
import { IdList, indexed } from '#core/run/id-list';
import type { Graded } from '#core/run/results';
import { outputPlaces, withStableIds } from '#core/suite/case-identity';
import type { Baseline } from './baseline';
import { placesIn } from './report';
import type { SuiteDataset } from './suite-dataset';

/** How many cases tell which columns a baseline's file had, where there are many ways to choose. */
const sampleSize = 200;

/**
 * An id made from cells leaves out the outputs' columns, so a baseline that read other columns
 * knows the same cases by other ids. This works those out again from today's cells, and gives the
 * baseline today's ids. A case that was edited since still finds no partner.
 */
export function withTodaysIds<Result extends Graded>(
  baseline: Baseline<Result>,
  { columns, cases, settings }: SuiteDataset,
): Baseline<Result> {
  const theirs = placesIn(baseline, columns);
  const ours = outputPlaces(settings).filter((each) => each !== undefined);
  const spelled = (places: typeof theirs): string =>
    [...new Set(places.map(({ column, reply }) => `${column} ${reply}`))].sort().join();
  if (spelled(theirs) === spelled(ours)) return baseline;

  const { ids: known } = indexed(baseline.cases);
  function knownAmong(ids: IdList): number {
    let count = 0;
    for (let place = 0; place < ids.length; place++) if (known.has(ids.at(place))) count++;
    return count;
  }
  // Each of today's columns may have been in the baseline's file, or have been added since.
  const doubtful = new Set(ours.map(({ column }) => column));
  for (const { column } of theirs) doubtful.delete(column);
  const choices = [...doubtful].reduce(
    (lists, gone) => lists.flatMap((list) => [list, list.filter(({ id }) => id !== gone)]),
    [columns],
  );
  const stride = Math.ceil(cases.length / sampleSize);
  const today = new IdList();
  const sample: Case[] = [];
  for (const each of cases) {
    if (choices.length > 2 && (today.length < sampleSize || today.length % stride === 0))
      sample.push(each);
    today.push(each.id);
  }
  const knownToday = knownAmong(today);
  if (knownToday === known.length) return baseline;

  function asThen(columns: readonly Column[], cases: Sequence<Case>): IdList {
    const ids = new IdList();
    for (const { id } of withStableIds({ columns, cases, hasCaseIds: false }, ...theirs).cases)
      ids.push(id);
    return ids;
  }
  const tried = choices.map((each) => asThen(each, choices.length > 2 ? sample : cases));
  const matches = tried.map(knownAmong);
  const best = matches.indexOf(Math.max(...matches));
  const then =
    choices.length > 2 ? asThen(choices[best] ?? columns, cases) : (tried[best] as IdList);
  if (knownAmong(then) <= knownToday) return baseline;

  const renamed = <Run extends { cases: List<Result> }>(run: Run): Run => ({
    ...run,
    cases: mapped(run.cases, (each) => {
      const place = then.placeOf(each.id);
      return place === undefined ? each : { ...each, id: today.at(place) };
    }),
  });
  return { ...renamed(baseline), variants: baseline.variants?.map(renamed) };
}
