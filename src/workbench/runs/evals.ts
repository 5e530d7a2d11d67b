import type { Remote } from 'comlink';
import { changeSetting } from '#core/commands/settings';
import type { Eval, Run, Version, VersionNotes } from '#core/evals/model';
import { restoreSnapshot } from '#core/evals/snapshot-diff';
import { isVersion, newEval, revised } from '#core/evals/versions';
import { Problem } from '#core/model/problem';
import { counted, formatCount } from '#core/model/wording';
import { readCredentials } from '#storage/credentials';
import {
  addEval,
  listEvals,
  updateEval,
  updateRun,
  readRun,
  readEval,
  type EvalLibrary,
} from '#storage/evals/evals';
import { connectedSetup } from '#storage/evals/frozen-sheets';
import { loadSetup } from '#storage/journal';
import { requireSecurePage } from '#storage/secure-page';
import { readSnapshot } from '#storage/evals/snapshots';
import { clearVersionSheet } from '#storage/evals/version-sheets';
import { watchStorage, type Reading } from '#workbench/session/datasets';
import { isBusy, stopJobs, type Job } from '#workbench/session/jobs';
import { notify, notifyFailure } from '#workbench/session/notices';
import { unsavedDatasets, whenClosed, whenOpened } from '#workbench/session/session';
import type { Workbench } from '#workbench/session/workbench';
import { withWorker } from '#workbench/session/workers';
import type { EvalsWork } from '#workers/evals-worker';
import EvalsWorker from '../../workers/evals-worker?worker';

export { releaseSnapshot } from '#storage/evals/snapshots';
export { saveNextVersion } from '#storage/evals/version-sheets';
export type { EvalLibrary };

export function withEvalsWorker<Result>(
  task: (api: Remote<EvalsWork>) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  return withWorker(new EvalsWorker(), task, signal);
}

/** Reports a dataset's evals now and whenever any tab changes them. Returns a function that stops. */
export function watchEvals(
  id: string,
  report: (reading: Reading<EvalLibrary>) => void,
): () => void {
  return watchStorage(() => listEvals(id), report, id);
}

export async function promote(workbench: Workbench, name: string): Promise<Eval> {
  const theEval = newEval(workbench.id, name, workbench.draft);
  await addEval(theEval);
  return theEval;
}

/** Gives an eval a sheet's criteria, and its source as a new version if that differs. */
export async function reviseEval(evalId: string, { draft }: Workbench): Promise<Eval> {
  const { connections } = await readCredentials();
  return updateEval(evalId, (theEval) => revised(theEval, draft, connections));
}

/** A sheet that this tab is still working in, or cannot save, is returned to as it is. */
export async function openVersionSheet({ id }: Eval, from?: Version): Promise<string> {
  if (!from && (isBusy({ id }) || id in unsavedDatasets.getState())) return id;
  await whenClosed(id);
  return withEvalsWorker((api) => api.openVersionSheet(id, from));
}

export function noteNextHypothesis({ id }: Eval, nextHypothesis: string): void {
  updateEval(id, (theEval) => ({ ...theEval, nextHypothesis })).catch(notifyFailure);
}

/** Ends the work in the sheet first, or its results would be written after. */
export async function closeNextVersion(evalId: string): Promise<void> {
  await whenClosed(evalId);
  await clearVersionSheet(evalId);
}

export async function discardNextVersion(evalId: string): Promise<void> {
  await closeNextVersion(evalId);
  await updateEval(evalId, ({ nextHypothesis, ...theEval }) => theEval);
}

/** How many times the dataset asks for each case to be run. */
export async function usualRepeats(datasetId: string): Promise<number> {
  return (await loadSetup(datasetId)).settings.repeat ?? 1;
}

export function renameEval({ id }: Eval, name: string): void {
  updateEval(id, (theEval) => ({ ...theEval, name })).catch(notifyFailure);
}

export function annotateVersion({ id }: Eval, version: Version, notes: VersionNotes): void {
  updateEval(id, (theEval) => {
    const noted = theEval.versions.find(isVersion(version));
    const versions = theEval.versions.map((each) =>
      each === noted ? { ...each, ...notes } : each,
    );
    return { ...theEval, versions };
  }).catch(notifyFailure);
}

function setDeleted(item: Eval | Run, deletedAt?: number): Promise<unknown> {
  return 'evalId' in item
    ? updateRun(item, { deletedAt })
    : updateEval(item.id, (theEval) => ({ ...theEval, deletedAt }));
}

