import { applyWhole } from '#core/model/edits/apply-whole';
import { mostAtOnce, type Assignment, type Edit } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { atOnce, type Steps } from '#core/model/lists/steps';
import { runJob, type Job } from '#workbench/session/jobs';
import { inTurn, onFork } from '#workbench/session/large-edits';
import type { Command, Sheet } from '#workbench/session/sheet';

type Extend = (next: Command) => void;

/** How a run's undo step begins: with a mark on each case that it has to do. */
export interface Marking {
  /** The step's, such as "make outputs". */
  readonly label: string;
  readonly count: number;
  readonly marks: (draft: Draft) => Steps<Assignment[]>;
}

/** Resolves with nothing if it was cancelled, and then no case is marked. */
async function markOnFork(
  sheet: Sheet,
  { label, marks }: Marking,
  onUndone: () => void,
): Promise<Extend | undefined> {
  let extend: Extend | undefined;
  const job = 'Starting the run';
  await inTurn(sheet, job, async () => {
    await onFork(sheet, {
      label: job,
      *apply(fork) {
        const assignments = yield* applyWhole(fork, yield* marks(fork));
        return { label, assignments, isPartial: false };
      },
      record({ assignments }) {
        const grow = sheet.history.begin(label, onUndone, assignments);
        extend = (next) => void sheet.publish(grow(sheet.draft, next(sheet.draft)));
      },
    });
    return !!extend;
  });
  return extend;
}

/**
 * Runs a job whose results, however many, make one undo step; undoing that step cancels the job.
 * The caller holds its claim. Resolves with whether the work ran to its end.
 */
export async function runAsStep(
  sheet: Sheet,
  label: string,
  marking: Marking,
  work: (job: Job, extend: Extend) => Promise<void>,
): Promise<boolean> {
  const undone = new AbortController();
  const onUndone = (): void => undone.abort();
  const isLarge = marking.count > mostAtOnce;
  const begun = isLarge ? await markOnFork(sheet, marking, onUndone) : undefined;
  if (isLarge && !begun) return false;
  const mark = (draft: Draft): Edit => ({
    label: marking.label,
    assignments: atOnce(marking.marks(draft)),
  });
  let isFinished = false;
  const run = async (job: Job): Promise<void> => {
    const signal = AbortSignal.any([job.signal, undone.signal]);
    try {
      await work({ ...job, signal }, begun ?? sheet.beginStep(mark, onUndone));
      isFinished = !signal.aborted;
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  };
  await runJob(sheet, label, run, []);
  return isFinished;
}
