import { meanScore, passRate, type Tally } from '#core/grading/tally';
import { columnSourceOf, type Column, type Setup } from '#core/model/dataset';
import type { List } from '#core/model/lists/list';
import { batchesOf, type Sequence } from '#core/model/lists/sequence';
import { judgeStanding } from '#core/preference/judge';
import { outcomes } from '#core/preference/standing';
import type { Usage } from '#core/prompt/usage';
import type { CriterionIdentity } from '#core/run/pairing';
import {
  attemptsOf,
  gradesOf,
  reliabilityOf,
  talliesOf,
  type Results,
  type Split,
  type VariantResults,
} from '#core/run/results';
import { mcNemarP } from '#core/stats/mcnemar';
import { wilsonInterval, type Interval } from '#core/stats/wilson';
import { winRate, type Outcomes } from '#core/stats/win-rate';
import type { OutputsPlace } from '#core/suite/case-identity';
import type { ReplyMeasures } from './reply-log';

export const reportVersion = 1;

export interface Shard {
  /** From 1. */
  readonly index: number;
  readonly count: number;
}

interface ShardRecord extends Shard {
  /** A fingerprint of how the outputs were made. */
  readonly source: string;
  /** One by one, since the shards' medians would not give the whole run's. */
  readonly judgeReplies?: Sequence<ReplyMeasures>;
}

/** The figures are null for a criterion that graded nothing. */
export interface CriterionSummary extends CriterionIdentity, Omit<Tally, 'scoreSum'> {
  readonly passRate: number | null;
  readonly meanScore: number | null;
  readonly interval: Interval | null;
  /** Errors are outside the figures, which may therefore flatter. */
  readonly incomplete?: true;
  /** With `repeat`: pass^1 to pass^N, and the cases that both passed and failed. */
  readonly passK?: readonly number[] | null;
  readonly flaky?: List<string>;
  readonly pairwise?: PairwiseSummary;
  readonly baseline?: Change;
  /** In a variant: what it fixes and breaks of the main output's cases. */
  readonly againstOutput?: Change;
}

interface PairwiseSummary extends Outcomes {
  readonly against: string;
  readonly winRate: number | null;
  readonly interval: Interval | null;
  /** The cases where the order of the outputs changed the judge's mind. */
  readonly orderFlips: number;
}

/** Of cases, each over all its criteria but the pairwise ones. */
export type Overall = Pick<
  CriterionSummary,
  'pass' | 'fail' | 'passRate' | 'incomplete' | 'againstOutput'
>;

export interface Change {
  readonly fixed: number;
  readonly broken: number;
  readonly pValue: number;
}

export function changeOf(fixed: number, broken: number): Change {
  return { fixed, broken, pValue: mcNemarP(fixed, broken) };
}

export const sourceKinds = ['column', 'prompt', 'http', 'command', 'task'] as const;

/** What `--case` and `--criterion` chose. */
export interface Selection {
  readonly cases?: readonly string[];
  readonly criteria?: readonly string[];
}

export interface GateDecision {
  /** `blocked`: the results cannot be trusted either way. */
  readonly outcome: 'passed' | 'failed' | 'blocked';
  readonly reasons: readonly string[];
  readonly notices: readonly string[];
}

/** A column that held outputs, or with `reply`, conversations that ended in them. */
interface OutputColumn {
  readonly column: string;
  readonly reply?: 'last';
}

export interface VariantReport extends VariantResults {
  readonly source?: Report['source'];
  readonly overall: Overall;
  readonly criteria: readonly CriterionSummary[];
  /** What the judges took is counted once, for the whole run. */
  readonly usage?: { readonly outputs?: Usage };
}

export interface Report {
  readonly name?: string;
  readonly outputName?: string;
  readonly split?: Split;
  /** The column that held the outputs, and so is no part of the ids made from cells. */
  readonly outputColumn?: string;
  /** That column held conversations, of which only the last reply was the output. */
  readonly outputReply?: 'last';
  /** The variants' columns, which are no part of the ids either, even if none was graded. */
  readonly variantColumns?: readonly OutputColumn[];
  readonly source?: (typeof sourceKinds)[number];
  readonly repeat?: number;
  readonly only?: Selection;
  readonly shard?: ShardRecord;
  /** Why the run ended before it had done every case. */
  readonly stopped?: string;
  readonly gate: GateDecision;
  readonly criteria: readonly CriterionSummary[];
  readonly cases: Results;
  /** What making the outputs took, and what the judges took; unset where nothing was called. */
  readonly usage?: { readonly outputs?: Usage; readonly judges?: Usage };
  readonly variants?: readonly VariantReport[];
}

