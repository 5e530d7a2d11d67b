import type { Edit } from '#core/model/change';
import { jobStore } from '#workbench/session/jobs';
import type { LongCommand } from '#workbench/session/large-edits';
import type { Workbench } from '#workbench/session/workbench';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { useTask } from '../kit/use-task';
import { JobList } from './bars/Jobs';

interface DialogEdit {
  /** As `Workbench.perform`. It cancels the edit before, if that is under way. */
  readonly perform: <Made extends Edit>(
    workbench: Workbench,
    label: string,
    command: LongCommand<Made>,
    onDone: (edit: Made | undefined) => void,
  ) => void;
  readonly cancel: () => void;
  /** While a large edit is being made, for the footer: the dialog covers the status bar's Cancel. */
  readonly progress: ReactNode;
}

/** For a dialog that stays open until its edit is made, since it may be refused. Closing cancels. */
export function useDialogEdit(): DialogEdit {
  const task = useTask<unknown, string>();
  const jobs = useStore(jobStore).jobs.filter(({ label }) => label === task.progress);
  return {
    perform: (workbench, label, command, onDone) =>
      task.start((signal, report) => {
        report(label);
        return workbench.perform(label, command, onDone, { signal });
      }),
    cancel: task.cancel,
    progress: jobs.length > 0 ? <JobList jobs={jobs} /> : undefined,
  };
}
