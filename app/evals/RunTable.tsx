import type { Eval, Run } from '#core/evals/model';
import { sourceOfRun } from '#core/evals/versions';
import { passRate } from '#core/grading/tally';
import { counted, formatPercent } from '#core/model/wording';
import { describeUsage } from '#core/prompt/usage';
import { describePassK } from '#core/run/repeats';
import { deleteRun } from '#workbench/runs/evals';
import { jobStore } from '#workbench/session/jobs';
import { GitCompareArrows, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { useStore } from 'zustand';
import { Button, IconButton } from '../kit/Button';
import { DataTable } from '../kit/DataTable';
import { TimeAgo } from '../kit/TimeAgo';
import { goToComparison, sheetPath } from '../routes';
import { Rate } from './Rate';
import { useCanEdit, useMaking } from './team';

function Maker({ run }: { run: Run }): ReactNode {
  const { maker } = useMaking(run);
  return (
    maker && (
      <p className="field-note">
        by <bdi>{maker}</bdi>
      </p>
    )
  );
}

function Unfinished({ run }: { run: Run }): ReactNode {
  const isRunning = useStore(jobStore, ({ jobs }) =>
    jobs.some(({ sheet }) => sheet?.id === run.id),
  );
  const { maker, isLive, isLeft } = useMaking(run);
  const canResume = useCanEdit() && (!maker || isLeft);
  const stopped = canResume ? 'Not finished: open it to resume.' : 'Not finished.';
  return (
    <td colSpan={3} className="muted">
      {isRunning || isLive ? 'Running…' : stopped}
    </td>
  );
}

function Figures({ run }: { run: Run }): ReactNode {
  const { figures, repeats } = run;
  if (!figures) return <Unfinished run={run} />;
  const rates = figures.all.criteria.map((tally) => {
    const rate = passRate(tally);
    return `${tally.name} ${rate === undefined ? '—' : formatPercent(rate)}${tally.error > 0 ? ' (incomplete)' : ''}`;
  });
  return (
    <>
      <td>
        <Rate figures={figures.dev} />
      </td>
      <td>
        <Rate figures={figures.holdout} />
      </td>
      <td>
        {rates.join(' · ')}
        {figures.all.criteria.map(
          ({ name, passK }) =>
            passK && (
              <p key={name} className="field-note">
                {name}: {describePassK(passK)}
              </p>
            ),
        )}
        <p className="field-note">
          {[
            repeats > 1 && `${repeats} repeats, ${counted(figures.flipped, 'flaky case')}`,
            describeUsage(figures.usage),
          ]
            .filter(Boolean)
            .join(' · ')}
        </p>
      </td>
    </>
  );
}

const headings = ['Run', 'Version', 'Cases', 'Dev', 'Holdout', 'Criteria'];

interface RunTableProps {
  readonly title: string;
  /** Newest first. */
  readonly runs: readonly Run[];
  readonly evals: readonly Eval[];
  readonly namesEvals?: boolean;
}

export function RunTable({ title, runs, evals, namesEvals }: RunTableProps): ReactNode {
  const [picked, setPicked] = useState<readonly string[]>();
  const canEdit = useCanEdit();
  const finished = runs.filter(({ figures }) => figures);
  const chosen = picked ?? finished.slice(0, 2).map(({ id }) => id);
  const [later, earlier] = finished.filter(({ id }) => chosen.includes(id));
  const evalOf = ({ evalId }: Run): Eval => evals.find(({ id }) => id === evalId) as Eval;
  const pick = ({ id }: Run, isOn: boolean): void =>
    setPicked(isOn ? [...chosen.slice(-1), id] : chosen.filter((other) => other !== id));
  return (
    <section className="stack" aria-label={title}>
      <div className="row">
        <h2 className="spacer">{title}</h2>
        <Button
          icon={GitCompareArrows}
          disabled={!earlier}
          onClick={() =>
            earlier && later && goToComparison(earlier.datasetId, earlier.id, later.id)
          }
        >
          {earlier && later
            ? `Compare runs ${earlier.number} and ${later.number}`
            : 'Compare two runs'}
        </Button>
      </div>
      {runs.length === 0 ? (
        <p className="muted">
          No runs yet.{canEdit && ' Press Run to grade a version on the dataset’s cases.'}
        </p>
      ) : (
        <DataTable
          label={title}
          columns={[{ unseen: 'To compare' }, ...headings, { unseen: 'Actions' }]}
        >
          {runs.map((run) => (
            <tr key={run.id}>
              <td>
                <input
                  type="checkbox"
                  aria-label={`Compare run ${run.number}`}
                  disabled={!run.figures}
                  checked={chosen.includes(run.id)}
                  onChange={({ target }) => pick(run, target.checked)}
                />
              </td>
              <th scope="row" className="unbroken">
                <Link href={sheetPath(run.id)}>Run {run.number}</Link>
                <p className="field-note">
                  <TimeAgo time={run.startedAt} />
                </p>
                <Maker run={run} />
              </th>
              <td>
                {namesEvals && `${evalOf(run).name} `}
                {run.importedFrom ?? `v${run.version ?? ''}`}
                <p className="field-note">{sourceOfRun(evalOf(run), run)}</p>
              </td>
              <td className="unbroken">
                {counted(run.caseCount, 'case')}
                <p className="field-note mono" title="Snapshot">
                  {run.snapshot.slice(0, 8)}
                </p>
              </td>
              <Figures run={run} />
              <td>
                {canEdit && (
                  <IconButton
                    icon={Trash2}
                    label={`Delete run ${run.number}`}
                    onClick={() => deleteRun(run)}
                  />
                )}
              </td>
            </tr>
          ))}
        </DataTable>
      )}
    </section>
  );
}
