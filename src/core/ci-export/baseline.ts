import { expectedColumnOf } from '#core/grading/column-references';
import type { CriterionConfig } from '#core/grading/criterion';
import { descriptorOf } from '#core/grading/descriptors';
import { broken, passed, skipped } from '#core/grading/grader';
import { isOwnRival, rivalOf } from '#core/grading/rival';
import {
  cellOf,
  isBlankRow,
  type Case,
  type CaseId,
  type DatasetContent,
  type GateRules,
} from '#core/model/dataset';
import { isStale, ratingsOf } from '#core/model/labels/ratings';
import { counted } from '#core/model/wording';
import { columnNamesOf } from '#core/model/names';
import { outputIn } from '#core/model/variants';
import type { Verdict } from '#core/model/verdict';
import { compareWithBaseline } from '#core/report/baseline';
import { decideGate } from '#core/report/gate';
import { identifiedCriteria, pairCriteria, type RunResults } from '#core/run/pairing';
import {
  hasStatus,
  resultOf,
  resultsIn,
  type CaseResult,
  type GradedDataset,
} from '#core/run/results';
import { generatedOutput, generatedVariant } from '#core/suite/dataset-calls';
import { objectionToSuite } from '#core/suite/from-dataset';

export interface CiPlan {
  /** Its `outputSource` is the one that CI uses. */
  readonly dataset: DatasetContent;
  readonly gate: GateRules;
  readonly baseline?: GradedDataset;
  /** With no `baseline`: the gate is against the one that the repository has. */
  readonly keepsBaseline?: boolean;
}

/** The same plan with other ids for its cases, given by their present ones. */
export function withCaseIds(plan: CiPlan, ids: ReadonlyMap<CaseId, CaseId>): CiPlan {
  const { dataset, baseline } = plan;
  const present = new Map([...ids].map(([id, other]) => [other, id]));
  const renamed = (content: DatasetContent): DatasetContent => ({
    ...content,
    cases: content.cases.map((each) => ({ ...each, id: ids.get(each.id) ?? each.id })),
  });
  return {
    ...plan,
    dataset: renamed(dataset),
    baseline: baseline && {
      dataset: renamed(baseline.dataset),
      verdictOf: (criterion, id) => baseline.verdictOf(criterion, present.get(id) ?? id),
    },
  };
}

/** What the gate would stop minding if this baseline took the place of the repository's. */
export function excusedByReplacing(baseline: GradedDataset): string {
  const results = resultsIn(baseline).filter(({ mustPass }) => !mustPass);
  const failing = results.filter((each) => hasStatus(each, 'fail')).length;
  const ungraded = results.filter(
    (each) => !hasStatus(each, 'fail') && !hasStatus(each, 'pass'),
  ).length;
  const excused = [
    failing > 0 && `${counted(failing, 'case that fails', 'cases that fail')} in this one`,
    ungraded > 0 && `${counted(ungraded, 'case')} that it has not graded`,
    'any case that is gone since',
  ].filter((each) => each !== false);
  const list = new Intl.ListFormat('en-GB').format(excused);
  return `This replaces the repository’s baseline, and excuses ${list}, even where that is a regression.`;
}

/** One repeat against a baseline that had to pass in several would be a looser gate. */
export function repeatsInCi({ dataset, baseline }: CiPlan): number | undefined {
  return baseline?.dataset.cases[0]?.repeats?.length ?? dataset.settings.repeat;
}

/** A criterion that is still the same goes by today's name and columns, as the suite's does. */
export function baselineResults(dataset: DatasetContent, baseline: GradedDataset): RunResults {
  const criteria = identifiedCriteria(baseline.dataset);
  const today = identifiedCriteria(dataset, columnNamesOf(baseline.dataset.columns));
  const { partners } = pairCriteria(criteria, today);
  for (const [place, identity] of today.entries()) {
    const partner = partners[place];
    if (partner?.isSame) criteria[partner.index] = identity;
  }
  return { criteria, cases: resultsIn(baseline) };
}

const noRival = broken('The rival has no output for this case');

/** The verdict of a faultless application: a pass, unless the criterion is sure to skip the case. */
function bestVerdict(config: CriterionConfig, dataset: DatasetContent): (each: Case) => Verdict {
  const [pass, skip] = [passed(''), skipped('')];
  const isRecorded = !generatedOutput(dataset);
  const isCommand = dataset.settings.outputSource?.kind === 'command';
  // A suite keeps only the text of a recorded output.
  if (isRecorded && descriptorOf(config).fact?.name === 'latencyMs') return () => skip;
  if (isOwnRival(config, dataset.settings)) return () => skip;
  const rival = rivalOf(config, dataset.settings);
  const recordedRival = rival && !generatedVariant(dataset.settings, rival) ? rival : undefined;
  const needed = dataset.columns.filter(
    ({ name, retrieval }) =>
      !retrieval?.dynamic && [config.onlyIf, expectedColumnOf(config)].includes(name),
  );
  return (each) => {
    if (isRecorded && each.output?.error !== undefined) return broken(each.output.error);
    const isAnswered = isRecorded ? each.output : isCommand || !isBlankRow(each);
    if (!isAnswered || !needed.every(({ id }) => cellOf(each, id).trim())) return skip;
    const isUnopposed = recordedRival && !outputIn(each, recordedRival.id)?.text.trim();
    return isUnopposed ? noRival : pass;
  };
}

