import { isAgainst } from '#core/grading/rival';
import type { Case } from '#core/model/dataset';
import { FirstFew } from '#core/model/lists/first-few';
import { Problem } from '#core/model/problem';
import { listSome } from '#core/model/wording';
import type { RunChoices } from '#core/report/conclude';
import { isInShard } from '#core/report/shards';
import { splitOf } from '#core/run/results';
import type { Suite } from '#core/suite/suite';
import type { LoadedSuite } from './load-suite';

const listQuoted = (names: readonly string[]): string => listSome(names.map((it) => `“${it}”`));

/**
 * A slip in a name must not leave a run that is green for having graded less. The pass throws for
 * one at its end.
 */
export function* selectCases(
  suite: Suite,
  cases: Iterable<Case>,
  { split, shard, only }: RunChoices,
): Generator<Case> {
  const unmet = only?.cases && new Set(only.cases);
  const inSplit = new FirstFew();
  for (const each of cases) {
    if (split && splitOf(each) !== split) continue;
    inSplit.add(each.id);
    if ((unmet?.delete(each.id) ?? true) && (!shard || isInShard(each.id, shard))) yield each;
  }
  const where = split ? ` in the ${split} split` : '';
  if (inSplit.count === 0) throw new Problem(`${suite.cases} has no cases${where}.`);
  if (unmet?.size) {
    throw new Problem(
      `${suite.cases} has no case ${listQuoted([...unmet])}${where}. The ids are: ${inSplit.listed}.`,
    );
  }
}

export function selectCriteria(file: LoadedSuite, names?: readonly string[]): LoadedSuite {
  if (!names) return file;
  const { suite, dataset } = file;
  const known = suite.criteria.map(({ name }) => name);
  const unknown = names.filter((name) => !known.includes(name));
  if (unknown.length > 0) {
    throw new Problem(
      `The suite has no criterion ${listQuoted(unknown)}. Its criteria are: ${listSome(known)}.`,
    );
  }
  const isChosen = (_: unknown, index: number): boolean =>
    names.includes(suite.criteria[index]?.name ?? '');
  return {
    ...file,
    suite: { ...suite, criteria: suite.criteria.filter(isChosen) },
    dataset: { ...dataset, criteria: dataset.criteria.filter(isChosen) },
  };
}

/** The variants whose outputs a run makes. A criterion that compares with one always needs it. */
export function selectVariants(
  { variants, criteria }: Suite,
  isSkipped = false,
): Suite['variants'] {
  if (!variants || !isSkipped) return variants;
  const isNeeded = (name: string): boolean => criteria.some((config) => isAgainst(config, name));
  return new Map([...variants].filter(([name]) => isNeeded(name)));
}
