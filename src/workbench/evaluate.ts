import type { Case, CaseId, Column, Criterion, CriterionId } from '#core/dataset/model';
import { outputFingerprint, prepareInputs } from '#core/grading/columns';
import type { Verdict } from '#core/grading/verdict';
import { GradingWorker } from './grading-worker';
import type { Job } from './jobs';
import { notify } from './notices';
import type { Workbench } from './workbench';

/** Small enough that copying a batch to the worker, or recording it, never holds up the page. */
const batchSize = 4000;
/** How long the verdicts of a slow batch wait before they are shown and stored. */
const recordAfterMs = 150;

export interface Scope {
  readonly criterionIds?: readonly CriterionId[];
  readonly caseIds?: readonly CaseId[];
  /** The user has been told of the paid calls already. */
  readonly confirmed?: boolean;
}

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
  const { draft } = workbench;
  const { columns } = draft;
  const criteria = draft.criteria.filter(({ id }) => scope.criterionIds?.includes(id) ?? true);
  const chosen = scope.caseIds?.flatMap((id) => draft.case(id) ?? []) ?? draft.cases;
  const cases = chosen.filter(({ output }) => output);
  if (cases.length === 0) return explainMissingOutputs(workbench);
  if (criteria.length === 0) return explainMissingCriteria(workbench);

  const total = criteria.length * cases.length;
  report(0, total);
  const restore = workbench.blankVerdicts(
    criteria.map(({ id }) => id),
    cases.map(({ id }) => id),
  );
  const worker = new GradingWorker();
  const run = { workbench, worker, columns, cases, outputFingerprints: [], signal };
  try {
    for (const [index, criterion] of criteria.entries()) {
      const onRecorded = (count: number): void => report(index * cases.length + count, total);
      await gradeCriterion(run, criterion, onRecorded);
    }
  } finally {
    worker.close();
    restore();
  }
}

const runs = new Map<string, { stop: AbortController; ended: Promise<void> }>();

/**
 * Grades existing outputs: all of them with every criterion, unless the scope says less. Cancelling
 * keeps the verdicts made so far. Asking again for a scope that is running starts it afresh.
 */
export async function evaluate(workbench: Workbench, scope: Scope = {}): Promise<void> {
  const name = JSON.stringify([workbench.id, scope.criterionIds, scope.caseIds]);
  const earlier = runs.get(name);
  earlier?.stop.abort();
  const stop = new AbortController();
  const ended = workbench.runJob('Evaluating', async ({ signal, report }) => {
    signal.addEventListener('abort', () => stop.abort());
    await earlier?.ended;
    if (!signal.aborted) await gradeScope(workbench, scope, { signal: stop.signal, report });
  });
  runs.set(name, { stop, ended });
  await ended;
  if (runs.get(name)?.stop === stop) runs.delete(name);
}
