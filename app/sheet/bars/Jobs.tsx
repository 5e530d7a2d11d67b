import { formatCount } from '#core/model/wording';
import { serviceStatus } from '#workbench/runs/service-status';
import { jobStore, type JobProgress } from '#workbench/session/jobs';
import { unsavedDatasets } from '#workbench/session/session';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useStore } from 'zustand';
import { Banner } from '../../kit/Banner';
import { Button } from '../../kit/Button';
import { focusSheet } from '../../kit/focus';
import { sheetPath, useShownSheetId } from '../../routes';
import { RetryPause } from '../../settings/ServiceStatus';

/** The running job with this label that belongs to no sheet. */
export function useAppJob(label: string): JobProgress | undefined {
  return useStore(jobStore, ({ jobs }) => jobs.find((job) => !job.sheet && job.label === label));
}

function JobRow({ label, sheet, done, total, cancel }: JobProgress): ReactNode {
  const id = sheet?.id ?? '';
  const away = useShownSheetId() === id ? undefined : sheet;
  const isPaused = useStore(serviceStatus, ({ pausedRuns }) => !!pausedRuns[id]);
  const isAsking = useStore(serviceStatus, ({ questions }) =>
    questions.some(({ sheetId }) => sheetId === id),
  );
  return (
    <span className="job row" role="group" aria-label={away ? `${away.name}: ${label}` : label}>
      {away && (
        <Link href={sheetPath(id)} className="job-sheet truncate" dir="auto" title={away.name}>
          {away.name}
        </Link>
      )}
      <span className="truncate">{label}</span>
      <progress
        aria-label={label}
        value={total === 0 ? undefined : done}
        max={total || undefined}
      />
      {total === undefined
        ? `${Math.floor(done * 100)}%`
        : sheet && total > 0 && `${formatCount(done)} of ${formatCount(total)}`}
      {isPaused && (
        <span role="status" aria-label="Paused" className="muted truncate">
          Paused until the results can be saved
        </span>
      )}
      {away && isAsking && (
        <Link href={sheetPath(id)} className="button small primary">
          Needs your answer
        </Link>
      )}
      <Button
        small
        onClick={({ currentTarget }) => {
          // The button goes with its job, and would take the keyboard along.
          if (!currentTarget.closest('[role=dialog]')) focusSheet();
          cancel();
        }}
      >
        Cancel
      </Button>
    </span>
  );
}

/** Each job with its progress, its Cancel button and the reason if it is standing still. */
export function JobList({ jobs }: { jobs: readonly JobProgress[] }): ReactNode {
  return (
    <>
      {jobs.some(({ sheet }) => sheet) && <RetryPause />}
      {jobs.map((job) => (
        <JobRow key={job.id} {...job} />
      ))}
    </>
  );
}

/** For the status bar of the sheet on screen. */
export function SheetJobs({ id }: { id: string }): ReactNode {
  return <JobList jobs={useStore(jobStore).jobs.filter(({ sheet }) => sheet?.id === id)} />;
}

/** Below every page: what is running, or could not be saved, anywhere but in the sheet on screen. */
export function BackgroundWork(): ReactNode {
  const shown = useShownSheetId();
  const jobs = useStore(jobStore).jobs.filter(({ sheet }) => !sheet || sheet.id !== shown);
  const unsaved = Object.entries(useStore(unsavedDatasets)).filter(([id]) => id !== shown);
  if (jobs.length + unsaved.length === 0) return null;
  return (
    <div className="background-work">
      {unsaved.map(([id, name]) => (
        <Banner key={id} label="Not saved" isError>
          <strong>Not saved.</strong> Edits to <Link href={sheetPath(id)}>{name}</Link> are only in
          this tab, and “Back up everything” leaves them out. Open it to retry, or to back it up.
        </Banner>
      ))}
      {jobs.length > 0 && (
        <section className="status-bar row wrapping" aria-label="Running">
          <JobList jobs={jobs} />
        </section>
      )}
    </div>
  );
}