export function bringBack(item: Eval | Run): void {
  setDeleted(item).catch(notifyFailure);
}

function deleteWithUndo(item: Eval | Run, name: string): void {
  const undo = { label: 'Undo', run: () => bringBack(item) };
  stopJobs((sheet) => sheet.id === item.id || sheet.frozen?.evalId === item.id)
    .then(() => setDeleted(item, Date.now()))
    .then(() => notify({ text: `Deleted ${name}.`, actions: [undo] }), notifyFailure);
}

export function deleteEval(theEval: Eval): void {
  deleteWithUndo(theEval, `“${theEval.name}” and its runs`);
}

export function deleteRun(run: Run): void {
  deleteWithUndo(run, `run ${run.number}`);
}

/** The run begins when its sheet opens. */
export async function startRun(
  theEval: Eval,
  version: Version,
  repeats: number,
  signal: AbortSignal,
): Promise<Run> {
  if (theEval.datasetId in unsavedDatasets.getState()) {
    throw new Problem('The dataset has edits that could not be saved, and a run would miss them.');
  }
  const run = await withEvalsWorker((api) => api.createRun(theEval.id, version, repeats), signal);
  whenOpened(run.id, executeRun);
  return run;
}

/** Goes on with a teammate's run as a new one, which begins when its sheet opens. */
export async function continueRun({ id }: Run, signal: AbortSignal): Promise<Run> {
  const run = await withEvalsWorker((api) => api.continueRun(id), signal);
  whenOpened(run.id, executeRun);
  return run;
}

/** It happens, as one undo step, when the dataset's sheet opens. */
export function restoreOnOpening(datasetId: string, hash: string): void {
  const refusal = (cause: string): Problem =>
    new Problem(`The snapshot was not restored: the dataset ${cause}.`);
  whenOpened(datasetId, (workbench) => {
    const { sheet } = workbench;
    const wasBusy = isBusy(sheet);
    return workbench.runJob('Restoring the snapshot', async ({ signal }) => {
      if (wasBusy) throw refusal('has work under way. Wait for it to end, or cancel it');
      if (sheet.saving === 'failed') throw refusal('has edits that could not be saved');
      const [before, content, rated] = await Promise.all([
        withEvalsWorker((api) => api.keepBeforeRestore(datasetId, hash), signal),
        readSnapshot(datasetId, hash),
        readSnapshot(datasetId, hash, 'ratedPages'),
      ]);
      signal.throwIfAborted();
      sheet.finishTyping();
      if (before && !sheet.persistence.replica.isAt(before.seen))
        throw refusal('was edited meanwhile. Restore it again');
      const isSame = { text: 'The dataset is already as the snapshot has it.' };
      if (!before) return workbench.notify(isSame);
      const { added, changed, removed, kept } = before;
      const outcome = `Restored the snapshot ${hash.slice(0, 8)}: ${counted(added, 'case')} deleted, ${formatCount(changed)} changed, ${formatCount(removed)} brought back. The cases as they were are kept as the snapshot ${kept.slice(0, 8)}.`;
      await workbench.of().perform(
        'Restoring the cases',
        (draft) => restoreSnapshot(draft, content, rated.cases),
        (edit) => (edit ? workbench.offerUndo(outcome) : workbench.notify(isSame)),
        { signal },
      );
    });
  });
}

/** Makes or resumes the run whose sheet this is, unless another tab is doing so. */
export function executeRun(workbench: Workbench): Promise<void> {
  const work = async (job: Job): Promise<void> => {
    requireSecurePage();
    const [run, { runEval }, { withBrowserTools }] = await Promise.all([
      readRun(workbench.id),
      import('./eval-run'),
      import('./run-services'),
    ]);
    const { settings } = await connectedSetup(await readEval(run.evalId), workbench.draft.content);
    workbench.sheet.applyWithoutUndo((draft) => changeSetting(draft, 'models', settings.models));
    const update = (changes: Partial<Run>): Promise<void> => updateRun(run, changes);
    if (await runEval(workbench.sheet, run, update, job, withBrowserTools))
      workbench.notify({ text: `Run ${(await readRun(run.id)).number} is finished.` });
  };
  return workbench.runJob('Starting the run', work, [{ action: 'This run' }]);
}