interface CiObjection {
  readonly isOfBaseline: boolean;
  readonly text: string;
}

/** Why the exported gate could never pass. It is the gate that says so, of the best possible run. */
export function objectionToPlan({ dataset, gate, baseline }: CiPlan): CiObjection | undefined {
  const unfit = objectionToSuite(dataset);
  if (unfit) return { isOfBaseline: false, text: unfit };
  const configs = dataset.criteria.map(({ config }) => config);
  const graders = configs.map((config) => bestVerdict(config, dataset));
  const verdictsOf = (each: Case): Verdict[] => graders.map((grade) => grade(each));
  const cases = dataset.cases.map((each) => resultOf(each, verdictsOf(each)));
  const rules = { criteria: configs, gate, settings: dataset.settings };
  const [reason] = decideGate(rules, cases).reasons;
  if (reason) {
    const advice = cases.some(({ verdicts }) => verdicts.includes(noRival))
      ? 'The variant that it is against has no output for them. Run that variant first.'
      : cases.some((each) => hasStatus(each, 'error'))
        ? 'Their recorded outputs are errors. Remove those cases, or let CI make the outputs.'
        : 'It needs an output and an expected value, and latency needs outputs that CI makes.';
    return { isOfBaseline: false, text: `This gate could never pass. ${reason} ${advice}` };
  }
  if (!baseline) return undefined;
  const run = { criteria: identifiedCriteria(dataset), cases };
  const earlier = baselineResults(dataset, baseline);
  const comparison = compareWithBaseline(run, earlier, gate.errors === 'fail');
  const [text] = decideGate(rules, cases, comparison).reasons;
  return text === undefined
    ? undefined
    : { isOfBaseline: true, text: `Not comparable. ${text.replace(' Write a new baseline.', '')}` };
}

const isRegression = ({ provenance }: Case): boolean => provenance?.source === 'sent';

/** The regression cases that may fail under this baseline. One that it did not grade cannot break. */
function excusedCases({ cases }: DatasetContent, baseline: GradedDataset): Case[] {
  const passing = new Set(
    resultsIn(baseline)
      .filter((each) => hasStatus(each, 'pass') && !hasStatus(each, 'fail'))
      .map(({ id }) => id),
  );
  return cases.filter((each) => isRegression(each) && !each.mustPass && !passing.has(each.id));
}

/** Not where nothing passes, so that nothing could break, nor where regression cases would be excused. */
export function isFitBaseline(sheet: GradedDataset): boolean {
  const { dataset } = sheet;
  return (
    resultsIn(sheet).some((each) => hasStatus(each, 'pass')) &&
    excusedCases(dataset, sheet).length === 0 &&
    !objectionToPlan({ dataset, gate: {}, baseline: sheet })
  );
}

/** How the gate could be green although regression cases are known to be bad. */
export function blindSpots(sheet: GradedDataset, baseline?: GradedDataset): string[] {
  const results = resultsIn(sheet);
  const uncaught = sheet.dataset.cases.filter(
    (each, index) =>
      isRegression(each) &&
      ratingsOf(each).some(({ rating }) => rating.value === 'bad' && !isStale(rating, each)) &&
      !hasStatus(results[index] as CaseResult, 'fail'),
  ).length;
  const excused = baseline ? excusedCases(sheet.dataset, baseline).length : 0;
  return [
    excused > 0 &&
      `This baseline excuses ${counted(excused, 'regression case')} that did not pass in it. To require a pass, choose None.`,
    uncaught > 0 &&
      `No criterion has failed ${counted(uncaught, 'output')} rated Bad, so the gate may pass the same mistake. Evaluate, and add a criterion that catches it.`,
  ].filter((note) => note !== false);
}

/** A must-pass case is never excused. */
export function knownFailures(
  dataset: DatasetContent,
  name: string,
  baseline: RunResults,
): CaseId[] {
  const index = baseline.criteria.findIndex((each) => each.name === name);
  const excusable = new Set(dataset.cases.flatMap(({ id, mustPass }) => (mustPass ? [] : id)));
  return baseline.cases
    .filter(({ id, verdicts }) => excusable.has(id) && verdicts[index]?.status === 'fail')
    .map(({ id }) => id);
}
