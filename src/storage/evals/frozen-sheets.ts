import type { GradedSheet } from '#core/evals/figures';
import {
  keptAfterDeletionMs,
  type Eval,
  type Frozen,
  type Run,
  type Version,
} from '#core/evals/model';
import { diffSnapshot, ratedCasesLost, type SnapshotDiff } from '#core/evals/snapshot-diff';
import { isVersion, setupFor } from '#core/evals/versions';
import { isCutOff } from '#core/sharing/link/status';
import { hasData, type Setup } from '#core/model/dataset';
import { VerdictBook } from '#core/grading/verdicts/verdict-book';
import { withSecret } from '#core/sharing/reading/own-credentials';
import { newId } from '#core/model/ids';
import { Problem } from '#core/model/problem';
import { objectionToRun } from '#core/prompt/readiness';
import { objectionToCriteria } from '#core/run/readiness';
import { reconnected } from '#core/services/connections';
import { readCredentials } from '../credentials';
import { database, type BaseRecord } from '../database';
import { eraseSheet } from '../datasets';
import { announceEvals, requireEditor } from './eval-changes';
import { readEval, readRun } from './evals';
import { checkRunsCommands } from '../folder/linked-commands';
import { loadDataset, loadSetup } from '../journal';
import { dropUnusedSnapshots, keepSnapshot, readSnapshot, storeSnapshot } from './snapshots';
import { allVerdicts } from '../verdicts';

// A frozen sheet has a base, a journal and verdicts as a dataset has, but a snapshot for its cases.

export function sheetBase(id: string, setup: Setup, frozen: Frozen): BaseRecord {
  return { id, ...setup, frozen, foldedThrough: 0, generation: newId() };
}

/** With the connections that the user has chosen or edited since: in the eval, its next version or its dataset. */
export async function connectedSetup(
  { id, datasetId, models: held, versions }: Eval,
  setup: Setup,
): Promise<Setup> {
  const { models: own = {}, request } = setup.settings;
  // A teammate's request comes without its secret.
  const lacksSecret = request?.auth && request.auth.credential === undefined;
  if (Object.keys(own).length === 0 && !lacksSecret) return setup;
  const sheets = await database.bases.where('id').anyOf(id, datasetId).primaryKeys();
  const others = await Promise.all(sheets.map(async (sheet) => (await loadSetup(sheet)).settings));
  const chosen = [held, ...others.map(({ models = {} }) => models)];
  const models = reconnected(own, chosen, (await readCredentials()).connections);
  const connected = [...others, ...versions.map(({ source }) => source)]
    .flatMap((mine) => (lacksSecret && mine.request ? withSecret(mine.request, request) : []))
    .find(({ auth }) => auth?.credential !== undefined);
  const secret = connected && { request: connected };
  return { ...setup, settings: { ...setup.settings, models, ...secret } };
}

type NewRun = Pick<Run, 'snapshot' | 'caseCount' | 'repeats'> & Partial<Run>;

/** Stores a run with its still empty sheet. */
export async function addRun(
  { id: evalId, datasetId }: Eval,
  setup: Setup,
  fields: NewRun,
): Promise<Run> {
  const { runs, bases } = database;
  const run = await database.transaction('rw', runs, bases, async () => {
    const earlier = await runs.where({ datasetId }).toArray();
    const number = earlier.reduce((last, each) => Math.max(last, each.number), 0) + 1;
    const added = {
      id: newId(),
      datasetId,
      evalId,
      number,
      startedAt: Date.now(),
      passes: [],
      reportedSource: setup.settings.reportedSource,
      ...fields,
    };
    await runs.add(added);
    await bases.add(
      sheetBase(added.id, setup, { kind: 'run', datasetId, evalId, snapshot: added.snapshot }),
    );
    return added;
  });
  announceEvals(datasetId);
  return run;
}

function objectionTo({ settings, columns }: Setup): string | undefined {
  const source = settings.outputSource;
  if (!source) return 'This version has no source of outputs. Edit the eval to give it one.';
  if (source.kind !== 'column') return objectionToRun(source.kind, settings, columns);
  return columns.some(({ id }) => id === source.column)
    ? undefined
    : 'The column that this version takes outputs from was deleted.';
}

