import { markDue } from '#core/commands/marks';
import { copyColumnToOutputs, assignOutput } from '#core/commands/outputs';
import { finishedRun, gradedDataset, passesOf, statusIn } from '#core/evals/figures';
import type { Run } from '#core/evals/model';
import { prepareInputs } from '#core/grading/verdicts/verdict-keys';
import { assignCaseField } from '#core/model/change';
import type { Attempt, Case, CaseId, CriterionId } from '#core/model/dataset';
import type { Verdict } from '#core/model/verdict';
import { needsOutput } from '#core/run/produce';
import { settle } from '#core/run/repeats';
import { resultsIn, noOutput } from '#core/run/results';
import type { Job } from '#workbench/session/jobs';
import type { Sheet } from '#workbench/session/sheet';
import { editInParts } from './edit-in-parts';
import { runInSheet, sourceIn, type WithTools, type SheetRun } from './sheet-run';

/** Of a repeat that an earlier release stored, the run knows each verdict's status alone. */
function fromLetters(pass: readonly string[], index: number): Attempt {
  const verdicts = pass.map((_, criterion): Verdict => {
    const status = statusIn(pass, criterion, index);
    const score = { pass: 1, fail: 0, error: undefined, skip: undefined }[status];
    return { status, score, reason: 'Its output and reason were not kept' };
  });
  return { verdicts };
}

/** Keeps the cases' outputs and verdicts, since the next repeat replaces them. */
function keepRepeat(sheet: Sheet, cases: readonly Case[], { passes }: Run): void {
  const { criteria, caseIds } = sheet.draft;
  const first = caseIds.indexOf(cases[0]?.id ?? '');
  const assignments = cases.flatMap((each, index) => {
    const { repeats = [], output } = each;
    if (repeats.length > passes.length) return [];
    const earlier = passes.map((pass, at) => repeats[at] ?? fromLetters(pass, first + index));
    const verdicts = criteria.map(({ id }) => {
      const verdict = sheet.verdicts.get(id, each.id) ?? noOutput;
      const { repeat, ...bare } = verdict;
      return repeat ? bare : verdict;
    });
    return assignCaseField(each, 'repeats', [...earlier, { output, verdicts }]);
  });
  sheet.applyWithoutUndo(() => ({ label: 'keep a repeat', assignments }));
}

/** Leaves the cases with what the command's report has: their worst repeat. */
function showSettled(sheet: Sheet, given: readonly Case[]): void {
  const settled = given.map(({ repeats = [] }) => settle(repeats));
  const assignments = given.flatMap((each, at) =>
    assignOutput(each, settled[at]?.output ?? each.output),
  );
  sheet.applyWithoutUndo(() => ({ label: 'settle the repeats', assignments }));
  const caseIds = given.map(({ id }) => id);
  const cases = sheet.draft.casesWith(caseIds);
  for (const [index, criterion] of sheet.draft.criteria.entries()) {
    const { key, fingerprintOf } = prepareInputs(criterion, sheet.draft.columns);
    const fingerprints = cases.map((each) => fingerprintOf(each));
    const verdicts = settled.map((each) => each.verdicts[index] as Verdict);
    sheet.recordVerdicts({ criterionKey: key, caseIds, fingerprints, verdicts }, cases);
  }
}

/** Makes or resumes the run whose sheet this is. Resolves with whether it is finished. */
export function runEval(
  sheet: Sheet,
  stored: Run,
  update: (changes: Partial<Run>) => Promise<void>,
  job: Job,
  withTools: WithTools,
): Promise<boolean> {
  let run = stored;
  // The run must never say more than its sheet has stored.
  async function record(changes: Partial<Run>): Promise<void> {
    await sheet.whenSaved(job.signal);
    if (job.signal.aborted) return;
    run = { ...run, ...changes };
    await update(changes);
  }
  const present = (cases: readonly Case[]): Case[] =>
    sheet.draft.casesWith(cases.map(({ id }) => id));
  const { outputSource } = sheet.draft.settings;
  const kind = outputSource?.kind ?? 'prompt';
  const source = kind === 'column' ? 'recorded' : kind;
  let due: CaseId[] = [];

  async function beginRepeat(): Promise<void> {
    const cases = sheet.draft.cases.filter(
      (each) => !run.isPassBegun || (each.outputDue ?? !each.output),
    );
    const making = sourceIn(sheet.draft, source);
    due = [];
    await editInParts(cases, (part) => {
      if (outputSource?.kind === 'column')
        sheet.applyWithoutUndo((draft) => copyColumnToOutputs(draft, outputSource, part));
      // The last repeat's outputs and verdicts must not pass for this one's.
      else
        sheet.applyWithoutUndo(() => ({
          label: 'begin a repeat',
          assignments: part.flatMap((each) => assignCaseField(each, 'output', undefined)),
        }));
      const ids = present(part).flatMap((each) => (needsOutput(making, each) ? each.id : []));
      sheet.applyWithoutUndo((draft) => markDue(draft, ids, 'outputDue', true));
      due.push(...ids);
    });
    await record({ isPassBegun: true });
  }

  function isWorthPaying(criterion: CriterionId, { id, repeats = [] }: Case): boolean {
    const { status = 'error', repeat = 0 } = sheet.verdicts.get(criterion, id) ?? {};
    const underWay = run.passes.length;
    return repeats.length <= underWay && (status === 'error' || repeat !== underWay);
  }

  function endBatch(cases: readonly Case[], number: number): void {
    keepRepeat(sheet, present(cases), run);
    if (number === run.repeats - 1)
      showSettled(
        sheet,
        present(cases).filter(({ output }) => output),
      );
  }

  async function endRepeat(number: number): Promise<void> {
    const made =
      number === run.repeats - 1
        ? finishedRun(sheet)
        : { passes: passesOf(resultsIn(gradedDataset(sheet))) };
    await record({ ...made, isPassBegun: false });
  }

  const request: SheetRun = {
    ...{ ids: sheet.draft.caseIds, repeat: run.repeats, repeatsDone: run.passes.length },
    ...{ isWorthPaying, beginRepeat, endRepeat, ...(run.repeats > 1 && { endBatch }) },
    outputs: { source, ids: () => due, store: (edit) => sheet.applyWithoutUndo(edit) },
  };
  return runInSheet(sheet, request, job, withTools);
}
