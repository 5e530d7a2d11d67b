import { markDue } from '#core/commands/marks';
import { changeSetting } from '#core/commands/settings';
import { objectionToCommands } from '#core/folder/commands';
import { isOwnRival } from '#core/grading/rival';
import { joinEdits, type Edit } from '#core/model/change';
import { isBlankRow, type CaseId, type Output } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import type { RunSource } from '#core/model/prompt';
import { gather } from '#core/model/lists/steps';
import { hasVariants, isKept, ownVariant } from '#core/model/variants';
import { counted } from '#core/model/wording';
import { flawOf } from '#core/prompt/flaws';
import { commandOf, madeBy } from '#core/prompt/origin';
import { objectionToRun } from '#core/prompt/readiness';
import { usageOf, describeFlaws } from '#core/prompt/usage';
import type { Filter } from '#core/view/filters';
import { requireSecurePage } from '#storage/secure-page';
import { unlessUnderWay, type Job } from '#workbench/session/jobs';
import type { NoticeAction } from '#workbench/session/notices';
import type { Command } from '#workbench/session/sheet';
import type { Scope } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';
import { clearGradingDue, gradingClaims, paymentRule } from './evaluate-scope';
import { withBrowserTools } from './run-services';
import { runAsStep, type Marking } from './run-as-step';
import { outputClaim } from './run-step';
import { dismissRequestNotices } from './service-status';
import { runInSheet, termsOf, type SheetRun } from './sheet-run';

const label = 'make outputs';

/** One variant's share of a run. */
export interface VariantRun {
  readonly workbench: Workbench;
  readonly source: RunSource;
  readonly ids: readonly CaseId[];
  /** A run that resumes also names the outputs that it left ungraded. */
  readonly ungraded?: readonly CaseId[];
}

/** The workbench's own variant unless it is kept, and the others whose outputs a run can make. */
export function runnableVariants(
  asking: Workbench,
  ownSource: RunSource,
): Pick<VariantRun, 'workbench' | 'source'>[] {
  return asking.draft.variants.flatMap(({ variant, settings }) => {
    const workbench = asking.of(variant);
    const source =
      workbench === asking
        ? ownSource
        : madeBy(settings, asking.state.link?.folder?.allowsCommands);
    return source && !isKept(settings) ? { workbench, source } : [];
  });
}

export function objectionToRunIn(
  { draft, state: { link } }: Workbench,
  source: RunSource,
): string | undefined {
  const objection = objectionToRun(source, draft.settings, draft.columns);
  if (objection ?? !commandOf(draft.settings)) return objection;
  if (source === 'command')
    return objectionToCommands(
      link && { allowsCommands: link.phase !== 'offline' && !!link.folder?.allowsCommands },
    );
  // The run would make its source the variant's.
  return link && `The sheet cannot replace the suite’s command. To try a ${source}, add a variant.`;
}

/** Trying one case leaves the other outputs following their column. */
function adoptSource(draft: Draft, source: RunSource, ids: readonly CaseId[]): Edit[] {
  const kind = draft.settings.outputSource?.kind;
  const isTrial = kind === 'column' && ids.length === 1 && draft.caseCount > 1;
  return kind === source || source === 'command' || isTrial
    ? []
    : [changeSetting(draft, 'outputSource', { kind: source })];
}

function announce(runs: readonly VariantRun[]): void {
  const madeIn = ({ workbench, ids }: VariantRun): Output[] =>
    ids.flatMap((id) => workbench.draft.case(id)?.output ?? []);
  const outputs = runs.flatMap(madeIn);
  const errors = outputs.flatMap(({ error }) => error ?? []);
  const flaws = describeFlaws(usageOf(outputs)).join(', ');
  const made = `Made ${counted(outputs.length - errors.length, 'output')}${flaws && ` (${flaws})`}.`;
  const failing = runs.find((run) => madeIn(run).some(({ error }) => error !== undefined));
  const workbench = (failing ?? runs[0])?.workbench;
  if (!workbench) return;
  const { settings } = workbench.draft;
  const where = hasVariants(settings) ? `, first in “${ownVariant(settings)?.name ?? ''}”` : '';
  const failed = `${counted(errors.length, 'case')} failed${where}: ${errors[0]?.slice(0, 200) ?? ''}`;
  const show = (text: string, filter: Filter): NoticeAction => ({
    label: text,
    run: () => workbench.setQuery({ filters: [filter] }),
  });
  const flawed = new Set(
    runs.flatMap((run) => run.ids.filter((id) => flawOf(run.workbench.draft.case(id)?.output))),
  );
  workbench.notify({
    text: failing ? `${made} ${failed}` : made,
    actions: [
      ...(failing ? [show('Show them', { by: 'output', values: ['failed'] })] : []),
      ...(flaws
        ? [show('Show incomplete', { by: 'list', label: 'Incomplete outputs', ids: flawed })]
        : []),
    ],
  });
}