/** Pins the dataset's cases as they are now. The run is then made in its sheet. */
export async function createRun(evalId: string, version: Version, repeats: number): Promise<Run> {
  const theEval = await readEval(evalId);
  await requireEditor(theEval.datasetId);
  const { content } = (await loadDataset(theEval.datasetId)).draft;
  const setup = await connectedSetup(theEval, setupFor(theEval, version, content));
  const objection = content.cases.some(hasData)
    ? (objectionTo(setup) ?? objectionToCriteria(setup))
    : 'The dataset has no case with data.';
  if (objection) throw new Problem(objection);
  if (setup.settings.outputSource?.kind === 'command') await checkRunsCommands(theEval.datasetId);
  const { hash: snapshot, caseCount } = await storeSnapshot(theEval.datasetId, content);
  const { evals, runs, bases } = database;
  return database.transaction('rw', evals, runs, bases, async () => {
    const { number } = (await readEval(evalId)).versions.find(isVersion(version)) ?? version;
    return addRun(theEval, setup, { version: number, snapshot, caseCount, repeats });
  });
}

export async function openSnapshotSheet(datasetId: string, hash: string): Promise<string> {
  const id = `${datasetId}-${hash.slice(0, 16)}`;
  if (await database.bases.get(id)) return id;
  const [{ settings }, { columns }] = await Promise.all([
    loadSetup(datasetId),
    readSnapshot(datasetId, hash),
  ]);
  const setup = { settings: { name: settings.name }, columns, criteria: [] };
  await database.bases.add(sheetBase(id, setup, { kind: 'snapshot', datasetId, snapshot: hash }));
  return id;
}

export async function compareWithDraft(datasetId: string, hash: string): Promise<SnapshotDiff> {
  return diffSnapshot(await readSnapshot(datasetId, hash), (await loadDataset(datasetId)).draft);
}

/** Keeps the stored cases, as of journal entry `seen`. Nothing, if they are this snapshot's. */
export async function keepBeforeRestore(
  datasetId: string,
  hash: string,
): Promise<(SnapshotDiff & { kept: string; seen: number }) | undefined> {
  await requireEditor(datasetId);
  const { draft, seen } = await loadDataset(datasetId);
  const present = await storeSnapshot(datasetId, draft);
  if (present.hash === hash) return undefined;
  const restored = await readSnapshot(datasetId, hash);
  await keepSnapshot(present, ratedCasesLost(draft, restored));
  return { ...diffSnapshot(restored, draft), kept: present.hash, seen };
}

export async function loadRun(id: string): Promise<GradedSheet & { run: Run }> {
  const [run, { draft }, batches] = await Promise.all([
    readRun(id),
    loadDataset(id),
    allVerdicts(id),
  ]);
  const verdicts = new VerdictBook(draft);
  for (const batch of batches) verdicts.add(batch);
  return { run, draft, verdicts };
}

/** Frees the space of evals and runs whose deletion can no longer be undone. */
export async function eraseDeletedEvals(datasetId: string): Promise<void> {
  const share = await database.shares.get(datasetId);
  // A teammate may have brought it back since. The link erases it, once it has heard from them.
  if (share && !isCutOff(share)) return;
  const cutOff = Date.now() - keptAfterDeletionMs;
  const isDue = ({ deletedAt = Infinity }: { deletedAt?: number }): boolean => deletedAt < cutOff;
  const evalIds = await database.evals.where({ datasetId }).and(isDue).primaryKeys();
  const runIds = await database.runs
    .where({ datasetId })
    .and((run) => isDue(run) || evalIds.includes(run.evalId))
    .primaryKeys();
  for (const id of [...runIds, ...evalIds]) await eraseSheet(id);
  await database.runs.bulkDelete(runIds);
  await database.evals.bulkDelete(evalIds);
  await dropUnusedSnapshots(datasetId, cutOff);
}
