import { textOf } from '#core/model/conversation/conversation';
import { conversationIn } from '#core/model/conversation/read';
import { settingOf } from '#core/model/conversation/reply';
import { answeredColumn } from '#core/grading/input-column';
import { cellOf, holdsOutputs, type Case, type CaseId, type Setup } from '#core/model/dataset';
import { firstOf } from '#core/model/lists/sequence';
import { flawOf, flawWords } from '#core/prompt/flaws';
import { isFlaky } from '#core/run/repeats';
import { gradesOf, hasStatus, statusesOf, type CaseResult, type Graded } from '#core/run/results';
import type { Conclusion } from './conclude';
import type { SuiteDataset } from './suite-dataset';

/** A case that needs a look. */
interface Finding {
  readonly id: string;
  /** Such as " (broken, must pass)". */
  readonly marks: string;
  /** Enough to recognise it by, or empty. */
  readonly input: string;
  /** Unset for a missing case. */
  readonly output?: string;
  readonly faults: readonly { status: string; criterion: string; reason: string }[];
}

export interface Findings {
  readonly listed: readonly Finding[];
  readonly total: number;
}

const most = 50;

/** The list is cut short, so what most needs mending leads it. */
export function findingsOf(run: Conclusion, dataset?: SuiteDataset): Findings {
  const { cases, criteria, comparison } = run;
  const places: Record<'broken' | 'error' | 'mustPass' | 'fail', number[]> = {
    broken: [],
    error: [],
    mustPass: [],
    fail: [],
  };
  function kindOf(result: Graded): keyof typeof places | undefined {
    if (comparison?.broken.has(result.id)) return 'broken';
    if (hasStatus(result, 'error')) return 'error';
    if (hasStatus(result, 'fail')) return result.mustPass ? 'mustPass' : 'fail';
    return undefined;
  }
  let total = comparison?.missing.length ?? 0;
  const grades = gradesOf(cases);
  for (let place = 0; place < grades.length; place++) {
    const kind = kindOf(grades.at(place) as Graded);
    if (kind) total++;
    if (kind && places[kind].length < most) places[kind].push(place);
  }

  function findingAt(place: number): Omit<Finding, 'input'> {
    const result = cases.at(place) as CaseResult;
    const { id, output, made, mustPass, verdicts } = result;
    const flaw = flawOf(made);
    const marks = [
      criteria.some((_, index) => isFlaky(statusesOf(result, index))) && 'flaky',
      comparison?.broken.has(id) && 'broken',
      mustPass && 'must pass',
      flaw && flawWords[flaw],
    ].filter(Boolean);
    const faults = verdicts.flatMap(({ status, reason }, index) =>
      status === 'fail' || status === 'error' || comparison?.changes[index]?.broken.has(id)
        ? { status: status.toUpperCase(), criterion: criteria[index]?.name ?? '', reason }
        : [],
    );
    return { id, output, faults, marks: marks.length > 0 ? ` (${marks.join(', ')})` : '' };
  }
  const missing = firstOf(comparison?.missing ?? [], most);
  const listed: Omit<Finding, 'input'>[] = [
    ...places.broken.map(findingAt),
    ...missing.map((id) => ({ id, marks: ' (broken, missing)', faults: [] })),
    ...[...places.error, ...places.mustPass, ...places.fail].slice(0, most).map(findingAt),
  ].slice(0, most);
  // A missing case is still in the file only if it has moved to the other split.
  const sought = listed.flatMap(({ id }) => (run.split || !missing.includes(id) ? id : []));
  const inputs = dataset && firstInputs(dataset, sought);
  return { listed: listed.map((each) => ({ ...each, input: inputs?.get(each.id) ?? '' })), total };
}

/** Enough to recognise a case by. */
function inputOf(setup: Setup, testCase: Case): string {
  const { columns, settings } = setup;
  const column =
    answeredColumn(setup) ??
    columns.find(({ id, name }) => name !== 'id' && !holdsOutputs(settings, id));
  const cell = column ? cellOf(testCase, column.id) : '';
  const conversation = conversationIn(cell);
  const asked = conversation && settingOf(conversation, testCase.output).before.at(-1);
  return asked ? textOf(asked) : cell;
}

/** Reads the cases only as far as the last of those wanted. */
function firstInputs(dataset: SuiteDataset, ids: readonly CaseId[]): Map<CaseId, string> {
  const wanted = new Set(ids);
  const inputs = new Map<CaseId, string>();
  for (const each of wanted.size > 0 ? dataset.cases : []) {
    if (wanted.delete(each.id)) inputs.set(each.id, inputOf(dataset, each));
    if (wanted.size === 0) break;
  }
  return inputs;
}

export function firstInput(dataset: SuiteDataset, caseId: CaseId): string {
  return firstInputs(dataset, [caseId]).get(caseId) ?? '';
}
