import type { Eval, Version } from '#core/evals/model';
import {
  assignSetup,
  carriedOver,
  differs,
  isEdited,
  type NextVersion,
} from '#core/evals/next-version';
import { latestVersion, revised, setupFor } from '#core/evals/versions';
import type { Setup } from '#core/model/dataset';
import type { Assignment } from '#core/model/change';
import { newId } from '#core/model/ids';
import { Problem } from '#core/model/problem';
import { withSecret } from '#core/sharing/reading/own-credentials';
import { announce } from '../channel';
import { readCredentials } from '../credentials';
import { database, type BaseRecord } from '../database';
import { readEval, updateEval } from './evals';
import { connectedSetup, sheetBase } from './frozen-sheets';
import { entriesAfter, loadDataset, loadSetup } from '../journal';
import { storeSnapshot } from './snapshots';

// An eval's next version is written in a frozen sheet with the eval's id. Its base is the eval as
// the sheet last took it in, and its journal is what the user has done since.

async function readNextVersion(
  evalId: string,
): Promise<(NextVersion & { opened: BaseRecord }) | undefined> {
  const opened = await database.bases.get(evalId);
  return opened && { opened, edited: await loadSetup(evalId) };
}

/** Replaces the base and the journal as a fold does, so that a tab that has the sheet open reads it again. */
async function restart(base: BaseRecord, assignments: readonly Assignment[]): Promise<void> {
  const { id: datasetId } = base;
  const change = { id: newId(), author: '', time: Date.now(), label: 'open', assignments };
  // Only for its number, which is past all that any tab has seen.
  const foldedThrough = await database.journal.add({ datasetId, change });
  await database.journal.where({ datasetId }).delete();
  await database.bases.put({ ...base, foldedThrough });
  await database.journal.add({ datasetId, change });
}

/** Only an output with an origin can tell that its case has changed since. */
async function outputsOfRuns(datasetId: string): Promise<Assignment[]> {
  const outputs = new Map<string, Assignment>();
  for (const { change } of await entriesAfter(datasetId, 0))
    for (const each of change.assignments) {
      if (each.to !== 'caseField' || each.field !== 'output') continue;
      if (each.after?.origin) outputs.set(each.id, each);
      else outputs.delete(each.id);
    }
  return [...outputs.values()];
}

export async function isNextVersionEdited(evalId: string): Promise<boolean> {
  const next = await readNextVersion(evalId);
  return next !== undefined && isEdited(next);
}

/** Brings the sheet up to the present version and cases, with what was left unfinished in it. */
export async function openVersionSheet(evalId: string, from?: Version): Promise<string> {
  const theEval = await readEval(evalId);
  const { datasetId } = theEval;
  const { content } = (await loadDataset(datasetId)).draft;
  const { hash: snapshot } = await storeSnapshot(datasetId, content);
  const setupOf = (version: Version): Promise<Setup> =>
    connectedSetup(theEval, setupFor(theEval, version, content));
  const present = await setupOf(latestVersion(theEval));
  const start = from && (await setupOf(from));
  const fresh = sheetBase(evalId, present, { kind: 'version', datasetId, evalId, snapshot });
  const { connections } = await readCredentials();
  await database.transaction(
    'rw',
    database.bases,
    database.journal,
    database.changeParts,
    async () => {
      const next = await readNextVersion(evalId);
      if (from && next && isEdited(next))
        throw new Problem('This eval has an unfinished version. Save or discard that one first.');
      const { generation, foldedThrough } = next?.opened ?? fresh;
      const base = { ...fresh, generation, foldedThrough };
      if (!from && !differs(base, next?.opened)) return;
      const setup = start ?? (next ? carriedOver(next, present, connections) : present);
      await restart(base, assignSetup(setup, present.criteria).concat(await outputsOfRuns(evalId)));
    },
  );
  announce(evalId);
  return evalId;
}

/** Leaves the sheet as the eval's latest version, and does not erase it: another tab may have it open. */
export async function clearVersionSheet(evalId: string): Promise<void> {
  await database.transaction('rw', database.bases, database.journal, database.evals, async () => {
    const [theEval, opened] = [await readEval(evalId), await database.bases.get(evalId)];
    if (opened)
      await restart({ ...opened, ...setupFor(theEval, latestVersion(theEval), opened) }, []);
  });
  announce(evalId);
}

/** A teammate's request comes without its secret, and choosing one makes no new version. */
function withChosenSecret(theEval: Eval, { settings: { request: chosen } }: Setup): Eval {
  const latest = latestVersion(theEval);
  const { request } = latest.source;
  if (!chosen || !request?.auth || request.auth.credential !== undefined) return theEval;
  const source = { ...latest.source, request: withSecret(chosen, request) };
  return { ...theEval, versions: theEval.versions.with(-1, { ...latest, source }) };
}

/** `edited` is the sheet as of journal entry `seen`. Over a later base, what it lacks would count as deleted. */
export async function saveNextVersion(evalId: string, edited: Setup, seen: number): Promise<Eval> {
  const [opened, { connections }] = await Promise.all([
    database.bases.get(evalId),
    readCredentials(),
  ]);
  if (!opened || opened.foldedThrough > seen)
    throw new Problem('This version was changed in another tab. Look it over, and save again.');
  return updateEval(evalId, ({ nextHypothesis = '', ...theEval }) => {
    const present = setupFor(theEval, latestVersion(theEval), edited);
    const setup = carriedOver({ opened, edited }, present, connections);
    const saved = revised(theEval, setup, connections, nextHypothesis.trim() || undefined);
    // With no new version to hold it, the hypothesis waits for one.
    return saved.versions === theEval.versions
      ? { ...withChosenSecret(saved, setup), nextHypothesis }
      : saved;
  });
}