export function outputColumnOf({ columns, settings }: Setup): string | undefined {
  return columns.find(({ id }) => id === columnSourceOf(settings)?.column)?.name;
}

/** Of the variants other than the one that the dataset is projected on. */
export function variantColumnsOf({ columns, settings }: Setup): OutputColumn[] | undefined {
  const found = Object.values(settings.others ?? {}).flatMap((each) => {
    const source = columnSourceOf(each);
    const column = columns.find(({ id }) => id === source?.column)?.name;
    return column === undefined ? [] : { column, reply: source?.reply };
  });
  return found.length > 0 ? found : undefined;
}

export type OutputColumns = Pick<Report, 'outputColumn' | 'outputReply' | 'variantColumns'>;

/** Where the run had its outputs, among these columns. */
export function placesIn(report: OutputColumns, columns: readonly Column[]): OutputsPlace[] {
  const { outputColumn, outputReply, variantColumns = [] } = report;
  return [{ column: outputColumn, reply: outputReply }, ...variantColumns].flatMap((each) => {
    const column = columns.find(({ name }) => name === each.column)?.id;
    return column === undefined ? [] : { column, reply: each.reply };
  });
}

function pairwiseOf(against: string, results: Results, index: number): PairwiseSummary {
  const counts = { wins: 0, ties: 0, losses: 0 };
  let orderFlips = 0;
  for (const batch of batchesOf(results, 1000)) {
    const { leaned, ...standing } = judgeStanding(batch, (each) =>
      attemptsOf(each).map(({ verdicts }) => verdicts[index]),
    );
    for (const outcome of outcomes) counts[outcome] += standing[outcome].length;
    orderFlips += leaned.first.length + leaned.second.length;
  }
  const { rate = null, interval = null } = winRate(counts) ?? {};
  return { against, ...counts, winRate: rate, interval, orderFlips };
}

export function summarizeCriteria(
  criteria: readonly CriterionIdentity[],
  results: Results,
  repeat?: number,
): CriterionSummary[] {
  const grades = gradesOf(results);
  const tallies = talliesOf(grades, criteria.length);
  return criteria.map(({ name, fingerprint, against }, index) => {
    const tally = tallies[index] as Tally;
    const { scoreSum, ...counts } = tally;
    const reliability = repeat && reliabilityOf(grades, index, repeat);
    return {
      name,
      fingerprint,
      ...counts,
      passRate: passRate(tally) ?? null,
      meanScore: meanScore(tally) ?? null,
      interval: wilsonInterval(tally.pass, tally.pass + tally.fail) ?? null,
      ...(tally.error > 0 && { incomplete: true }),
      ...(reliability && { ...reliability, passK: reliability.passK ?? null }),
      ...(against !== undefined && { pairwise: pairwiseOf(against, results, index) }),
    };
  });
}

export type RunFacts = Omit<Report, 'name' | 'gate' | 'criteria' | 'cases' | 'usage' | 'variants'>;

/** How the run was made, in the order of the file. */
export function factsOf(report: RunFacts): RunFacts {
  const { split, outputColumn, outputReply, source, repeat, only, shard, stopped } = report;
  const { outputName, variantColumns } = report;
  return {
    split,
    outputName,
    outputColumn,
    outputReply,
    variantColumns,
    source,
    repeat,
    only,
    shard,
    stopped,
  };
}

/** Why later runs cannot be compared with this one. It completes "FILE …". */
export function whyPartial({ stopped, only, shard }: RunFacts): string | undefined {
  if (stopped) return `is no baseline: its run stopped early. ${stopped}`;
  if (only) return 'is no baseline: its run had only some cases or criteria. Run the whole suite.';
  if (!shard || shard.count === 1) return undefined;
  return `is only shard ${shard.index}/${shard.count}. For a baseline, join the shards with goldsheet gate --report FILE.`;
}
