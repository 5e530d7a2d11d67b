import { keptAfterDeletionMs, type Eval, type Run } from '#core/evals/model';
import type { Snapshot } from '#core/evals/snapshot';
import { withValue } from '#core/model/entries';
import { Problem } from '#core/model/problem';
import type { Share } from '#core/sharing/link/status';
import { database } from '../database';
import { announceEvals, requireEditor } from './eval-changes';

/** A run of an eval that is still there or, without one, an eval with its runs. */
interface Deleted {
  readonly theEval: Eval;
  readonly run?: Run;
  readonly deletedAt: number;
}

export interface EvalLibrary {
  readonly datasetName: string;
  readonly caseCount: number;
  readonly share?: Share;
  /** Oldest first. */
  readonly evals: readonly Eval[];
  /** Newest first, as are the snapshots. */
  readonly runs: readonly Run[];
  readonly snapshots: readonly Snapshot[];
  readonly deleted: readonly Deleted[];
  /** For each eval whose next version has a sheet, a number that changes when the sheet starts anew. */
  readonly opened: ReadonlyMap<string, number>;
}

export async function listEvals(datasetId: string): Promise<EvalLibrary> {
  const [summary, allEvals, allRuns, snapshots, record] = await Promise.all([
    database.summaries.get(datasetId),
    database.evals.where({ datasetId }).sortBy('createdAt'),
    database.runs.where({ datasetId }).reverse().sortBy('number'),
    database.snapshots.where({ datasetId }).reverse().sortBy('createdAt'),
    database.shares.get(datasetId),
  ]);
  if (!summary) throw new Problem('This dataset is not in this browser’s storage.');
  const evals = allEvals.filter(({ deletedAt }) => !deletedAt);
  const runs = allRuns.filter(
    ({ deletedAt, evalId }) => !deletedAt && evals.some(({ id }) => id === evalId),
  );
  const used = snapshots.filter(
    ({ hash, keptAt }) => keptAt ?? runs.some(({ snapshot }) => snapshot === hash),
  );
  const deleted = allEvals
    .flatMap((theEval): Deleted[] =>
      theEval.deletedAt
        ? [{ theEval, deletedAt: theEval.deletedAt }]
        : allRuns
            .filter(({ evalId }) => evalId === theEval.id)
            .map((run) => ({ theEval, run, deletedAt: run.deletedAt ?? 0 })),
    )
    .filter(({ deletedAt }) => deletedAt >= Date.now() - keptAfterDeletionMs)
    .sort((a, b) => b.deletedAt - a.deletedAt);
  const sheets = await database.bases.bulkGet(evals.map(({ id }) => id));
  const opened = new Map(sheets.flatMap((base) => (base ? [[base.id, base.foldedThrough]] : [])));
  const { name: datasetName, caseCount } = summary;
  const share = record && withValue(record, ['token'], undefined);
  return { datasetName, caseCount, share, evals, runs, snapshots: used, deleted, opened };
}

export async function addEval(theEval: Eval): Promise<void> {
  await requireEditor(theEval.datasetId);
  await database.evals.add(theEval);
  announceEvals(theEval.datasetId);
}

export async function readEval(id: string): Promise<Eval> {
  const theEval = await database.evals.get(id);
  if (!theEval) throw new Problem('This eval is no longer in the browser’s storage.');
  return theEval;
}

/** Reads and writes in one transaction, so that two tabs' changes both stay. */
export async function updateEval(id: string, change: (theEval: Eval) => Eval): Promise<Eval> {
  const updated = await database.transaction('rw', database.evals, database.shares, async () => {
    const changed = change(await readEval(id));
    await requireEditor(changed.datasetId);
    await database.evals.put(changed);
    return changed;
  });
  announceEvals(updated.datasetId);
  return updated;
}

export async function readRun(id: string): Promise<Run> {
  const run = await database.runs.get(id);
  if (!run) throw new Problem('This run is no longer in the browser’s storage.');
  return run;
}

export async function updateRun({ id, datasetId }: Run, changes: Partial<Run>): Promise<void> {
  await requireEditor(datasetId);
  await database.runs.where({ id }).modify((run) => void Object.assign(run, changes));
  announceEvals(datasetId);
}