function scopeOf({ ids, ungraded }: VariantRun): Scope & { caseIds: CaseId[] } {
  return { caseIds: [...ids, ...(ungraded ?? [])], onlyMissing: !!ungraded };
}

function makeAndGrade(
  run: VariantRun & Pick<SheetRun, 'terms' | 'fetches'>,
  job: Job,
  extend: (next: Command) => void,
  onAllMade?: () => void,
): Promise<boolean> {
  const { workbench, source, ids, terms, fetches } = run;
  const isGraded = workbench.draft.criteria.length > 0 || undefined;
  const outputs: SheetRun['outputs'] = {
    source,
    ids: () => ids,
    store: (edit, made) =>
      extend(
        workbench.own((draft) =>
          joinEdits(label, [
            // Not before the first result, as a run may make nothing.
            ...(made ? adoptSource(draft, source, ids) : []),
            edit(draft),
            markDue(draft, made ? [made] : [], 'gradingDue', isGraded),
          ]),
        ),
      ),
    onAllMade,
  };
  const scope = scopeOf(run);
  const isWorthPaying = paymentRule(workbench, scope);
  const request = { variant: workbench.variant, ids: scope.caseIds, outputs, isWorthPaying };
  return runInSheet(workbench.sheet, { ...request, terms, fetches }, job, withBrowserTools);
}

/** A pairwise judge would otherwise be paid to read a rival's output that is about to be replaced. */
function rivalsFirst(runs: readonly VariantRun[]): VariantRun[] {
  const isRival = ({ workbench: { draft } }: VariantRun): boolean =>
    draft.criteria.some(({ config }) => isOwnRival(config, draft.settings));
  return [...runs.filter(isRival), ...runs.filter((run) => !isRival(run))];
}

function withoutBlankRows(run: VariantRun): VariantRun {
  const cases = run.workbench.draft.casesWith(run.ids);
  return {
    ...run,
    ids: cases.flatMap((each) => ((run.ungraded ?? !isBlankRow(each)) ? each.id : [])),
  };
}

/**
 * Fills the outputs of one variant after another as they arrive, as one undo step, and grades them,
 * unless a run is under way. All are marked as due at once, so a run that stops resumes with all.
 */
export async function runVariants(asked: readonly VariantRun[]): Promise<void> {
  const first = asked[0]?.workbench.of();
  if (!first) return;
  const { sheet } = first;
  sheet.finishTyping();
  const runs = rivalsFirst(asked.map(withoutBlankRows)).filter(
    ({ ids, ungraded }) => ungraded ?? ids.length > 0,
  );
  if (runs.length === 0)
    return first.notify({ text: 'An empty row is not run. Fill in a cell first.' });
  const making = runs.filter(({ ids }) => ids.length > 0);
  for (const { source, workbench } of making) {
    const objection = objectionToRunIn(workbench, source);
    if (objection) return workbench.notify({ text: objection, isError: true });
  }

  const marking: Marking = {
    label,
    count: runs.reduce((sum, { ids }) => sum + ids.length, 0),
    marks: (stored) =>
      stored.assignInEachInSteps((draft) => {
        const run = runs.find(({ workbench }) => workbench.variant === draft.variant);
        return gather(
          run?.ids ?? [],
          (id) => markDue(draft, [id], 'outputDue', run?.source).assignments,
        );
      }),
  };
  // Before the first wait, in which a teammate's edit can arrive.
  const terms = runs.map(({ workbench }) => termsOf(workbench.draft));
  const caseIds = runs.flatMap((run) => scopeOf(run).caseIds);
  const claims = [outputClaim(caseIds), ...gradingClaims(first, { caseIds })];
  await unlessUnderWay(sheet, claims, async () => {
    // They were about the settings of an earlier run.
    dismissRequestNotices(sheet.id);
    await runAsStep(sheet, 'Making outputs', marking, async (job, extend) => {
      // Without locks, nothing would keep a run from starting twice.
      requireSecurePage();
      // A second fetch could change a cell, and put the earlier variants' outputs out of date.
      const fetches: SheetRun['fetches'] = making.length > 1 ? new Map() : undefined;
      for (const [at, run] of runs.entries()) {
        const onAllMade = run === making.at(-1) ? () => announce(making) : undefined;
        if (!job.signal.aborted)
          await makeAndGrade({ ...run, terms: terms[at], fetches }, job, extend, onAllMade);
      }
    });
    for (const run of runs) await clearGradingDue(run.workbench, scopeOf(run));
  });
}
