import { formatCount } from '#core/model/wording';
import { sharedIdOf } from '#core/sharing/evals/sheet-ids';
import { teammatesIn } from '#workbench/links/team-jobs';
import type { ReactNode } from 'react';
import { useWorkbench } from '../sheet/workbench-context';
import { useShared } from './use-shared';

/** What teammates are running in this sheet. Only they can cancel it. */
export function TeamJobs(): ReactNode {
  const { id, frozen } = useWorkbench();
  const here = frozen && sharedIdOf(frozen.datasetId, id);
  return teammatesIn(useShared((view) => view)).flatMap(({ tab, name, jobs = [] }) =>
    jobs
      .filter(({ sheet }) => sheet === here)
      .map(({ label, done, total }, at) => (
        <span
          key={`${tab} ${at}`}
          className="job row"
          role="group"
          aria-label={`${name}: ${label}`}
        >
          <span className="truncate">
            <bdi>{name}</bdi>: {label}
            {total > 0 && `, ${formatCount(done)} of ${formatCount(total)}`}
          </span>
          <progress
            aria-label={label}
            value={total > 0 ? done : undefined}
            max={total || undefined}
          />
        </span>
      )),
  );
}
