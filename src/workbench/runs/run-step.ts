import type { CaseId, Column } from '#core/model/dataset';
import { titleOf } from '#core/model/names';
import type { Job, Claim } from '#workbench/session/jobs';
import type { Command } from '#workbench/session/sheet';
import type { Workbench } from '#workbench/session/workbench';

/**
 * Runs a job whose results, however many, make one undo step; undoing that step cancels the job.
 * The caller holds its claim. Resolves with whether the work ran to its end.
 */
export async function runAsStep(
  workbench: Workbench,
  label: string,
  first: Command,
  work: (job: Job, extend: (next: Command) => void) => Promise<void>,
): Promise<boolean> {
  let isFinished = false;
  const run = async (job: Job): Promise<void> => {
    const undone = new AbortController();
    const signal = AbortSignal.any([job.signal, undone.signal]);
    try {
      const extend = workbench.sheet.beginStep(workbench.own(first), () => undone.abort());
      await work({ ...job, signal }, (next) => extend(workbench.own(next)));
      isFinished = !signal.aborted;
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  };
  await workbench.runJob(label, run, []);
  return isFinished;
}

export const outputClaim = (ids?: readonly CaseId[]): Claim => ({
  action: 'A run',
  ids,
  isPaid: true,
});

export const fetchClaim = (column: Column, ids?: readonly CaseId[]): Claim => ({
  action: `Fetching ${titleOf(column)}`,
  key: `fetch ${column.id}`,
  ids,
  isPaid: true,
});
