import type { Case, CaseId, CriterionId } from '#core/model/dataset';
import type { Verdict } from '#core/model/verdict';
import { asSeen } from '#core/view/label-first';
import { hasJob, jobStore } from '#workbench/session/jobs';
import type { ViewState } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';
import { createContext, use, useEffect, useState } from 'react';
import { useStore } from 'zustand';

export const WorkbenchContext = createContext<Workbench | undefined>(undefined);

/** Holds `limitedTo`, so that whatever has the workbench is drawn again when that changes. */
export const RoleContext = createContext<Workbench['limitedTo']>(undefined);

export function useWorkbench(): Workbench {
  use(RoleContext);
  const workbench = use(WorkbenchContext);
  if (!workbench) throw new Error('No dataset is open.');
  return workbench;
}

/** Renders again only when the selected value is another one. */
export function useView<Value>(select: (state: ViewState) => Value): Value {
  const workbench = useWorkbench();
  return useStore(workbench.store, () => select(workbench.state));
}

/** The case for showing: less what “Label first” hides. */
export function useCase(id: CaseId): Case | undefined {
  const workbench = useWorkbench();
  const testCase = useView(() => workbench.draft.case(id));
  const labelFirst = useView((state) => state.labelFirst);
  return testCase && labelFirst ? asSeen(testCase, workbench) : testCase;
}

/** False just after a large dataset opens. What counts its cases waits, or the first rows would. */
export function useIsUnpacked(): boolean {
  const { sheet } = useWorkbench();
  return useView(() => !sheet.draft.isPacked);
}

export function useVerdict(criterion: CriterionId, id: CaseId): Verdict | undefined {
  const workbench = useWorkbench();
  return useView(() => workbench.verdicts.get(criterion, id));
}

/** Whether the sheet has a job running. */
export function useIsWorking(): boolean {
  const { sheet } = useWorkbench();
  return useStore(jobStore, () => hasJob(sheet));
}

const settleDelay = 250;
const runInterval = 1000;

/** The first figure that is due takes the others along, so that all are painted in one frame. */
const waiting = new Set<() => void>();
export const catchUpAll = (): void => waiting.forEach((catchUp) => catchUp());

/**
 * The revision once edits pause: for figures that take a pass over every case. One that reads no
 * verdict follows `draftRevision`, and so costs nothing during grading.
 */
export function useSettledRevision(
  of: 'revision' | 'draftRevision' | 'progressRevision' = 'revision',
): number {
  const { store, sheet } = useWorkbench();
  const [revision, setRevision] = useState(store.getState()[of]);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const catchUp = (): void => {
      clearTimeout(timer);
      timer = undefined;
      waiting.delete(catchUp);
      setRevision(store.getState()[of]);
    };
    const settle = (isTeams?: boolean): void => {
      // Neither a run nor a team ever pauses, so the figures follow those at intervals.
      const isRunning = isTeams === true || hasJob(sheet);
      if (isRunning && timer !== undefined) return;
      clearTimeout(timer);
      waiting.add(catchUp);
      timer = setTimeout(catchUpAll, isRunning ? runInterval : settleDelay);
    };
    settle();
    const stop = store.subscribe((state, earlier) => {
      if (state[of] !== earlier[of])
        settle(state.share && state.editsElsewhere > earlier.editsElsewhere);
    });
    // With the progress bar gone, half a run's figures would pass for the result.
    const stopForJobs = jobStore.subscribe((_, { jobs }) => {
      if (!hasJob(sheet) && jobs.some((job) => job.sheet === sheet)) catchUp();
    });
    return () => {
      stop();
      stopForJobs();
      waiting.delete(catchUp);
      clearTimeout(timer);
    };
  }, [store, sheet, of]);
  return revision;
}
