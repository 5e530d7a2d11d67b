// Whether what a sheet has made and graded can stand for a run of `goldsheet eval`.
import { costsTokens } from '#core/grading/descriptors';
import { rivalOf } from '#core/grading/rival';
import { isSameOutput } from '#core/model/conversation/reply';
import {
  cellOf,
  isBlankRow,
  type Attempt,
  type Case,
  type CaseId,
  type DatasetContent,
  type Setup,
  type VariantId,
} from '#core/model/dataset';
import { outputFromColumn } from '#core/model/outputs';
import { caseIn, firstVariant, settingsIn } from '#core/model/variants';
import type { Verdict } from '#core/model/verdict';
import { whyOutdated } from '#core/prompt/origin';
import { identifiedCriteria, pairCriteria } from '#core/run/pairing';
import { settle } from '#core/run/repeats';
import { resultOf, resultsIn, type CaseResult, type GradedDataset } from '#core/run/results';

/** Cases whose results the command would not take over. */
export interface Gap {
  /** `cells` are those of a column that is fetched on every run. */
  readonly lacks: 'outputs' | 'cells' | 'verdicts' | 'repeats';
  readonly variant: VariantId;
  readonly count: number;
  /** How many of them are in the holdout. */
  readonly held: number;
}

/** There are results only if there is no gap. */
type Evidence = { readonly gaps: readonly Gap[] } | { readonly results: CaseResult[] };

function isOutputCurrent(testCase: Case, setup: Setup, checkout?: string): boolean {
  const { output, outputDue } = testCase;
  const source = setup.settings.outputSource;
  if (source?.kind === 'column') return isSameOutput(output, outputFromColumn(testCase, source));
  if (!output) return source?.kind !== 'command' && isBlankRow(testCase);
  // Either way the application may have changed, which no fingerprint tells.
  if (outputDue || (source?.kind === 'command' && output.checkout !== checkout)) return false;
  return !!source && output.origin?.source === source.kind && !whyOutdated(testCase, setup);
}

function gapOf(lacks: Gap['lacks'], variant: VariantId, cases: readonly Case[]): Gap[] {
  const held = cases.filter(({ holdout }) => holdout).length;
  return cases.length > 0 ? [{ lacks, variant, count: cases.length, held }] : [];
}

function gapsIn({ dataset, verdictOf }: GradedDataset, checkout?: string): Gap[] {
  const { settings, columns, criteria, cases } = dataset;
  const own = settings.variant ?? firstVariant;
  const rivals = criteria.flatMap(({ config }) => rivalOf(config, settings)?.id ?? []);
  const outputs = [...new Set([own, ...rivals])].flatMap((variant) => {
    const setup = { columns, criteria, settings: settingsIn(settings, variant) };
    const isBehind = (each: Case): boolean =>
      !isOutputCurrent(caseIn(each, variant), setup, checkout);
    return gapOf('outputs', variant, cases.filter(isBehind));
  });
  // Making outputs grades them too.
  if (outputs.length > 0) return outputs;
  const answered = cases.filter(({ output }) => output);
  // A run that makes an output fetches these first.
  const fetched = columns.filter(
    ({ retrieval }) => retrieval?.dynamic && settings.outputSource?.kind === 'column',
  );
  const isUnfetched = (each: Case): boolean => fetched.some(({ id }) => !cellOf(each, id));
  const isUngraded = (each: Case): boolean => criteria.some(({ id }) => !verdictOf(id, each.id));
  return [
    ...gapOf('cells', own, answered.filter(isUnfetched)),
    ...gapOf('verdicts', own, answered.filter(isUngraded)),
  ];
}

/** Whether the suite has repeats that could differ. The sheet runs each case once. */
export function needsRepeats({ settings, columns, criteria }: Setup): boolean {
  const canVary =
    settings.outputSource?.kind !== 'column' ||
    columns.some(({ retrieval }) => retrieval?.dynamic) ||
    criteria.some(({ config }) => costsTokens(config));
  return (settings.repeat ?? 1) > 1 && canVary;
}

function settled(testCase: Case, repeats: readonly Attempt[]): CaseResult {
  const { output, verdicts } = settle(repeats);
  return resultOf(testCase, verdicts, { output, repeats });
}

/** A finished run of an eval answers for the cases that it ran as they are now. */
function evidenceFromRun(
  { dataset, verdictOf }: GradedDataset,
  run?: DatasetContent,
  checkout?: string,
): Evidence {
  const { settings, columns, criteria, cases } = dataset;
  const { partners } = pairCriteria(
    run ? identifiedCriteria(run) : [],
    identifiedCriteria(dataset),
  );
  const isSameSetup = partners.every((partner) => partner?.isSame);
  const ran = new Map<CaseId, Case>(isSameSetup ? run?.cases.map((each) => [each.id, each]) : []);
  const inOrder = ({ output, verdicts }: Attempt): Attempt => ({
    output,
    verdicts: partners.map((partner) => verdicts[partner?.index ?? -1] as Verdict),
  });
  // A pass must hold in every repeat, and the sheet's own output is one more, perhaps a later one.
  const isRefuted = (testCase: Case, { verdicts }: CaseResult): boolean =>
    criteria.some(({ id }, at) => {
      const status = verdictOf(id, testCase.id)?.status;
      return verdicts[at]?.status === 'pass' && (status === 'fail' || status === 'error');
    }) && isOutputCurrent(testCase, dataset, checkout);
  const results: CaseResult[] = [];
  const lacking: Case[] = [];
  for (const testCase of cases) {
    const then = ran.get(testCase.id);
    const fits =
      then &&
      columns.every(
        ({ id, retrieval }) => retrieval?.dynamic || cellOf(then, id) === cellOf(testCase, id),
      ) &&
      isOutputCurrent(then, dataset, checkout);
    const repeats = fits && then.repeats?.length === settings.repeat ? then.repeats : undefined;
    const result = repeats && settled(testCase, repeats.map(inOrder));
    if (result && !isRefuted(testCase, result)) results.push(result);
    else lacking.push(testCase);
  }
  const gaps = gapOf('repeats', settings.variant ?? firstVariant, lacking);
  return gaps.length > 0 ? { gaps } : { results };
}

/** Give it the main variant, with the cases of the file. `run` counts where `needsRepeats`. */
export function evidenceIn(
  sheet: GradedDataset,
  run?: DatasetContent,
  checkout?: string,
): Evidence {
  const { dataset } = sheet;
  if (needsRepeats(dataset)) return evidenceFromRun(sheet, run, checkout);
  const gaps = gapsIn(sheet, checkout);
  if (gaps.length > 0) return { gaps };
  const results = resultsIn(sheet);
  const { repeat = 1 } = dataset.settings;
  if (repeat === 1) return { results };
  return {
    results: results.map(({ made: output, verdicts }, index) =>
      settled(dataset.cases[index] as Case, Array<Attempt>(repeat).fill({ output, verdicts })),
    ),
  };
}
