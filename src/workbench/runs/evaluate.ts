import { costsTokens } from '#core/grading/descriptors';
import { nextRunSource } from '#core/prompt/origin';
import { unlessUnderWay, type Job } from '#workbench/session/jobs';
import type { Scope } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';
import {
  casesIn,
  criteriaIn,
  offerHoldout,
  paidCallsFor,
  paidWorkIn,
  clearGradingDue,
  gradingClaims,
  paymentRule,
  variantsIn,
} from './evaluate-scope';

export type { Scope };

function explainMissingOutputs(workbench: Workbench): void {
  const source = nextRunSource(workbench.draft.settings);
  const run = (): void =>
    workbench.set({ dialog: source ? { kind: 'output', source } : { kind: 'use-as-outputs' } });
  workbench.notify({
    text: 'There are no outputs to grade yet.',
    actions: [{ label: source ? 'Make outputs' : 'Choose a column', run }],
  });
}

function explainMissingCriteria(workbench: Workbench): void {
  const run = (): void => workbench.set({ dialog: { kind: 'criterion' } });
  workbench.notify({
    text: 'There are no criteria to grade with yet.',
    actions: [{ label: 'Add one', run }],
  });
}

async function gradeScope(workbench: Workbench, scope: Scope, job: Job): Promise<void> {
  const criteria = criteriaIn(workbench, scope);
  const graded = variantsIn(workbench, scope).filter((own) => casesIn(own, scope).length > 0);
  const offersHoldout = criteria.length > 0 && offerHoldout(workbench, scope, evaluate);
  if (offersHoldout && graded.length === 0) return;
  if (graded.length === 0) return explainMissingOutputs(workbench);
  if (criteria.length === 0) return explainMissingCriteria(workbench);

  const hasWork =
    criteria.some(({ config }) => !costsTokens(config)) ||
    paidWorkIn(workbench, scope).some((work) => work.cases.length > 0);
  if (!hasWork && offersHoldout) return;
  if (!hasWork) return workbench.notify({ text: 'Every output has a verdict already.' });
  const [{ runInSheet, termsOf }, { withOneGrader }] = await Promise.all([
    import('./sheet-run'),
    import('./run-services'),
  ]);
  const terms = graded.map(({ draft }) => termsOf(draft));
  await withOneGrader(async (withTools, worker) => {
    worker.start();
    for (const [at, own] of graded.entries()) {
      const request = {
        variant: own.variant,
        terms: terms[at],
        ids: casesIn(own, scope).map(({ id }) => id),
        criterionIds: scope.criterionIds,
        isWorthPaying: paymentRule(own, scope),
      };
      if (!job.signal.aborted) await runInSheet(workbench.sheet, request, job, withTools);
    }
  });
}

const runs = new Map<string, { stop: AbortController; ended: Promise<void> }>();

async function gradeAfresh(workbench: Workbench, scope: Scope): Promise<void> {
  const name = JSON.stringify([
    workbench.id,
    scope.variants ?? [workbench.variant],
    scope.criterionIds,
    scope.caseIds,
  ]);
  const earlier = runs.get(name);
  earlier?.stop.abort();
  const stop = new AbortController();
  const grade = async ({ signal, report }: Job): Promise<void> => {
    signal.addEventListener('abort', () => stop.abort());
    await earlier?.ended;
    try {
      if (!signal.aborted) await gradeScope(workbench, scope, { signal: stop.signal, report });
    } finally {
      for (const own of variantsIn(workbench, scope)) await clearGradingDue(own, scope);
    }
  };
  const ended = workbench.runJob('Evaluating', grade, []);
  runs.set(name, { stop, ended });
  await ended;
  if (runs.get(name)?.stop === stop) runs.delete(name);
}

/**
 * Grades existing outputs: all of them with every criterion, unless the scope says less. Cancelling
 * keeps the verdicts made so far. Asked for again meanwhile, free grading starts afresh and paid
 * grading refuses. More than one paid call is not made unconfirmed: a dialog opens instead.
 */
export function evaluate(workbench: Workbench, scope: Scope = {}): Promise<void> {
  if (workbench.limitedTo) return Promise.resolve();
  return unlessUnderWay(workbench.sheet, gradingClaims(workbench, scope), async () => {
    if (scope.confirmed || paidCallsFor(paidWorkIn(workbench, scope)) <= 1)
      return gradeAfresh(workbench, scope);
    await workbench.sheet.verdictsLoaded;
    workbench.set({ dialog: { kind: 'paid-evaluate', scope } });
  });
}
