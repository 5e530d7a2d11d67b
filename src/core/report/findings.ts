import { textOf } from '#core/model/conversation/conversation';
import { conversationIn } from '#core/model/conversation/read';
import { settingOf } from '#core/model/conversation/reply';
import { answeredColumn } from '#core/grading/input-column';
import { cellOf, holdsOutputs, type Case, type CaseId, type Setup } from '#core/model/dataset';
import { flawOf, flawWords } from '#core/prompt/flaws';
import { hasStatus, type CaseResult } from '#core/run/results';
import type { Conclusion } from './conclude';
import type { SuiteDataset } from './suite-dataset';

/** A case that needs a look. */
export interface Finding {
  readonly id: string;
  /** Such as " (broken, must pass)". */
  readonly marks: string;
  /** Unset for a missing case. */
  readonly output?: string;
  readonly faults: readonly { status: string; criterion: string; reason: string }[];
}

const most = 50;

/** The list is cut short, so what most needs mending leads it. */
export function findingsOf(run: Conclusion): { listed: Finding[]; total: number } {
  const { cases, criteria, comparison } = run;
  const [broken, errors, mustPass, rest]: [CaseResult[], CaseResult[], CaseResult[], CaseResult[]] =
    [[], [], [], []];
  for (const result of cases) {
    if (comparison?.broken.has(result.id)) broken.push(result);
    else if (hasStatus(result, 'error')) errors.push(result);
    else if (hasStatus(result, 'fail')) (result.mustPass ? mustPass : rest).push(result);
  }

  const flaky = new Set(criteria.flatMap((each) => each.flaky ?? []));

  function findingOf({ id, output, made, mustPass, verdicts }: CaseResult): Finding {
    const flaw = flawOf(made);
    const marks = [
      flaky.has(id) && 'flaky',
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
  const missing = comparison?.missing ?? [];
  const others = [...errors, ...mustPass, ...rest];
  const listed = [
    ...broken.slice(0, most).map(findingOf),
    ...missing.slice(0, most).map((id) => ({ id, marks: ' (broken, missing)', faults: [] })),
    ...others.slice(0, most).map(findingOf),
  ];
  return { listed: listed.slice(0, most), total: broken.length + missing.length + others.length };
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

/** Gives the input of each case that the run's findings list. */
export function describerOf(dataset: SuiteDataset, run: Conclusion): (id: CaseId) => string {
  let inputs: Map<CaseId, string> | undefined;
  const listed = (): CaseId[] => findingsOf(run).listed.map(({ id }) => id);
  return (id) => (inputs ??= firstInputs(dataset, listed())).get(id) ?? '';
}
