import type { Output, Setup } from '#core/model/dataset';
import { usageOf, type Usage } from '#core/prompt/usage';
import { pairCriteria, identifiedCriteria, type RunResults } from '#core/run/pairing';
import { attemptsOf, type CaseResult, type Split, type VariantResults } from '#core/run/results';
import type { SuiteOutput } from '#core/suite/outputs';
import type { Suite } from '#core/suite/suite';
import { compareWithBaseline, type BaselineComparison } from './baseline';
import { decideGate, decideShard } from './gate';
import {
  changeOf,
  outputColumnOf,
  variantColumnsOf,
  summarizeCriteria,
  sourceKinds,
  type CriterionSummary,
  type ReplyMeasures,
  type Report,
  type Shard,
  type Selection,
  type VariantReport,
} from './report';
import { isInShard, sourceFingerprint } from './shards';
import { summarizeVariant, variantErrors } from './variants';

export interface Outcome {
  readonly cases: readonly CaseResult[];
  readonly variants?: readonly VariantResults[];
  readonly judgeReplies?: readonly ReplyMeasures[];
  readonly stopped?: string;
  readonly repeat?: number;
}

export interface RunChoices {
  readonly split?: Split;
  readonly shard?: Shard;
  readonly only?: Selection;
  readonly minPassRate?: number;
  readonly baseline?: Report;
}

export interface Conclusion extends Report {
  readonly comparison?: BaselineComparison;
  /** Why a pass may mean less than it seems to. They were told while the run went on. */
  readonly cautions?: readonly string[];
}

function measure(replies: Output[], { models }: Suite): Usage | undefined {
  const usage = usageOf(replies, models);
  return usage.measured > 0 ? usage : undefined;
}

function madeIn(cases: readonly CaseResult[], { prompt }: SuiteOutput): Output[] {
  const modelName = prompt?.model;
  return cases.flatMap((each) =>
    each.made?.latencyMs === undefined && !each.repeats
      ? []
      : attemptsOf(each).flatMap(({ output }) => (output ? { ...output, modelName } : [])),
  );
}

function usageIn(suite: Suite, { cases, judgeReplies }: Outcome): Report['usage'] {
  const outputs = measure(madeIn(cases, suite.output), suite);
  // In a fixed order, so that the sum of costs rounds alike however the replies arrived.
  const judges = measure(
    (judgeReplies ?? [])
      .map((reply) => ({ text: '', ...reply }))
      .sort(
        (a, b) =>
          (a.inputTokens ?? 0) - (b.inputTokens ?? 0) ||
          (a.outputTokens ?? 0) - (b.outputTokens ?? 0) ||
          (String(a.modelName) < String(b.modelName) ? -1 : 1),
      ),
    suite,
  );
  return (outputs ?? judges) && { outputs, judges };
}

/** The part of a baseline that a part of a run answers for. */
function narrowed(baseline: Report, run: RunResults, { shard, only }: RunChoices): Report {
  const chosen = only?.cases && new Set(only.cases);
  const cases = baseline.cases.filter(
    ({ id }) => (!shard || isInShard(id, shard)) && (chosen?.has(id) ?? true),
  );
  if (!only?.criteria) return { ...baseline, cases };
  const { partners } = pairCriteria(baseline.criteria, run.criteria);
  const kept = <Item>(items: readonly Item[]): Item[] =>
    partners.flatMap((partner) => (partner ? [items[partner.index] as Item] : []));
  return {
    ...baseline,
    criteria: kept(baseline.criteria),
    cases: cases.map((each) => ({ ...each, verdicts: kept(each.verdicts) })),
  };
}

function withChanges(
  criteria: readonly CriterionSummary[],
  comparison: BaselineComparison | undefined,
): CriterionSummary[] {
  return criteria.map((summary, index) => {
    const change = comparison?.changes[index];
    return change ? { ...summary, baseline: changeOf(change) } : summary;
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
  const run = { criteria: identifiedCriteria(dataset), cases, split, repeat };
  const errorsFail = suite.gate?.errors === 'fail';
  const compared = (now: typeof cases, then?: typeof cases): BaselineComparison | undefined =>
    baseline &&
    then &&
    compareWithBaseline(
      { ...run, cases: now },
      narrowed({ ...baseline, cases: then }, run, choices),
      errorsFail,
    );
  const comparison = compared(cases, baseline?.cases);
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
      criteria: withChanges(criteria, compared(cases, namesake?.cases)),
      cases,
      usage: outputs && { outputs },
    };
  });
  const decide = (): Report['gate'] =>
    shard && shard.count > 1 ? decideShard(rules, cases) : decideGate(rules, cases, comparison);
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
    shard: shard && { ...shard, source: sourceFingerprint(suite), judgeReplies },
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
