import type { Job } from './jobs';
import type { Command, Workbench } from './workbench';

/**
 * Runs a job whose results, however many, make one undo step; undoing that step cancels the job.
 * Resolves with whether the work ran to its end.
 */
export async function runAsStep(
  workbench: Workbench,
  label: string,
  first: Command,
  work: (job: Job, extend: (next: Command) => void) => Promise<void>,
): Promise<boolean> {
  let isFinished = false;
  await workbench.runJob(label, async (job) => {
    const undone = new AbortController();
    const signal = AbortSignal.any([job.signal, undone.signal]);
    try {
      await work(
        { ...job, signal },
        workbench.beginStep(first, () => undone.abort()),
      );
      isFinished = !signal.aborted;
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  });
  return isFinished;
}
