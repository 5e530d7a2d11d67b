import type { Output, Setup } from '#core/model/dataset';
import { filtered, mapped, type List } from '#core/model/lists/list';
import { usageOf, type Usage } from '#core/prompt/usage';
import { pairCriteria, identifiedCriteria, type GradedRun } from '#core/run/pairing';
import {
  attemptsOf,
  gradesOf,
  type Graded,
  type Results,
  type Split,
  type VariantResults,
} from '#core/run/results';
import type { SuiteOutput } from '#core/suite/outputs';
import type { Suite } from '#core/suite/suite';
import { compareWithBaseline, type Baseline, type BaselineComparison } from './baseline';
import { decideGate, decideShard } from './gate';
import type { ReplyLog } from './reply-log';
import {
  changeOf,
  outputColumnOf,
  variantColumnsOf,
  summarizeCriteria,
  sourceKinds,
  type CriterionSummary,
  type Report,
  type Shard,
  type Selection,
  type VariantReport,
} from './report';
import { isInShard, sourceFingerprint } from './shards';
import { summarizeVariant, variantErrors } from './variants';

export interface Outcome {
  readonly cases: Results;
  readonly variants?: readonly VariantResults[];
  readonly judgeReplies?: ReplyLog;
  readonly stopped?: string;
  readonly repeat?: number;
}

export interface RunChoices {
  readonly split?: Split;
  readonly shard?: Shard;
  readonly only?: Selection;
  readonly minPassRate?: number;
  readonly baseline?: Baseline;
}

export interface Conclusion extends Report {
  readonly comparison?: BaselineComparison;
  /** Why a pass may mean less than it seems to. They were told while the run went on. */
  readonly cautions?: readonly string[];
}

function measure(replies: Iterable<Output>, { models }: Suite): Usage | undefined {
  const usage = usageOf(replies, models);
  return usage.measured > 0 ? usage : undefined;
}

function* madeIn(cases: Results, { prompt }: SuiteOutput): Generator<Output> {
  const modelName = prompt?.model;
  for (const each of cases.isUntimed ? [] : cases) {
    if (each.made?.latencyMs === undefined && !each.repeats) continue;
    for (const { output } of attemptsOf(each)) if (output) yield { ...output, modelName };
  }
}

function usageIn(suite: Suite, { cases, judgeReplies }: Outcome): Report['usage'] {
  const outputs = measure(madeIn(cases, suite.output), suite);
  const replies = mapped(judgeReplies?.bySize ?? [], (reply) => ({ text: '', ...reply }));
  const judges = measure(replies, suite);
  return (outputs ?? judges) && { outputs, judges };
}

/** The part of a baseline that a part of a run answers for. */
function narrowed(baseline: Baseline, run: GradedRun, { shard, only }: RunChoices): Baseline {
  if (!shard && !only) return baseline;
  const chosen = only?.cases && new Set(only.cases);
  const cases = filtered(
    baseline.cases,
    ({ id }) => (!shard || isInShard(id, shard)) && (chosen?.has(id) ?? true),
  );
  if (!only?.criteria) return { ...baseline, cases };
  const { partners } = pairCriteria(baseline.criteria, run.criteria);
  const kept = <Item>(items: readonly Item[]): Item[] =>
    partners.flatMap((partner) => (partner ? [items[partner.index] as Item] : []));
  return {
    ...baseline,
    criteria: kept(baseline.criteria),
    cases: mapped(cases, (each) => ({ ...each, verdicts: kept(each.verdicts) })),
  };
}

function withChanges(
  criteria: readonly CriterionSummary[],
  comparison: BaselineComparison | undefined,
): CriterionSummary[] {
  return criteria.map((summary, index) => {
    const change = comparison?.changes[index];
    return change
      ? { ...summary, baseline: changeOf(change.fixed.size, change.broken.size) }
      : summary;
  });
}

/** From verdicts to the gate's decision. One run and joined shards both end here. */
export function conclude(
  suite: Suite,
  dataset: Setup,
  outcome: Outcome,
  choices: RunChoices,
): Conclusion {
  const { split, shard, only, baseline, minPassRate = suite.gate?.minPassRate } = choices;
  const { cases, judgeReplies, stopped, repeat } = outcome;
  const grades = gradesOf(cases);
  const run = { criteria: identifiedCriteria(dataset), cases: grades, split, repeat };
  const errorsFail = suite.gate?.errors === 'fail';
  const compared = (now: List<Graded>, then?: List<Graded>): BaselineComparison | undefined =>
    baseline &&
    then &&
    compareWithBaseline(
      { ...run, cases: now },
      narrowed({ ...baseline, cases: then }, run, choices),
      errorsFail,
    );
  const comparison = compared(grades, baseline?.cases);
  const rules = {
    criteria: suite.criteria,
    gate: { ...suite.gate, minPassRate },
    settings: dataset.settings,
  };
  const criteria = withChanges(summarizeCriteria(run.criteria, cases, repeat), comparison);
  const variants = outcome.variants?.map(({ name, cases }): VariantReport => {
    const output = suite.variants?.get(name) ?? {};
    const outputs = measure(madeIn(cases, output), suite);
    const { overall, criteria } = summarizeVariant(run, cases, repeat, errorsFail);
    const namesake = baseline?.variants?.find((each) => each.name === name);
    return {
      name,
      source: sourceKindOf({ output }),
      overall,
      criteria: withChanges(criteria, compared(gradesOf(cases), namesake?.cases)),
      cases,
      usage: outputs && { outputs },
    };
  });
  const decide = (): Report['gate'] =>
    shard && shard.count > 1 ? decideShard(rules, grades) : decideGate(rules, grades, comparison);
  const withVariantErrors = (gate: Report['gate']): Report['gate'] => ({
    ...gate,
    notices: [...gate.notices, ...variantErrors({ variants })],
  });
  return {
    name: suite.name,
    outputName: suite.outputName,
    variantColumns: variantColumnsOf(dataset),
    split,
    outputColumn: outputColumnOf(dataset),
    outputReply: suite.output.extract?.reply,
    source: sourceKindOf(suite),
    repeat,
    only,
    shard: shard && {
      ...shard,
      source: sourceFingerprint(suite),
      judgeReplies: judgeReplies?.asArrived,
    },
    stopped,
    // No rule can judge a part of a run, whatever `errors` says.
    gate: stopped
      ? { outcome: 'blocked', reasons: [`The run stopped early. ${stopped}`], notices: [] }
      : withVariantErrors(decide()),
    criteria,
    cases,
    usage: usageIn(suite, outcome),
    variants: variants?.length ? variants : undefined,
    comparison,
  };
}

export function sourceKindOf({ output }: Pick<Suite, 'output'>): Report['source'] {
  return sourceKinds.find((kind) => kind === 'task' || output[kind] !== undefined);
}
