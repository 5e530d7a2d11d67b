// What `goldsheet eval --baseline` would say of a linked sheet, by the command's own code.
import { gradedDataset, type GradedSheet } from '#core/evals/figures';
import { fileIdsOf } from '#core/merge/file-ids';
import type { IdKind } from '#core/merge/sides';
import { isBlankRow, type Case, type CaseId, type DatasetContent } from '#core/model/dataset';
import { hasVariants, ownVariant } from '#core/model/variants';
import { counted, formatCount } from '#core/model/wording';
import { compareWithBaseline, type Baseline, type BaselineComparison } from '#core/report/baseline';
import { reportFromDataset } from '#core/report/dataset-report';
import { firstInput } from '#core/report/findings';
import { decideGate } from '#core/report/gate';
import {
  outputColumnOf,
  variantColumnsOf,
  type GateDecision,
  type Report,
} from '#core/report/report';
import { withTodaysIds } from '#core/report/todays-ids';
import { identifiedCriteria, type Direction, type RunResults } from '#core/run/pairing';
import { objectionToCriteria } from '#core/run/readiness';
import { hasStatus, tallyOf, type CaseResult, type Graded } from '#core/run/results';
import { generatedOutput } from '#core/suite/dataset-calls';
import { defaultOutputName } from '#core/suite/outputs';
import { evidenceIn, type Gap } from './gate-evidence';

export interface GateInput {
  /** Of any variant. The gate judges the main one. */
  readonly sheet: GradedSheet;
  readonly ids: IdKind;
  /** The blank rows that the file has. It is never given a new one. */
  readonly blanksInFile?: ReadonlySet<CaseId>;
  /** Unset if there is none. */
  readonly baseline?: Report | { readonly fault: string };
  /** The latest finished run of an eval with the suite's repeats. */
  readonly run?: DatasetContent;
  /** The folder's. A command's outputs count only if they were made in it. */
  readonly checkout?: string;
}

interface ListedCase {
  /** As the command and the baseline know it. */
  readonly fileId: CaseId;
  /** The sheet's. Unset for a case that is missing. */
  readonly id?: CaseId;
  /** Its input, or for a missing case its output in the baseline. */
  readonly text: string;
  readonly criteria: readonly string[];
}

export interface CaseList {
  readonly count: number;
  /** Those that the sheet has, by its ids. */
  readonly ids: readonly CaseId[];
  readonly first: readonly ListedCase[];
}

export interface GateCheck extends Omit<GateDecision, 'outcome'> {
  readonly outcome: GateDecision['outcome'] | 'unknown';
  readonly gaps?: readonly Gap[];
  /** Since the baseline. */
  readonly changes?: Record<Direction, CaseList>;
}

export interface BaselineReview extends Pick<GateCheck, 'gaps' | 'changes'> {
  /** Unless there are gaps or objections. */
  readonly report?: string;
  readonly objections: readonly string[];
  readonly caseCount?: number;
  readonly failing?: number;
  /** How the criteria differ from the present baseline's. */
  readonly criteria?: readonly string[];
  /** Why the present baseline cannot be compared with. */
  readonly fault?: string;
  /** Why the gate would fail against the new baseline too. */
  readonly stillFails?: readonly string[];
}

/** The run that the command would make, with each case under its id in the file. */
interface Forecast extends RunResults {
  readonly dataset: DatasetContent;
  readonly repeat?: number;
  readonly sheetIds: readonly CaseId[];
}

const mostListed = 50;
const longestText = 200;

function objectionTo(dataset: DatasetContent): string | undefined {
  if (dataset.criteria.length === 0) return 'The suite has no criterion. Add one first.';
  if (!dataset.settings.outputSource)
    return 'The suite has no source of outputs. Choose one first.';
  return dataset.cases.length === 0 ? 'The suite has no cases.' : objectionToCriteria(dataset);
}

function forecast({
  sheet,
  ids,
  blanksInFile,
  run,
  checkout,
}: GateInput): Forecast | { gaps: readonly Gap[] } | { objection: string } {
  const draft = sheet.draft.main;
  const graded = gradedDataset({ draft, verdicts: sheet.verdicts.of(draft.variant) });
  const cases = draft.cases.filter((each) => !isBlankRow(each) || blanksInFile?.has(each.id));
  const own = { ...graded.dataset, cases };
  const objection = objectionTo(own);
  if (objection) return { objection };
  const evidence = evidenceIn({ ...graded, dataset: own }, run, checkout);
  if ('gaps' in evidence) return evidence;
  const fileIds = fileIdsOf(own, ids);
  const asInFile = <Item extends Case | CaseResult>(each: Item): Item => {
    const id = fileIds.get(each.id) as CaseId;
    return id === each.id ? each : { ...each, id };
  };
  return {
    dataset: { ...own, cases: own.cases.map(asInFile) },
    criteria: identifiedCriteria(own),
    cases: evidence.results.map(asInFile),
    repeat: own.settings.repeat,
    sheetIds: own.cases.map(({ id }) => id),
  };
}

function compare(now: Forecast, baseline: Baseline<CaseResult>): BaselineComparison<CaseResult> {
  return compareWithBaseline(now, baseline, now.dataset.settings.gate?.errors === 'fail');
}

