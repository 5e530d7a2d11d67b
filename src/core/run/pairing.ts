import { columnsRead, withColumns } from '#core/grading/column-references';
import type { CriterionConfig } from '#core/grading/criterion';
import { criterionFingerprint } from '#core/grading/criterion-fingerprint';
import type { CaseId, Column, Setup } from '#core/model/dataset';
import type { List } from '#core/model/lists/list';
import type { ColumnNames } from '#core/model/names';
import type { VerdictStatus } from '#core/model/verdict';
import { IdSubset, indexed, type CaseSet } from './id-list';
import type { CaseResult, Graded } from './results';

// What "the same criterion", "fixed" and "broken" mean, for a gate and for Compare alike.

export interface CriterionIdentity {
  readonly name: string;
  /** Unset in a report that another program wrote. */
  readonly fingerprint?: string;
  /** What it was while the columns that it reads had other names. */
  readonly formerFingerprints?: readonly string[];
  /** The variant that a pairwise one compares with. */
  readonly against?: string;
}

export interface GradedRun<Result extends Graded = Graded> {
  readonly criteria: readonly CriterionIdentity[];
  readonly cases: List<Result>;
}

export interface RunResults extends GradedRun {
  readonly cases: readonly CaseResult[];
}

const mostSpellings = 200;

function formerSpellings(
  config: CriterionConfig,
  columns: readonly Column[],
  known: ColumnNames,
): CriterionConfig[] {
  let renamings: ReadonlyMap<string, string>[] = [new Map()];
  for (const read of columnsRead(config)) {
    const { id = '', formerNames = [] } = columns.find(({ name }) => name === read) ?? {};
    const names = [...new Set([read, known[id] ?? read, ...formerNames])];
    renamings = renamings
      .flatMap((each) => names.map((name) => new Map(each).set(read, name)))
      .slice(0, mostSpellings);
  }
  return renamings.slice(1).map((each) => withColumns(config, (name) => each.get(name) ?? name));
}

/** `known` is what the columns are called in the run or the eval that it will be paired with. */
export function identifiedCriteria(
  { criteria, columns, settings: { models } }: Setup,
  known: ColumnNames = {},
): CriterionIdentity[] {
  return criteria.map(({ config }) => ({
    name: config.name,
    fingerprint: criterionFingerprint(config, models),
    formerFingerprints: formerSpellings(config, columns, known).map((each) =>
      criterionFingerprint(each, models),
    ),
    ...('against' in config && { against: config.against }),
  }));
}

export interface CriteriaPairing {
  /** For each later criterion, the earlier one with its name or else its rule, if there is one. */
  readonly partners: readonly ({ readonly index: number; readonly isSame: boolean } | undefined)[];
  readonly onlyEarlier: readonly CriterionIdentity[];
}

export function pairCriteria(
  earlier: readonly CriterionIdentity[],
  later: readonly CriterionIdentity[],
): CriteriaPairing {
  const hasRule = ({ fingerprint }: CriterionIdentity, now: CriterionIdentity): boolean =>
    fingerprint !== undefined &&
    (fingerprint === now.fingerprint || !!now.formerFingerprints?.includes(fingerprint));
  const free = new Map(earlier.entries());
  function take(fits: (then: CriterionIdentity) => boolean): number | undefined {
    const [index] = [...free].find(([, then]) => fits(then)) ?? [];
    if (index !== undefined) free.delete(index);
    return index;
  }
  const namesakes = later.map((now) => take(({ name }) => name === now.name));
  const partners = later.map((now, place) => {
    const index = namesakes[place] ?? take((then) => hasRule(then, now));
    if (index === undefined) return undefined;
    const then = earlier[index] as CriterionIdentity;
    return { index, isSame: then.fingerprint === undefined || hasRule(then, now) };
  });
  return { partners, onlyEarlier: [...free.values()] };
}

export type Direction = 'fixed' | 'broken';

type Status = VerdictStatus | undefined;

/**
 * A case is broken if it passed and does not now, be that a fail, an error, a skip or its absence.
 * Nothing is said of one that neither passed nor failed before. `errorsFail` is `gate.errors: fail`,
 * under which mending an error is a fix too.
 */
export function changeBetween(
  before: Status,
  after: Status,
  errorsFail: boolean,
): Direction | 'same' | undefined {
  if (before === 'pass') return after === 'pass' ? 'same' : 'broken';
  if (before !== 'fail' && !(errorsFail && before === 'error')) return undefined;
  return after === 'pass' ? 'fixed' : 'same';
}

export interface Changes<Cases = ReadonlySet<CaseId>> extends Record<Direction, Cases> {
  /** How many cases passed or failed in the earlier run, and so could change. */
  readonly graded: number;
}

export function changesIn(
  ids: readonly CaseId[],
  statusesOf: (id: CaseId) => readonly Status[],
  errorsFail = false,
): Changes {
  const changes = { graded: 0, fixed: new Set<CaseId>(), broken: new Set<CaseId>() };
  for (const id of ids) {
    const [before, after] = statusesOf(id);
    const change = changeBetween(before, after, errorsFail);
    if (change) changes.graded++;
    if (change && change !== 'same') changes[change].add(id);
  }
  return changes;
}

export interface Pairing extends CriteriaPairing {
  /** For each later criterion; unset where the earlier run does not have the same one. */
  readonly changes: readonly (Changes<CaseSet> | undefined)[];
  /** Each case once, however many criteria it broke. */
  readonly broken: CaseSet;
}

export function pairRuns(earlier: GradedRun, later: GradedRun, errorsFail = false): Pairing {
  const [then, now] = [indexed(earlier.cases), indexed(later.cases)];
  const pairing = pairCriteria(earlier.criteria, later.criteria);
  const none = (): IdSubset => new IdSubset(then.ids);
  const changes = pairing.partners.map((partner) =>
    partner?.isSame
      ? { partner: partner.index, graded: 0, fixed: none(), broken: none() }
      : undefined,
  );
  for (let at = 0; at < then.length; at++) {
    const id = then.ids.at(at);
    const place = then.ids.placeOf(id) as number;
    const before = then.at(place)?.verdicts;
    const after = now.at(now.ids.placeOf(id) ?? now.length)?.verdicts;
    changes.forEach((each, index) => {
      if (!each) return;
      const change = changeBetween(
        before?.[each.partner]?.status,
        after?.[index]?.status,
        errorsFail,
      );
      if (change) each.graded++;
      if (change && change !== 'same') each[change].add(place);
    });
  }
  const broken = none();
  for (const each of changes) if (each) broken.addAll(each.broken);
  return { ...pairing, changes, broken };
}
