import type { Case, Column, Criterion } from '#core/dataset/model';
import { outputFingerprint, prepareInputs } from '#core/grading/columns';
import { costsTokens } from '#core/grading/traits';
import type { Verdict } from '#core/grading/verdict';
import { casesIn, criteriaIn, paidCallsFor, paidWorkIn, type Scope } from './evaluate-scope';
import { GradingWorker } from './grading-worker';
import type { Job } from './jobs';
import { notify } from './notices';
import type { Workbench } from './workbench';

/** Small enough that copying a batch to the worker, or recording it, never holds up the page. */
const batchSize = 4000;
/** How long the verdicts of a slow batch wait before they are shown and stored. */
const recordAfterMs = 150;

export type { Scope };

interface Run {
  readonly workbench: Workbench;
  readonly worker: GradingWorker;
  readonly columns: readonly Column[];
  readonly cases: readonly Case[];
  /** By place in `cases`: worked out for the first criterion, and kept for the others. */
  readonly outputFingerprints: number[];
  readonly signal: AbortSignal;
}

async function gradeCriterion(
  { workbench, worker, columns, cases, outputFingerprints, signal }: Run,
  criterion: Criterion,
  onRecorded: (count: number) => void,
): Promise<void> {
  const { key, fingerprintOf } = prepareInputs(criterion, columns);
  let recorded = 0;
  let arrived: Verdict[] = [];

  function record(): void {
    if (arrived.length === 0) return;
    const graded = cases.slice(recorded, recorded + arrived.length);
    workbench.recordVerdicts(
      {
        criterionKey: key,
        caseIds: graded.map(({ id }) => id),
        // Of the cases as they were sent: one edited meanwhile must not show this verdict.
        fingerprints: graded.map((each, index) =>
          fingerprintOf(each, (outputFingerprints[recorded + index] ??= outputFingerprint(each))),
        ),
        verdicts: arrived,
      },
      graded,
    );
    recorded += arrived.length;
    arrived = [];
    onRecorded(recorded);
  }

  const timer = setInterval(record, recordAfterMs);
  try {
    for (let start = 0; start < cases.length && !signal.aborted; start += batchSize) {
      const grading = worker.grade({
        config: criterion.config,
        columns,
        cases: cases.slice(start, start + batchSize),
        onVerdicts: (verdicts) => (arrived = arrived.concat(verdicts)),
        signal,
      });
      // The previous batch is recorded while the worker grades this one.
      record();
      await grading;
    }
  } finally {
    clearInterval(timer);
    record();
  }
}

function explainMissingOutputs(workbench: Workbench): void {
  const run = (): void => workbench.set({ dialog: { kind: 'use-as-outputs' } });
  notify({
    text: 'There are no outputs to grade yet.',
    actions: [{ label: 'Choose a column', run }],
  });
}

function explainMissingCriteria(workbench: Workbench): void {
  const run = (): void => workbench.set({ dialog: { kind: 'criterion' } });
  notify({
    text: 'There are no criteria to grade with yet.',
    actions: [{ label: 'Add one', run }],
  });
}

async function gradeScope(
  workbench: Workbench,
  scope: Scope,
  { signal, report }: Job,
): Promise<void> {
  const { columns } = workbench.draft;
  const criteria = criteriaIn(workbench, scope);
  const cases = casesIn(workbench, scope);
  if (cases.length === 0) return explainMissingOutputs(workbench);
  if (criteria.length === 0) return explainMissingCriteria(workbench);

  const free = criteria.filter(({ config }) => !costsTokens(config));
  const paid = paidWorkIn(workbench, scope).filter((work) => work.cases.length > 0);
  let done = free.length * cases.length;
  const total = paid.reduce((sum, work) => sum + work.cases.length, done);
  if (total === 0) return notify({ text: 'Every output has a verdict already.' });
  report(0, total);
  const idsOf = (items: readonly { id: string }[]): string[] => items.map(({ id }) => id);
  const restores = [
    workbench.blankVerdicts(idsOf(free), idsOf(cases)),
    ...paid.map((work) => workbench.blankVerdicts([work.criterion.id], idsOf(work.cases))),
  ];
  const worker = new GradingWorker();
  const run = { workbench, worker, columns, cases, outputFingerprints: [], signal };
  try {
    for (const [index, criterion] of free.entries()) {
      const onRecorded = (count: number): void => report(index * cases.length + count, total);
      await gradeCriterion(run, criterion, onRecorded);
    }
    if (paid.length === 0 || signal.aborted) return;
    const { evaluatePaid } = await import('./evaluate-paid');
    const onRecorded = (count: number): void => report((done += count), total);
    await evaluatePaid({ workbench, columns, signal, onRecorded }, paid);
  } finally {
    worker.close();
    for (const restore of restores) restore();
  }
}

const runs = new Map<string, { stop: AbortController; ended: Promise<void> }>();

/**
 * Grades existing outputs: all of them with every criterion, unless the scope says less. Cancelling
 * keeps the verdicts made so far. Asking again for a scope that is running starts it afresh.
 * More than one paid call is not made unconfirmed: a dialog opens instead.
 */
export async function evaluate(workbench: Workbench, scope: Scope = {}): Promise<void> {
  if (!scope.confirmed && paidCallsFor(paidWorkIn(workbench, scope)) > 1) {
    await workbench.persistence.verdictsLoaded;
    return workbench.set({ dialog: { kind: 'paid-evaluate', scope } });
  }
  const name = JSON.stringify([workbench.id, scope.criterionIds, scope.caseIds]);
  const earlier = runs.get(name);
  earlier?.stop.abort();
  const stop = new AbortController();
  const ended = workbench.runJob('Evaluating', async ({ signal, report }) => {
    signal.addEventListener('abort', () => stop.abort());
    await earlier?.ended;
    if (!signal.aborted) await gradeScope(workbench, scope, { signal: stop.signal, report });
    if (!stop.signal.aborted) scope.onFinished?.();
  });
  runs.set(name, { stop, ended });
  await ended;
  if (runs.get(name)?.stop === stop) runs.delete(name);
}