function decide({ dataset, cases }: Forecast, comparison?: BaselineComparison): GateDecision {
  const { settings } = dataset;
  const criteria = dataset.criteria.map(({ config }) => config);
  return decideGate({ criteria, gate: settings.gate, settings }, cases, comparison);
}

function listChanges(
  now: Forecast,
  { changes, earlier }: BaselineComparison<CaseResult>,
): Record<Direction, CaseList> {
  function list(direction: Direction): CaseList {
    const left = new Set(changes.flatMap((each) => [...(each?.[direction] ?? [])]));
    const count = left.size;
    const places = now.cases.flatMap(({ id }, place) => (left.delete(id) ? place : []));
    const listed = (fileId: CaseId, text: string, id?: CaseId): ListedCase => ({
      fileId,
      id,
      text: text.slice(0, longestText),
      criteria: now.criteria
        .filter((_, at) => changes[at]?.[direction].has(fileId))
        .map(({ name }) => name),
    });
    // Missing cases lead, since the grid cannot show them.
    const missing = [...earlier].filter(({ id }) => left.has(id)).slice(0, mostListed);
    const cases = places.slice(0, mostListed).map((place) => now.dataset.cases[place] as Case);
    const some = { ...now.dataset, cases };
    const ids = places.map((place) => now.sheetIds[place] as CaseId);
    const first = [
      ...missing.map(({ id, output }) => listed(id, output)),
      ...cases.map(({ id }, at) => listed(id, firstInput(some, id), ids[at])),
    ];
    return { count, ids, first };
  }
  return { broken: list('broken'), fixed: list('fixed') };
}

export function checkGate(input: GateInput): GateCheck {
  const { baseline } = input;
  const blocked = (reason: string): GateCheck => ({
    outcome: 'blocked',
    reasons: [reason],
    notices: [],
  });
  if (baseline && 'fault' in baseline) return blocked(baseline.fault);
  const now = forecast(input);
  if ('objection' in now) return blocked(now.objection);
  if ('gaps' in now) return { outcome: 'unknown', reasons: [], notices: [], gaps: now.gaps };
  const comparison = baseline && compare(now, withTodaysIds(baseline, now.dataset));
  return { ...decide(now, comparison), changes: comparison && listChanges(now, comparison) };
}

/** A changed criterion breaks no case, so its figures are all that shows a loss. */
function describeCriteria(
  now: Forecast,
  { partners, onlyEarlier, earlier }: BaselineComparison,
  then: Report,
): string[] {
  const passes = (cases: Iterable<Graded>, index: number): string => {
    const { pass, fail } = tallyOf(cases, index);
    return `${formatCount(pass)} of ${formatCount(pass + fail)}`;
  };
  return [
    ...now.criteria.flatMap(({ name }, index) => {
      const partner = partners[index];
      if (!partner) return `“${name}” is new: ${passes(now.cases, index)} pass.`;
      if (!partner.isSame)
        return `“${name}” has another rule: ${passes(earlier, partner.index)} passed, and ${passes(now.cases, index)} pass now.`;
      const former = then.criteria[partner.index]?.name ?? name;
      return former === name ? [] : `“${former}” is now called “${name}”.`;
    }),
    ...onlyEarlier.map(({ name }) => `“${name}” was removed.`),
  ];
}

function reportOf(now: Forecast): string {
  const { dataset } = now;
  const { settings } = dataset;
  const source = settings.outputSource;
  const reply = source?.kind === 'column' ? source.reply : undefined;
  const columns = [
    { column: outputColumnOf(dataset), reply },
    ...(variantColumnsOf(dataset) ?? []),
  ];
  const [recorded, ...others] = columns.map(({ column, reply }) => ({
    column,
    extract: reply && { reply },
  }));
  const name = hasVariants(settings) ? ownVariant(settings)?.name : undefined;
  const suite = {
    output: generatedOutput(dataset) ?? recorded ?? {},
    outputName: name === defaultOutputName ? undefined : name,
    variants: new Map(others.map((each, index) => [String(index), each])),
    gate: settings.gate,
  };
  return [...reportFromDataset(dataset, now, suite)].join('');
}

/** What accepting the sheet's results as the baseline would write, and what it would excuse. */
export function reviewBaseline(input: GateInput): BaselineReview {
  const now = forecast(input);
  if ('objection' in now) return { objections: [now.objection] };
  if ('gaps' in now) return { objections: [], gaps: now.gaps };
  const errors = now.cases.filter((each) => hasStatus(each, 'error')).length;
  if (errors > 0) {
    const text = `${counted(errors, 'case')} could not be graded, and a baseline cannot guard such a case. Mend the errors first.`;
    return { objections: [text] };
  }
  const after = decide(now, compare(now, now));
  if (after.outcome === 'blocked') return { objections: after.reasons };
  const review = {
    objections: [],
    report: reportOf(now),
    caseCount: now.cases.length,
    failing: now.cases.filter((each) => hasStatus(each, 'fail')).length,
    stillFails: after.reasons,
  };
  const { baseline } = input;
  if (!baseline || 'fault' in baseline) return { ...review, fault: baseline?.fault };
  const comparison = compare(now, withTodaysIds(baseline, now.dataset));
  return {
    ...review,
    changes: listChanges(now, comparison),
    criteria: describeCriteria(now, comparison, baseline),
  };
}
